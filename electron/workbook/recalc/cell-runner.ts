/** Evaluates single cells with the reference, and stores their results. */
import { cellArea, type Area } from '../../api/grid.ts';
import type { Fact } from '../fast/bytecode.ts';
import type { Expression } from '../formula/expression.ts';
import type { Place } from '../formula/scanner.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { Spills } from '../model/spills.ts';
import { Caches } from '../reference/caches.ts';
import { Evaluator } from '../reference/evaluator.ts';
import { isGrid } from '../reference/grid.ts';
import type { Cells } from '../reference/scope.ts';
import { CIRC, type Scalar } from '../values/scalar.ts';
import type { ValueStore } from '../values/value-store.ts';
import { Cycles } from './cycles.ts';
import { Trace, type Cause } from './trace.ts';

/** Work that pauses now and then, so that progress can be shown and the user can cancel. */
export type Steps = Generator<undefined, void>;

const PAUSE_INTERVAL_MS = 5;

export class CellRunner {
  readonly cycles = new Cycles();
  readonly trace = new Trace();
  /** How many cells it has evaluated. */
  count = 0;
  /** Set when arrays keep displacing each other. Every array result is then taken for a cycle, which ends that. */
  refusesArrays = false;
  /** For formulas whose precedents are known to be current. */
  readonly cells: Cells;
  #nextPause = 0;
  readonly #store: ValueStore;
  readonly #spills: Spills;

  constructor(store: ValueStore, model: Model) {
    const { graph, spills } = model;
    const caches = new Caches(store);
    store.onChange = (sheet, area) => {
      caches.invalidate(sheet, area);
    };
    this.#store = store;
    this.#spills = spills;
    this.cells = {
      require: () => undefined,
      observe: () => undefined,
      get: (sheet, row, column) => store.get(sheet, row, column),
      filledEnd: (sheet, left, right) => store.filledEnd(sheet, left, right),
      formulasIn: (sheet, area) => graph.groupsIn(sheet, area),
      spillFrom(sheet, row, column) {
        const area = spills.covering(sheet, row, column);
        return area?.top === row && area.left === column ? area : undefined;
      },
      holdsFormula: (sheet, row, column) => graph.groupsIn(sheet, cellArea(row, column)).length > 0,
      get dates1904() {
        return model.dates1904;
      },
      book: model.book,
      caches,
    };
  }

  /** Returns whether it is time for a pause. */
  run({ sheet, calculation }: Group, row: number, column: number, cells = this.cells): boolean {
    const own = { sheet, row, column };
    const result = new Evaluator(cells, calculation, own).result();
    if (!isGrid(result)) {
      this.#spills.release(sheet, row, column);
      this.#store.set(sheet, row, column, result);
    } else if (this.refusesArrays) {
      this.#spills.release(sheet, row, column);
      this.fail([own]);
    } else {
      this.#store.set(sheet, row, column, this.#spills.place(sheet, row, column, result));
    }
    this.count++;
    if (performance.now() < this.#nextPause) return false;
    this.#nextPause = performance.now() + PAUSE_INTERVAL_MS;
    return true;
  }

  runArea(group: Group, area: Area, cause: Cause): Steps {
    return this.traced({ sheet: group.sheet, area, group }, cause, this.#cellsOf(group, area));
  }

  /** Puts the cells that the work evaluates on the timeline. */
  *traced({ sheet, area, group }: Region & { group?: Group }, cause: Cause, work: Steps): Steps {
    const [started, before] = [performance.now(), this.count];
    yield* work;
    const cells = this.count - before;
    if (cells > 0)
      this.trace.add({ sheet, area, group, cells, evaluator: 'reference', cause, started, ended: performance.now() });
  }

  *#cellsOf(group: Group, { top, left, bottom, right }: Area): Steps {
    for (let column = left; column <= right; column++) {
      for (let row = top; row <= bottom; row++) if (this.run(group, row, column)) yield;
    }
  }

  /** Marks the cells of a cycle. */
  fail(cycle: readonly Place[]): void {
    this.cycles.add(cycle);
    for (const { sheet, row, column } of cycle) {
      this.#spills.stall(sheet, row, column);
      this.#store.set(sheet, row, column, CIRC);
    }
  }

  /** Part of the formula, from the area's first cell; undefined if that is not one value. */
  evaluatePart({ sheet, calculation }: Group, area: Area, part: Expression | Fact): Scalar | undefined {
    const evaluator = new Evaluator(this.cells, calculation, { sheet, row: area.top, column: area.left });
    if (typeof part === 'function') return part(evaluator);
    const value = evaluator.value(evaluator.evaluate(part));
    return isGrid(value) ? undefined : value;
  }
}
