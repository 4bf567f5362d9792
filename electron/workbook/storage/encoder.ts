/**
 * Writes changes as self-contained parts, in the names that every replica knows. A part is the length of its JSON as
 * four bytes, the JSON, and then its values as eight bytes each, all little-endian.
 */
import type { Block, BoundFormula, Change, Content, StampedChange } from '../document/changes.ts';
import type { Identities } from '../document/identities.ts';
import { lineAt, takesAll, type Reference, type Template } from '../formula/formula.ts';
import { TextList } from '../values/boxes.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import { carriesOn, findProgression, type TermAllowance } from './progressions.ts';
import type { StoredChange, StoredFormula, StoredLine, StoredPart, StoredScalar, StoredSpan } from './schema.ts';

/** A part is closed once it has this many values, with a change counting as 16. */
const PART_WEIGHT = 2 ** 17;

const storedScalar = (value: Scalar): StoredScalar => (isError(value) ? { error: value.code } : value);

type StoredSeries = Extract<StoredChange, { kind: 'series' }>;

class PartWriter {
  weight = 0;
  readonly #identities: Identities;
  readonly #allowance: TermAllowance | undefined;
  readonly #writes: StoredPart['writes'] = [];
  readonly #templates = new Map<Template, number>();
  readonly #texts = new TextList();
  readonly #values: Uint8Array[] = [];

  constructor(identities: Identities, allowance: TermAllowance | undefined) {
    this.#identities = identities;
    this.#allowance = allowance;
  }

  add({ stamp: { lamport, replica }, change }: StampedChange): void {
    const last = this.#writes.at(-1);
    const stored = this.#change(change);
    if (last?.stamp[0] === lamport && last.stamp[1] === replica) {
      const before = last.changes.at(-1)!;
      if (before.kind === 'series' && stored.kind === 'series' && this.#adjoin(before, stored))
        before.rows += stored.rows;
      else last.changes.push(stored);
    } else {
      this.#writes.push({ stamp: [lamport, replica], changes: [stored] });
    }
    this.weight += 16;
  }

  finish(): Uint8Array {
    const templates = [...this.#templates.keys()].map(({ pieces, mode, saved, meanings }) => ({
      pieces: [...pieces],
      mode,
      saved: saved?.map((row) => row.map(storedScalar)),
      meanings,
    }));
    const json = Buffer.from(
      JSON.stringify({ writes: this.#writes, templates, texts: this.#texts.texts } satisfies StoredPart),
    );
    const length = Buffer.alloc(4);
    length.writeUInt32LE(json.length);
    return Buffer.concat([length, json, ...this.#values]);
  }

  #adjoin(above: StoredSeries, below: StoredSeries): boolean {
    const keyOf = (line: StoredLine): number => this.#identities.keyOf(line);
    return (
      above.sheet === below.sheet &&
      keyOf(above.column) === keyOf(below.column) &&
      keyOf(above.row) + above.rows === keyOf(below.row) &&
      carriesOn(above, above.rows, below)
    );
  }

  #line(key: number): StoredLine {
    return this.#identities.idOf(key) as StoredLine;
  }

  #sheet(sheet: number): string {
    return this.#identities.sheets.nameOf(sheet);
  }

  #change(change: Change): StoredChange {
    switch (change.kind) {
      case 'cells':
        return this.#cells(change, change.content);
      case 'format':
        return { ...change, ...this.#block(change) };
      case 'insertLines': {
        const after = change.after === null ? null : this.#line(change.after);
        return { ...change, sheet: this.#sheet(change.sheet), first: this.#line(change.first), after };
      }
      case 'showLines':
      case 'sortLines':
      case 'sizeLines':
      case 'hideLines':
        return { ...change, sheet: this.#sheet(change.sheet), first: this.#line(change.first) };
      case 'insertSheet':
        return {
          ...change,
          sheet: this.#sheet(change.sheet),
          after: change.after === null ? null : this.#sheet(change.after),
        };
      case 'showSheet':
      case 'nameSheet':
        return { ...change, sheet: this.#sheet(change.sheet) };
      case 'defineName': {
        const formula = change.formula && this.#formula(change.formula, { row: 0, column: 0 });
        return { ...change, scope: change.scope === null ? null : this.#sheet(change.scope), formula };
      }
      case 'defineTable': {
        const table = change.table && {
          ...change.table,
          sheet: this.#sheet(change.table.sheet),
          top: this.#line(change.table.top),
          bottom: this.#line(change.table.bottom),
          columns: change.table.columns.map(({ key, ...column }) => ({ line: this.#line(key), ...column })),
        };
        return { ...change, table };
      }
      case 'setItem': {
        const item = change.item && {
          data: change.item.data,
          regions: change.item.regions.map(
            (region) =>
              region && {
                sheet: this.#sheet(region.sheet),
                top: this.#line(region.top),
                left: this.#line(region.left),
                bottom: this.#line(region.bottom),
                right: this.#line(region.right),
              },
          ),
        };
        return { ...change, sheet: this.#sheet(change.sheet), item };
      }
      case 'label':
      case 'setIteration':
      case 'setLinks':
      case 'setDates1904':
        return change;
    }
  }

  #block({
    sheet,
    row,
    rows,
    column,
    columns,
  }: Block): Omit<Extract<StoredChange, { kind: 'scalar' }>, 'kind' | 'value'> {
    return { sheet: this.#sheet(sheet), row: this.#line(row), rows, column: this.#line(column), columns };
  }

  #cells(block: Block, content: Content): StoredChange {
    if (content.kind === 'formula')
      return { kind: 'formula', ...this.#block(block), formula: this.#formula(content.formula, block) };
    if (content.kind === 'scalar') return { kind: 'scalar', ...this.#block(block), value: storedScalar(content.value) };
    const start = block.row - content.origin;
    const values = content.values.view(start, start + block.rows);
    const progression = this.#allowance && findProgression(values.doubles);
    if (progression && this.#allowance.take(block.rows))
      return { kind: 'series', ...this.#block(block), columns: 1, ...progression };
    this.#values.push(new Uint8Array(values.copyFor(this.#texts).doubles.buffer));
    this.weight += block.rows;
    return { kind: 'values', ...this.#block(block), columns: 1 };
  }

  #formula({ template, references }: BoundFormula, own: { row: number; column: number }): StoredFormula {
    if (!this.#templates.has(template)) this.#templates.set(template, this.#templates.size);
    const span = (reference: Reference, axis: 'rows' | 'columns', key: number): StoredSpan =>
      reference[axis]
        .slice(0, takesAll(reference, axis) ? 0 : reference.form === 'cell' ? 1 : 2)
        .map((edge) => [this.#line(lineAt(edge, key)), edge.step]);
    return {
      template: this.#templates.get(template)!,
      references: references.map(
        (reference) =>
          reference && {
            sheet: reference.qualified ? this.#sheet(reference.sheet) : undefined,
            through: reference.through === undefined ? undefined : this.#sheet(reference.through),
            rows: span(reference, 'rows', own.row),
            columns: span(reference, 'columns', own.column),
          },
      ),
    };
  }
}

/** The oldest format that can hold the change. */
export function formatOf(change: Change): number {
  // Keys and meanings come only with a label, or after one.
  if (change.kind === 'label') return 4;
  if (change.kind === 'setItem' || change.kind === 'hideLines' || change.kind === 'sortLines') return 3;
  if (change.kind === 'format') return change.aspect === 'number' ? 1 : 3;
  if (change.kind === 'defineTable' && change.table?.columns.some(({ isRenamed }) => isRenamed)) return 3;
  if (change.kind === 'defineTable' || change.kind === 'setIteration' || change.kind === 'setLinks') return 2;
  const holder = change.kind === 'cells' ? change.content : change;
  const formula = 'formula' in holder ? holder.formula : null;
  return formula?.template.saved || formula?.references.some((reference) => reference?.through !== undefined) ? 2 : 1;
}

/** Gives at least one part. Without an `allowance` it writes no series, which older releases cannot read. */
export function* encodeChanges(
  changes: Iterable<StampedChange>,
  identities: Identities,
  allowance?: TermAllowance,
): Generator<Uint8Array> {
  let writer = new PartWriter(identities, allowance);
  for (const change of changes) {
    if (writer.weight >= PART_WEIGHT) {
      yield writer.finish();
      writer = new PartWriter(identities, allowance);
    }
    writer.add(change);
  }
  yield writer.finish();
}
