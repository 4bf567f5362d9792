/** Evaluates a cell with the reference, for the scenarios of a batch that native code cannot. */
import { cellCount, contains, height, width } from '../../api/grid.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../recalc/cell-runner.ts';
import { Caches } from '../reference/caches.ts';
import { Evaluator } from '../reference/evaluator.ts';
import { isGrid } from '../reference/grid.ts';
import type { Cells } from '../reference/scope.ts';
import { Boxes } from '../values/boxes.ts';
import type { Cone } from './cone.ts';
import type { Workshop } from './draft.ts';
import type { VaryingCell } from './variation.ts';

const ROWS_BETWEEN_PAUSES = 64;

export class RowEvaluator {
  /** The rows of the layout that must be evaluated one at a time after all, and why. */
  readonly strays = new Map<number, string>();
  /** Absent if all scenarios see the same random numbers. */
  seedOf: ((row: number) => number) | undefined;
  readonly #workshop: Workshop;
  readonly #cone: Cone;
  readonly #caches = new Caches();
  readonly #cells: Cells;
  #row = 0;
  #reads: readonly Region[] = [];

  constructor(workshop: Workshop, cone: Cone) {
    const { layout, variation, store, runner, model } = workshop;
    this.#workshop = workshop;
    this.#cone = cone;
    this.#cells = {
      ...runner.cells,
      book: model.book.copy(),
      caches: this.#caches,
      get: (sheet, row, column) => {
        const hidden = layout.columnOf({ sheet, row, column });
        return hidden === undefined ? store.get(sheet, row, column) : store.get(layout.sheet, this.#row, hidden);
      },
      filledEnd: (sheet, left, right) => variation.filledEnd(sheet, left, right),
      observe: (sheet, area) => this.#observe({ sheet, area }),
    };
  }

  /** Writes those of the first `count` rows of the cell's columns, which start at `first`. */
  *run(cell: VaryingCell, first: number, count: number, rows: Int32Array): Steps {
    const { layout, store, model } = this.#workshop;
    const { area, group, reads } = cell;
    const right = first + cellCount(area) - 1;
    const { doubles } = store.read(layout.sheet, { top: 0, left: first, bottom: count - 1, right });
    const values = new Boxes(store.texts.computed, doubles);
    this.#reads = reads;
    for (const row of rows) {
      this.#row = row;
      for (const read of reads) if (cellCount(read.area) > 1) this.#caches.invalidate(read.sheet, read.area);
      if (this.seedOf) this.#cells.book.imagine(model.book, this.seedOf(row));
      const result = new Evaluator(this.#cells, group.calculation, cell).result();
      const [down, across] = isGrid(result) ? [result.rows, result.columns] : [1, 1];
      const fits = down === height(area) && across === width(area);
      if (!fits) this.strays.set(row, 'An array has another size than in the workbook.');
      for (let i = 0; i < cellCount(area); i++) {
        const value = !fits ? 0 : isGrid(result) ? result.at(i % down, Math.floor(i / down)) : result;
        values.set(i * count + row, value ?? 0);
      }
      if (row % ROWS_BETWEEN_PAUSES === 0) yield;
    }
    for (let i = 0; first + i <= right; i++)
      store.write(layout.sheet, 0, first + i, values.view(i * count, (i + 1) * count));
  }

  /** The layout has only the varying cells that the workbook reads. */
  #observe(found: Region): void {
    this.#caches.invalidate(found.sheet, found.area);
    if (this.#reads.some(({ sheet, area }) => sheet === found.sheet && contains(area, found.area))) return;
    if (this.#cone.include(found)) this.strays.set(this.#row, 'A formula such as OFFSET finds other formulas to read.');
  }
}
