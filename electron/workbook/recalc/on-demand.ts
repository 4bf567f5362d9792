/**
 * Evaluates dirty cells in the order that they turn out to need each other. A cell waits on the first dirty cell that
 * it reads, so each waits on at most one, and the cycles are the same whichever cell is taken first.
 */
import { cellArea, hull, type Area } from '../../api/grid.ts';
import { RunMap } from '../document/run-map.ts';
import type { Place } from '../formula/scanner.ts';
import type { Group } from '../model/graph.ts';
import type { Spills } from '../model/spills.ts';
import type { Cells } from '../reference/scope.ts';
import type { CellRunner, Steps } from './cell-runner.ts';
import type { DirtyGroup } from './propagation.ts';

/** What fills some dirty cells: each its own formula of the group, or the one formula whose array spills there. */
interface Source {
  readonly group: Group;
  readonly spill?: Area;
}

interface Waiting extends Place {
  readonly group: Group;
}

/** Expression levels that may be on the call stack at once. Deeper chains go on from the top of the stack. */
const MAX_DEPTH = 400;
const DEPTH_PER_CELL = 4;

/** Abandons the evaluations in progress. Their cells stay on the path and start again. It is made once, for speed. */
const UNWIND = new Error('Evaluation continues from the top of the path');

export const keyOf = ({ sheet, row, column }: Place): number => (sheet * 2 ** 14 + column) * 2 ** 24 + row;

export class OnDemand {
  /** The groups that have had a cell evaluated here. Running them whole would overwrite the marks of cycles. */
  readonly touched = new Set<Group>();
  /** What each group was seen to read beyond its references, by sheet. */
  readonly observed = new Map<Group, Map<number, Area>>();

  readonly #dirty = new Map<number, Map<number, RunMap<Source>>>();
  readonly #spillOf = new Map<number, Area>();
  /** Each cell waits on the next. */
  readonly #path: Waiting[] = [];
  readonly #placeOnPath = new Map<number, number>();
  #depth = 0;
  readonly #runner: CellRunner;
  readonly #cells: Cells;

  constructor(remaining: readonly DirtyGroup[], runner: CellRunner, spills: Spills) {
    this.#runner = runner;
    this.#cells = {
      ...runner.cells,
      require: (sheet, area) => {
        this.#require(sheet, area);
      },
      observe: (sheet, area) => {
        const { group } = this.#path.at(-1)!;
        const areas = this.observed.get(group) ?? new Map<number, Area>();
        this.observed.set(group, areas.set(sheet, hull(area, areas.get(sheet) ?? area)));
      },
    };
    for (const { group, areas } of remaining) {
      for (const area of areas) {
        this.#set(group.sheet, area, { group });
        for (const { placed, area: spill } of spills.anchoredIn(group.sheet, area)) {
          if (!placed) continue;
          this.#set(group.sheet, spill, { group, spill });
          this.#spillOf.set(keyOf({ sheet: group.sheet, row: spill.top, column: spill.left }), spill);
        }
      }
    }
  }

  /** Notes cells that were evaluated some other way. */
  markDone({ group, areas }: DirtyGroup): void {
    for (const area of areas) this.#set(group.sheet, area, undefined);
  }

  *run({ group, areas }: DirtyGroup): Steps {
    for (const area of areas) {
      for (let column = area.left; column <= area.right; column++) {
        const strip = { ...area, left: column, right: column };
        for (let next; (next = this.#firstDirty(group.sheet, strip));) {
          this.#push(next);
          while (this.#path.length > 0) if (this.#resume()) yield;
        }
      }
    }
  }

  /** Evaluates the last cell of the path, if it can. Returns whether it is time for a pause. */
  #resume(): boolean {
    this.#depth = 0;
    try {
      return this.#evaluateLast();
    } catch (error) {
      if (error !== UNWIND) throw error;
      return true;
    }
  }

  #evaluateLast(): boolean {
    const { group, row, column } = this.#path.at(-1)!;
    const depth = group.calculation.depth + DEPTH_PER_CELL;
    if (this.#depth > 0 && this.#depth + depth > MAX_DEPTH) throw UNWIND;
    this.#depth += depth;
    const pause = this.#runner.run(group, row, column, this.#cells);
    this.#depth -= depth;
    this.#finish(this.#path.pop()!);
    return pause;
  }

  #require(sheet: number, area: Area): void {
    for (let next; (next = this.#firstDirty(sheet, area)); area = { ...area, left: Math.max(area.left, next.column) }) {
      const place = this.#placeOnPath.get(keyOf(next));
      if (place !== undefined) {
        const cycle = this.#path.splice(place);
        this.#runner.fail(cycle);
        for (const cell of cycle) this.#finish(cell);
        throw UNWIND;
      }
      this.#push(next);
      this.#evaluateLast();
    }
  }

  #push(cell: Waiting): void {
    this.touched.add(cell.group);
    this.#placeOnPath.set(keyOf(cell), this.#path.push(cell) - 1);
  }

  #finish(cell: Waiting): void {
    this.#placeOnPath.delete(keyOf(cell));
    this.#set(cell.sheet, this.#spillOf.get(keyOf(cell)) ?? cellArea(cell.row, cell.column), undefined);
  }

  /** The formula to evaluate for the area's first dirty cell, column by column. */
  #firstDirty(sheet: number, { top, left, bottom, right }: Area): Waiting | undefined {
    const columns = this.#dirty.get(sheet);
    for (let column = left; columns && column <= right; column++) {
      const run = columns.get(column)?.first(top, bottom + 1);
      if (!run) continue;
      const { group, spill } = run.value;
      return { group, sheet, row: spill?.top ?? Math.max(run.start, top), column: spill?.left ?? column };
    }
    return undefined;
  }

  #set(sheet: number, { top, left, bottom, right }: Area, source: Source | undefined): void {
    const columns = this.#dirty.get(sheet) ?? new Map<number, RunMap<Source>>();
    this.#dirty.set(sheet, columns);
    for (let column = left; column <= right; column++) {
      if (!columns.has(column)) columns.set(column, new RunMap());
      columns.get(column)!.set(top, bottom + 1, source);
    }
  }
}
