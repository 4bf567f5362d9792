/** Gathers what a file holds and a workbook does not, to tell the user in a few sentences. */
import { cellName, type Position } from '../../../api/grid.ts';
import { counted, FileFault, listed, quoted } from '../../../platform/file-faults.ts';
import type { Archive } from './archive.ts';
import { visitElements } from './xml.ts';

const FEATURE_PARTS: readonly (readonly [RegExp, string])[] = [
  [/\/(charts|chartsheets)\//, 'charts'],
  [/\/media\//, 'pictures'],
  [/\/pivottables\//, 'pivot tables'],
  [/\/(slicers|timelines)\//, 'slicers'],
  [/vbaproject\.bin$|\/(macrosheets|dialogsheets)\//, 'macros'],
  [/\/(threaded)?comments?[^/]*(\.xml$|\/)/, 'comments'],
  [/\/connections\.xml$/, 'data connections'],
  [/\/(embeddings|activex|ctrlprops)\//, 'embedded objects and controls'],
];

const FEATURE_ELEMENTS = new Map([
  ['conditionalFormatting', 'conditional formats'],
  ['dataValidation', 'data validation'],
  ['hyperlink', 'hyperlinks'],
  ['scenario', 'scenarios'],
  ['sheetProtection', 'sheet protection'],
  ['sparkline', 'sparklines'],
]);

const CAVEATS = {
  dataTable: 'Data tables that lack an input cell or their trial values keep their saved values and do not recalculate',
  lostFormula: 'Formulas whose text is missing keep their saved values and do not recalculate',
  numberAsText: 'Numbers that are stored as text do not count in sums, as in Excel',
};

type Caveat = keyof typeof CAVEATS;

export class Omissions {
  readonly #features = new Set<string>();
  readonly #caveats = new Map<Caveat, { first: string; count: number }>();

  /** `parts` are the names of all the archive's parts, in lower case. */
  constructor(parts: readonly string[]) {
    for (const [pattern, feature] of FEATURE_PARTS) if (parts.some((part) => pattern.test(part))) this.add(feature);
  }

  add(feature: string): void {
    this.#features.add(feature);
  }

  /** Shapes have no parts of their own, but share a sheet's drawing with its charts and pictures. */
  async addShapes(archive: Archive): Promise<void> {
    for (const part of archive.parts.filter((name) => /\/drawings\/[^/]*\.xml$/.test(name))) {
      await visitElements(archive, part, ({ name }) => {
        if (name === 'sp' || name === 'cxnSp') this.add('shapes');
      }).catch((error: unknown) => {
        // Damage to what is left out anyway is no reason to refuse the workbook.
        if (!(error instanceof FileFault)) throw error;
      });
    }
  }

  /** Takes any element of a sheet that the reader has no use for. */
  addElement(name: string): void {
    const feature = FEATURE_ELEMENTS.get(name);
    if (feature) this.add(feature);
  }

  /** Records a cell that comes in, but will not behave as it looks. */
  addCaveat(kind: Caveat, sheet: string, { row, column }: Position): void {
    const record = this.#caveats.get(kind);
    if (record) record.count++;
    else this.#caveats.set(kind, { first: `${cellName(row, column)} of sheet ${quoted(sheet)}`, count: 1 });
  }

  *sentences(): Generator<string> {
    for (const [kind, { first, count }] of this.#caveats) {
      const where = count === 1 ? `one, at ${first}` : `${counted(count)}, the first at ${first}`;
      yield `${CAVEATS[kind]}: this file has ${where}.`;
    }
    if (this.#features.size > 0) yield `These were left out: ${listed(this.#features)}.`;
  }
}
