/**
 * Iterative calculation. The cells that read each other start from zero and are evaluated in turn, sheet by sheet and
 * row by row, until they settle. No earlier value and no other cell has a say in that, so all replicas agree.
 */
import { cellArea } from '../../api/grid.ts';
import type { Iteration } from '../files/exchange.ts';
import { reach } from '../formula/formula.ts';
import { AreaIndex } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { Cells } from '../reference/scope.ts';
import type { Scalar } from '../values/scalar.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { CellRunner, Steps } from './cell-runner.ts';
import { stronglyConnected } from './components.ts';
import type { DirtyGroup } from './propagation.ts';

/** Cells that have more references to each other than this are not told apart, but iterated as one. */
const MAX_EDGES = 2 ** 22;

interface Cell {
  readonly group: Group;
  readonly row: number;
  readonly column: number;
  readonly readers: Cell[];
}

const differs = (before: Scalar, after: Scalar, tolerance: number): boolean =>
  before !== after &&
  (typeof before !== 'number' || typeof after !== 'number' || Math.abs(after - before) >= tolerance);

function* cellsOf({ group, areas }: DirtyGroup): Generator<Cell> {
  for (const { top, left, bottom, right } of areas) {
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) yield { group, row, column, readers: [] };
  }
}

export class IterationRunner {
  readonly #model: Model;
  readonly #store: ValueStore;
  readonly #runner: CellRunner;

  constructor(model: Model, store: ValueStore, runner: CellRunner) {
    this.#model = model;
    this.#store = store;
    this.#runner = runner;
  }

  /** All else that the members read must be current. */
  *run(members: readonly DirtyGroup[], iteration: Iteration): Steps {
    const cells = members.flatMap((member) => [...cellsOf(member)]);
    const knots = this.#link(cells) ? stronglyConnected(cells, ({ readers }) => readers) : [cells];
    const { book } = this.#model;
    for (const knot of knots) {
      knot.sort(
        (a, b) =>
          book.sheetNumber(a.group.sheet) - book.sheetNumber(b.group.sheet) || a.row - b.row || a.column - b.column,
      );
      const isCyclic = knot.length > 1 || knot[0]!.readers.includes(knot[0]!);
      yield* this.#settle(knot, isCyclic ? iteration : { ...iteration, limit: 1 });
    }
  }

  /** Finds each cell's readers. Returns false if there are too many. */
  #link(cells: readonly Cell[]): boolean {
    const { graph, spills } = this.#model;
    const index = new AreaIndex<Cell>();
    for (const cell of cells) {
      const { group, row, column } = cell;
      index.add(group.sheet, spills.covering(group.sheet, row, column) ?? cellArea(row, column), cell);
    }
    let edges = 0;
    return cells.every((cell) => {
      const own = cellArea(cell.row, cell.column);
      const written = cell.group.calculation.references.flatMap((reference) =>
        reference ? { sheet: reference.sheet, area: reach(reference, own) } : [],
      );
      for (const { sheet, area } of [...written, ...graph.observedBy(cell.group)]) {
        const precedents = index.search(sheet, area);
        for (const { value } of precedents) value.readers.push(cell);
        edges += precedents.length;
      }
      return edges <= MAX_EDGES;
    });
  }

  *#settle(knot: readonly Cell[], { limit, tolerance }: Iteration): Steps {
    const store = this.#store;
    for (const { group, row, column } of knot) store.set(group.sheet, row, column, 0);
    for (let pass = 0, isMoving = true; isMoving && pass < limit; pass++) {
      isMoving = false;
      for (const { group, row, column } of knot) {
        const before = store.get(group.sheet, row, column);
        if (this.#runner.run(group, row, column, this.#cellsFor(group))) yield;
        isMoving ||= differs(before, store.get(group.sheet, row, column), tolerance);
      }
    }
  }

  #cellsFor(group: Group): Cells {
    const { graph } = this.#model;
    const { cells } = this.#runner;
    if (!group.calculation.findsPrecedents) return cells;
    return {
      ...cells,
      observe: (sheet, area) => graph.setObserved(group, [...graph.observedBy(group), { sheet, area }]),
    };
  }
}
