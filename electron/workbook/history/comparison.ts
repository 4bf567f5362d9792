/** How two states of a workbook differ, in what was typed. Millions of differences are counted once and paged through. */
import type { Difference, DifferencePage } from '../../api/checkpoints.ts';
import { WHOLE_SHEET, areaName, cellName, intersection } from '../../api/grid.ts';
import { FORMAT_ASPECTS } from '../document/aspects.ts';
import type { Document } from '../document/document.ts';
import { firstWhere } from '../document/run-map.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import { inputAt } from '../inspection.ts';
import type { Steps } from '../slices.ts';
import { changeOf, describeLines, describeSettings, describeSheets, formatText } from './describing.ts';
import {
  AXES,
  countDiffering,
  differsAt,
  isInBoth,
  matchLines,
  pairCells,
  pairFormats,
  writtenColumns,
  type Matched,
  type Pair,
  type PairedRun,
} from './pairing.ts';

/** A run with cells that differ. It takes the places in the list of cells up to `upTo`. */
interface Span {
  readonly sheet: number;
  readonly column: number;
  readonly columns: Matched;
  readonly rows: Matched;
  readonly run: PairedRun;
  readonly upTo: number;
}

const positionOf = ({ key: first, positions }: Matched, key: number, side: 0 | 1): number | undefined =>
  positions[side] === undefined ? undefined : positions[side] + key - first;
const shownAt = (lines: Matched, key: number): number => positionOf(lines, key, 1) ?? positionOf(lines, key, 0)!;

/** The list has sheets and lines first, then cells column by column, then formats and the rest. */
export class Comparison {
  readonly #documents: Pair<Document>;
  readonly #leading: Difference[];
  readonly #spans: Span[] = [];
  readonly #trailing: Difference[] = [];

  private constructor(documents: Pair<Document>) {
    this.#documents = documents;
    this.#leading = describeSheets(documents);
  }

  /** The two must share their keys. */
  static *of(first: Document, second: Document): Steps<Comparison> {
    const comparison = new Comparison([first, second]);
    const sheets = [...new Set([...second.sheetNames.keys(), ...first.sheetNames.keys()])];
    for (const [index, sheet] of sheets.entries())
      for (const fraction of comparison.#compareSheet(sheet)) yield (index + fraction) / sheets.length;
    for (const difference of describeSettings([first, second])) comparison.#trailing.push(difference);
    return comparison;
  }

  page(offset: number, limit: number): DifferencePage {
    const cells = this.#cellCount;
    const total = this.#leading.length + cells + this.#trailing.length;
    const differences = this.#leading.slice(offset, offset + limit);
    const firstCell = Math.max(offset - this.#leading.length, 0);
    differences.push(...this.#cellsFrom(firstCell).take(limit - differences.length));
    const firstTrailing = Math.max(firstCell - cells, 0);
    differences.push(...this.#trailing.slice(firstTrailing, firstTrailing + limit - differences.length));
    return { total, cells, differences };
  }

  get #cellCount(): number {
    return this.#spans.at(-1)?.upTo ?? 0;
  }

  #nameOf(sheet: number): string {
    return this.#documents[1].sheetNames.get(sheet) ?? this.#documents[0].sheetNames.get(sheet)!;
  }

  *#compareSheet(sheet: number): Steps<void> {
    const [first, second] = this.#documents.map((side) => (side.sheetNames.has(sheet) ? side.sheet(sheet) : undefined));
    const [down = [], across = []] = AXES.map((axis) => {
      const matched = matchLines([first?.lines[axis].shown ?? [], second?.lines[axis].shown ?? []]);
      const onGrid = matched.filter((lines) => shownAt(lines, lines.key) < LINE_LIMITS[axis]);
      if (first && second) this.#leading.push(...describeLines(this.#nameOf(sheet), axis, onGrid));
      return onGrid.sort((a, b) => shownAt(a, a.key) - shownAt(b, b.key));
    });

    const written = across.flatMap((columns) =>
      writtenColumns([first?.cells, second?.cells], columns).map((column) => ({ column, columns })),
    );
    for (const [index, { column, columns }] of written.entries()) {
      for (const rows of down) {
        const has = (side: 0 | 1): boolean => ![rows.positions[side], columns.positions[side]].includes(undefined);
        const cells = [has(0) ? first?.cells : undefined, has(1) ? second?.cells : undefined] as const;
        for (const run of pairCells(cells, column, rows)) {
          const count = countDiffering(run);
          if (count > 0) this.#spans.push({ sheet, column, columns, rows, run, upTo: this.#cellCount + count });
          yield index / written.length;
        }
      }
    }

    if (first && second) yield* this.#compareFormats(sheet, down.filter(isInBoth), across.filter(isInBoth));
  }

  *#compareFormats(sheet: number, down: readonly Matched[], across: readonly Matched[]): Steps<void> {
    const [first, second] = this.#documents;
    const name = this.#nameOf(sheet);
    for (const aspect of FORMAT_ASPECTS) {
      const formats = [first.sheet(sheet).formats[aspect], second.sheet(sheet).formats[aspect]] as const;
      for (const [rows, columns] of across.flatMap((columns) => down.map((rows) => [rows, columns] as const))) {
        for (const [keys, values] of pairFormats(formats, rows, columns)) {
          const [top, left] = [shownAt(rows, keys.row), shownAt(columns, keys.column)];
          const block = { top, left, bottom: top + keys.rows - 1, right: left + keys.columns - 1 };
          const area = intersection(block, WHOLE_SHEET);
          const [before = '', after = ''] = values.map((value) => formatText(aspect, value));
          const change = changeOf(before, after);
          if (area) this.#trailing.push({ kind: 'format', change, sheet: name, place: areaName(area), before, after });
        }
      }
      yield 1;
    }
  }

  *#cellsFrom(offset: number): Generator<Difference> {
    for (let index = firstWhere(this.#spans, ({ upTo }) => upTo > offset); index < this.#spans.length; index++) {
      const span = this.#spans[index]!;
      const { start, end } = span.run;
      const passed = this.#spans[index - 1]?.upTo ?? 0;
      let toSkip = Math.max(offset - passed, 0);
      const allDiffer = span.upTo - passed === end - start;
      for (let row = allDiffer ? start + toSkip : start; row < end; row++)
        if (allDiffer || (differsAt(span.run, row) && toSkip-- <= 0)) yield this.#describeCell(span, row);
    }
  }

  #describeCell({ sheet, column: across, columns, rows }: Span, down: number): Difference {
    const [first, second] = ([0, 1] as const).map((side) => {
      const [row, column] = [positionOf(rows, down, side), positionOf(columns, across, side)];
      if (row === undefined || column === undefined) return undefined;
      return { place: cellName(row, column), input: inputAt(this.#documents[side], { sheet, row, column }) };
    });
    const [before, after, { place }] = [first?.input ?? '', second?.input ?? '', (second ?? first)!];
    return { kind: 'cell', change: changeOf(before, after), sheet: this.#nameOf(sheet), place, before, after };
  }
}
