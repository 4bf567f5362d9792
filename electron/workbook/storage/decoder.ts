/** Reads what encoder.ts wrote. Anything malformed throws. */
import type { Axis } from '../../api/grid.ts';
import type { Block, BoundFormula, Change, StampedChange } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { ALL_LINES, type Edge, type Reference, type Span, type Template } from '../formula/formula.ts';
import { Boxes, TextList } from '../values/boxes.ts';
import { CellError, type Scalar } from '../values/scalar.ts';
import { termOf, type TermAllowance } from './progressions.ts';
import {
  part,
  type StoredChange,
  type StoredFormula,
  type StoredLine,
  type StoredPart,
  type StoredScalar,
  type StoredSpan,
} from './schema.ts';

type StoredBlock = Extract<StoredChange, { row: unknown }>;

function formOf(rows: StoredSpan, columns: StoredSpan): Reference['form'] {
  if (rows.length + columns.length === 0) throw new Error('a reference names no lines');
  if (rows.length === 0) return 'columns';
  if (columns.length === 0) return 'rows';
  return rows.length + columns.length === 2 ? 'cell' : 'area';
}

const scalarOf = (stored: StoredScalar): Scalar =>
  typeof stored === 'object' && stored ? CellError.of(stored.error) : stored;

class PartReader {
  readonly #document: Document;
  readonly #templates: Template[];
  readonly #values: Boxes;
  readonly #allowance: TermAllowance | undefined;
  #valuesRead = 0;

  constructor(document: Document, stored: StoredPart, tail: Uint8Array, allowance: TermAllowance | undefined) {
    this.#document = document;
    this.#allowance = allowance;
    this.#templates = stored.templates.map(({ pieces, mode, saved, meanings }) => {
      const results = saved?.map((row) => row.map(scalarOf));
      return document.templates.meaning(document.templates.get(pieces, mode, results), meanings);
    });
    // The copy is aligned, as the tail may not be.
    const doubles = new Float64Array(new Uint8Array(tail).buffer);
    this.#values = new Boxes(new TextList(stored.texts), doubles);
  }

  change(stored: StoredChange): Change {
    switch (stored.kind) {
      case 'scalar':
        return { kind: 'cells', ...this.#block(stored), content: { kind: 'scalar', value: scalarOf(stored.value) } };
      case 'values':
      case 'series': {
        const block = this.#block(stored);
        const values = stored.kind === 'series' ? this.#terms(stored) : this.#take(block.rows);
        return { kind: 'cells', ...block, content: { kind: 'values', values, origin: block.row } };
      }
      case 'formula': {
        const block = this.#block(stored);
        return { kind: 'cells', ...block, content: { kind: 'formula', formula: this.#formula(stored.formula, block) } };
      }
      case 'format':
        return { ...stored, ...this.#block(stored) };
      case 'insertLines': {
        const after = stored.after === null ? null : this.#key(stored.after);
        return { ...stored, sheet: this.#sheet(stored.sheet), first: this.#key(stored.first), after };
      }
      case 'showLines':
      case 'sortLines':
      case 'sizeLines':
      case 'hideLines':
        return { ...stored, sheet: this.#sheet(stored.sheet), first: this.#key(stored.first) };
      case 'insertSheet':
        return {
          ...stored,
          sheet: this.#sheet(stored.sheet),
          after: stored.after === null ? null : this.#sheet(stored.after),
        };
      case 'showSheet':
      case 'nameSheet':
        return { ...stored, sheet: this.#sheet(stored.sheet) };
      case 'defineName': {
        const formula = stored.formula && this.#formula(stored.formula, { sheet: 0, row: 0, column: 0 });
        return { ...stored, scope: stored.scope === null ? null : this.#sheet(stored.scope), formula };
      }
      case 'defineTable': {
        const table = stored.table && {
          ...stored.table,
          sheet: this.#sheet(stored.table.sheet),
          top: this.#key(stored.table.top),
          bottom: this.#key(stored.table.bottom),
          columns: stored.table.columns.map(({ line, ...column }) => ({ key: this.#key(line), ...column })),
        };
        return { ...stored, table };
      }
      case 'setItem': {
        const item = stored.item && {
          data: stored.item.data,
          regions: stored.item.regions.map(
            (region) =>
              region && {
                sheet: this.#sheet(region.sheet),
                top: this.#key(region.top),
                left: this.#key(region.left),
                bottom: this.#key(region.bottom),
                right: this.#key(region.right),
              },
          ),
        };
        return { ...stored, sheet: this.#sheet(stored.sheet), item };
      }
      case 'label':
      case 'setIteration':
      case 'setLinks':
      case 'setDates1904':
        return stored;
    }
  }

  /** Each block gets memory of its own, so that one which stays does not keep its overwritten neighbours alive. */
  #take(count: number): Boxes {
    const start = this.#valuesRead;
    this.#valuesRead += count;
    if (this.#valuesRead > this.#values.length) throw new Error('values are missing');
    return this.#values.view(start, this.#valuesRead).copyFor(this.#document.texts);
  }

  #terms(series: Extract<StoredChange, { kind: 'series' }>): Boxes {
    if (!this.#allowance?.take(series.rows)) throw new Error('its series are too long');
    const terms = new Boxes(this.#document.texts, series.rows);
    for (let i = 0; i < series.rows; i++) terms.doubles[i] = termOf(series, i);
    return terms;
  }

  #key(line: StoredLine): number {
    return this.#document.identities.keyOf(line);
  }

  #sheet(name: string): number {
    return this.#document.identities.sheets.numberOf(name);
  }

  #block({ sheet, row, rows, column, columns }: StoredBlock): Block {
    return { sheet: this.#sheet(sheet), row: this.#key(row), rows, column: this.#key(column), columns };
  }

  #span(stored: StoredSpan, axis: Axis, own: number): Span {
    const [from, to = from] = stored.map(([line, step]): Edge => ({ base: this.#key(line) - step * own, step }));
    return from && to ? [from, to] : ALL_LINES[axis];
  }

  #formula(stored: StoredFormula, own: Pick<Block, 'sheet' | 'row' | 'column'>): BoundFormula {
    const template = this.#templates[stored.template];
    if (template?.pieces.length !== stored.references.length + 1)
      throw new Error('a formula does not fit its template');
    const references = stored.references.map((reference): Reference | null => {
      if (!reference) return null;
      const { sheet, through, rows, columns } = reference;
      const decoded = {
        sheet: sheet === undefined ? own.sheet : this.#sheet(sheet),
        qualified: sheet !== undefined,
        form: formOf(rows, columns),
        rows: this.#span(rows, 'rows', own.row),
        columns: this.#span(columns, 'columns', own.column),
      };
      return through === undefined ? decoded : { ...decoded, through: this.#sheet(through) };
    });
    return { template, references, bound: true };
  }
}

export function decodeChanges(bytes: Uint8Array, document: Document, allowance?: TermAllowance): StampedChange[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const jsonEnd = 4 + buffer.readUInt32LE();
  const stored = part.parse(JSON.parse(buffer.toString('utf8', 4, jsonEnd)));
  const reader = new PartReader(document, stored, buffer.subarray(jsonEnd), allowance);
  return stored.writes.flatMap(({ stamp: [lamport, replica], changes }) => {
    const stamp = { lamport, replica };
    return changes.map((change) => ({ stamp, change: reader.change(change) }));
  });
}
