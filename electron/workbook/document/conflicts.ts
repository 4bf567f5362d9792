/** Conflicts: cells that have a rival which differs from their content. They are found and counted as runs. */
import { MAX_COLUMNS, WHOLE_SHEET, type Area } from '../../api/grid.ts';
import { sameFormula } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { Scalar } from '../values/scalar.ts';
import type { CellContents, Writes } from './cell-contents.ts';
import type { Block, Content } from './changes.ts';
import type { Document } from './document.ts';
import { firstIndex } from './run-map.ts';

export const constantAt = (content: Exclude<Content, { kind: 'formula' }>, row: number): Scalar =>
  content.kind === 'scalar' ? content.value : content.values.get(row - content.origin);

/** Whether the two put the same in the cell with that row key. */
export function agreeAt(a: Content, b: Content, row: number): boolean {
  if (a.kind !== 'formula' && b.kind !== 'formula') return constantAt(a, row) === constantAt(b, row);
  return a.kind === 'formula' && b.kind === 'formula' && sameFormula(a.formula, b.formula);
}

/** The conflicts of one column, as runs of row keys in order. */
class ColumnConflicts {
  readonly key: number;
  readonly revision: number;
  readonly #starts: Float64Array;
  readonly #ends: Float64Array;
  /** How many cells come before each run, and then how many there are. */
  readonly #before: Float64Array;

  constructor(cells: CellContents, column: number, revision: number) {
    const starts: number[] = [];
    const ends: number[] = [];
    for (const { start, end, value } of cells.contested(column, 0, Infinity)) {
      const [kept, ...lost] = value.map(({ content }) => content);
      const varies = value.some(({ content }) => content.kind === 'values');
      for (let row = start, step = varies ? 1 : end - start; row < end; row += step) {
        if (lost.every((content) => agreeAt(kept!, content, row))) continue;
        if (ends.at(-1) === row) ends.pop();
        else starts.push(row);
        ends.push(row + step);
      }
    }
    this.key = column;
    this.revision = revision;
    // No two runs overlap, so their starts and their ends fall into the same order.
    this.#starts = Float64Array.from(starts).sort();
    this.#ends = Float64Array.from(ends).sort();
    this.#before = new Float64Array(starts.length + 1);
    this.#starts.forEach((start, run) => (this.#before[run + 1] = this.#before[run]! + this.#ends[run]! - start));
  }

  count(start: number, end: number): number {
    return this.#countBefore(end) - this.#countBefore(start);
  }

  #countBefore(row: number): number {
    const run = this.#endingAfter(row);
    return this.#before[run]! + Math.max(row - (this.#starts[run] ?? row), 0);
  }

  *within(start: number, end: number): Generator<[start: number, end: number]> {
    for (let run = this.#endingAfter(start); run < this.#starts.length && this.#starts[run]! < end; run++)
      yield [Math.max(this.#starts[run]!, start), Math.min(this.#ends[run]!, end)];
  }

  #endingAfter(row: number): number {
    return firstIndex(this.#ends.length, (run) => this.#ends[run]! > row);
  }
}

const found = new WeakMap<CellContents, Map<number, ColumnConflicts>>();

/** The columns of the area that have ever had rivals, from the left. */
function contestedColumns(document: Document, sheet: number, { left, right }: Area): [number, ColumnConflicts][] {
  const { cells, lines } = document.sheet(sheet);
  let known = found.get(cells);
  if (!known) found.set(cells, (known = new Map<number, ColumnConflicts>()));
  const columns: [number, ColumnConflicts][] = [];
  for (const [key, revision] of cells.contests) {
    const { index, present } = lines.columns.locate(key);
    if (!present || index < left || index > right) continue;
    if (known.get(key)?.revision !== revision) known.set(key, new ColumnConflicts(cells, key, revision));
    columns.push([index, known.get(key)!]);
  }
  return columns.sort((a, b) => a[0] - b[0]);
}

/** Runs of conflicts, column by column and from the top. */
export function* conflictsIn(document: Document, sheet: number, area: Area): Generator<Area> {
  for (const [left, conflicts] of contestedColumns(document, sheet, area)) {
    for (const { key, position, count } of document.sheet(sheet).lines.rows.stretchesAt(area.top, area.bottom)) {
      for (const [start, end] of conflicts.within(key, key + count))
        yield { top: position + start - key, left, bottom: position + end - 1 - key, right: left };
    }
  }
}

/** The runs that have the same rivals throughout, and some conflicts. They come in no order. */
export function* contestsIn(
  document: Document,
  sheet: number,
  area: Area,
): Generator<{ block: Block; writes: Writes; conflicts: number }> {
  const { cells, lines } = document.sheet(sheet);
  for (const [, column] of contestedColumns(document, sheet, area)) {
    for (const { key, count } of lines.rows.stretchesAt(area.top, area.bottom)) {
      for (const { start, end, value: writes } of cells.contested(column.key, key, key + count)) {
        const conflicts = column.count(start, end);
        const block = { sheet, row: start, rows: end - start, column: column.key, columns: 1 };
        if (conflicts > 0) yield { block, writes, conflicts };
      }
    }
  }
}

/** Those in deleted lines and sheets do not count, until those come back. */
export function countConflicts(document: Document): number {
  let total = 0;
  for (const sheet of document.sheetNames.keys()) {
    const { cells, lines } = document.sheet(sheet);
    if (cells.contests.size === 0) continue;
    const stretches = lines.rows.stretchesAt(0, WHOLE_SHEET.bottom);
    for (const [, conflicts] of contestedColumns(document, sheet, WHOLE_SHEET))
      for (const { key, count } of stretches) total += conflicts.count(key, key + count);
  }
  return total;
}

/** The first after the place, going down columns and on through the sheets, and round again. */
export function nextConflict(document: Document, { sheet, row, column }: Place): Place | undefined {
  const sheets = [...document.sheetNames.keys()];
  const at = sheets.indexOf(sheet);
  const search: [number, Area][] = [
    [sheet, { ...WHOLE_SHEET, top: row + 1, left: column, right: column }],
    [sheet, { ...WHOLE_SHEET, left: column + 1, right: MAX_COLUMNS - 1 }],
    ...[...sheets.slice(at + 1), ...sheets.slice(0, at + 1)].map((other): [number, Area] => [other, WHOLE_SHEET]),
  ];
  for (const [other, area] of search) {
    const [run] = conflictsIn(document, other, area);
    if (run) return { sheet: other, row: run.top, column: run.left };
  }
  return undefined;
}

/** The cell's content and then each different value that lost to it, or undefined if it has no conflict. */
export function conflictAt(document: Document, { sheet, row, column }: Place): Writes | undefined {
  const { cells, lines } = document.sheet(sheet);
  const key = lines.rows.at(row).index;
  const [run] = cells.contested(lines.columns.at(column).index, key, key + 1);
  const distinct = run?.value.filter(
    ({ content }, place, all) => all.findIndex((other) => agreeAt(content, other.content, key)) === place,
  );
  return distinct && distinct.length > 1 ? distinct : undefined;
}
