/**
 * Many scenarios side by side. They lie down the rows of a hidden sheet, where each varying cell is a formula filled
 * down a column, so the fast evaluators and their placement take them as they take any tall group.
 */
import { availableParallelism } from 'node:os';
import { Lane, TIMING_FIELDS } from '../../addon/sheet-engine.ts';
import { StripPacker } from '../../addon/strips.ts';
import { BLOCK_ROWS } from '../reference/fold.ts';
import type { Boxes } from '../values/boxes.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { Cone } from './cone.ts';
import type { Workshop } from './draft.ts';
import { Layout, type Step } from './layout.ts';
import { lower } from './lowering.ts';
import { regionAt, type Origin, type Question, type Report, type Trials } from './question.ts';
import { RowEvaluator } from './row-evaluator.ts';
import { Variation } from './variation.ts';

/** How many values the hidden sheet holds. The CPU does best with what its caches hold, and the GPU with few launches. */
const CELLS = { cpu: 2 ** 20 * availableParallelism(), gpu: 2 ** 26 };
/** With fewer pages of rows, starting a step costs more than running it. */
const FEWEST_PAGES = 4;
const MOST_PAGES = 2 ** 12;
/** Native code cannot be interrupted. */
const STEPS_PER_CALL = 128;
/** Documents number their sheets from the other end. */
const LAST_SHEET = 2 ** 16 - 1;

const hiddenSheets = new WeakMap<ValueStore, Set<number>>();

export class Batch implements Disposable {
  /** The most scenarios that `evaluate` takes. */
  readonly capacity: number;
  /** Why the reference evaluates some cell for every scenario. */
  readonly reason: string | undefined;
  readonly #question: Question;
  readonly #workshop: Workshop;
  readonly #rows: RowEvaluator;
  readonly #everyRow: Int32Array;
  readonly #packer = new StripPacker();
  readonly #timings = new Float64Array(TIMING_FIELDS * STEPS_PER_CALL);

  /** Throws Unbatchable. */
  constructor(origin: Origin, question: Question, cone: Cone) {
    const { store } = origin;
    const taken = hiddenSheets.get(store) ?? new Set();
    let sheet = LAST_SHEET;
    while (taken.has(sheet)) sheet--;
    const variation = new Variation(origin, question, cone);
    const layout = new Layout(sheet, store.texts, question.inputs);
    this.#question = question;
    this.#workshop = { ...origin, variation, layout, redraws: question.redraws === true, summaries: new Map() };
    this.reason = lower(this.#workshop);
    this.#rows = new RowEvaluator(this.#workshop, cone);
    const pages = (store.mayUseGpu ? CELLS.gpu : CELLS.cpu) / BLOCK_ROWS / Math.max(layout.width, 1);
    this.capacity = BLOCK_ROWS * Math.min(Math.max(Math.floor(pages), FEWEST_PAGES), MOST_PAGES);
    this.#everyRow = new Int32Array(this.reason ? this.capacity : 0).map((_, row) => row);
    hiddenSheets.set(store, taken.add(sheet));
  }

  /** Of the last evaluation: the scenarios, counted from its first, whose outputs are wrong, and why. */
  get strays(): ReadonlyMap<number, string> {
    return this.#rows.strays;
  }

  /** Evaluates `rows` scenarios from `first` on. Yields how much of that is done. */
  *evaluate(trials: Required<Trials>, first: number, rows: number, report: Report): Generator<number, void> {
    const { layout, store, model, redraws } = this.#workshop;
    const { inputs, outputs } = this.#question;
    const partOf = (values: Boxes, index: number): Boxes =>
      values.view(index * trials.count + first, index * trials.count + first + rows);
    this.#rows.strays.clear();
    this.#rows.seedOf = redraws ? (row) => trials.seedOf(first + row) : undefined;
    inputs.forEach((_, index) => store.write(layout.sheet, 0, index, partOf(trials.inputs, index)));
    if (layout.editions !== undefined) {
      const editions = new Float64Array(rows).map((_, row) => model.book.editionWith(trials.seedOf(first + row)));
      store.engine.write(layout.sheet, layout.editions, 0, rows - 1, editions);
    }

    for (let done = 0; done < layout.steps.length;) {
      const { count, deferred } = this.#runNatively(done, rows, report);
      const { cell, column } = layout.steps[(done += count) - 1]!;
      // What a part of a formula defers, the step that reads it defers in turn.
      const fraction = done / layout.steps.length;
      if (cell && deferred) {
        report.cellsBy.reference += deferred.length;
        yield* this.#rows.run(cell, column, rows, deferred).map(() => fraction);
      }
      yield fraction;
    }

    outputs.forEach((output, index) => {
      const column = layout.columnOf(output);
      const values = partOf(trials.outputs, index);
      if (column !== undefined) store.engine.read(layout.sheet, column, column, 0, rows - 1, values.doubles);
      else values.tile(store.read(output.sheet, regionAt(output).area));
    });
  }

  [Symbol.dispose](): void {
    const { store, layout } = this.#workshop;
    store.clearSheet(layout.sheet);
    store.engine.trim();
    hiddenSheets.get(store)!.delete(layout.sheet);
  }

  /** Takes some steps from `first` on. The last of them may leave rows to the reference. */
  #runNatively(first: number, rows: number, { cellsBy }: Report): { count: number; deferred?: Int32Array } {
    const { layout, store } = this.#workshop;
    const strips: NonNullable<Step['strip']>[] = [];
    for (let strip; strips.length < STEPS_PER_CALL && (strip = layout.steps[first + strips.length]?.strip);) {
      strip.bottom = rows - 1;
      strips.push(strip);
    }
    if (strips.length === 0) return { count: 1, deferred: this.#everyRow.subarray(0, rows) };
    const shortfall = store.engine.run(this.#packer.pack(strips), this.#timings);
    const count = shortfall ? shortfall.strip + 1 : strips.length;
    for (let i = 0; i < count; i++) cellsBy[this.#timings[TIMING_FIELDS * i] === Lane.Cpu ? 'cpu' : 'cuda'] += rows;
    return { count, deferred: shortfall?.rows };
  }
}
