/** Scores candidates through the sheet's own formulas, many to a batch, as a data table does. */
import type { Facts } from '../../api/jobs.ts';
import type { Work } from '../../platform/work.ts';
import type { Place } from '../../workbook/formula/scanner.ts';
import { keyOf } from '../../workbook/recalc/on-demand.ts';
import type { Scenarios } from '../../workbook/scenarios/scenarios.ts';
import { Boxes } from '../../workbook/values/boxes.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import { numberIn } from '../resolve.ts';
import { NO_NUMBER, excessOf, toleranceAt, type Operand, type Point, type Task } from '../task.ts';
import { isBetter, type Scored } from './scoring.ts';

/** A batch grows while it takes less than this, so that a slow sheet still reports each improvement soon. */
const BATCH_MS = 50;
const FIRST_BATCH = 8;
const MAX_BATCH_VALUES = 2 ** 22;
/** Roughly how many cells native code evaluates in the time of one by the reference, and of a scenario by itself. */
const COST = { reference: 3000, alone: 30_000 };
/** A continuous variable would spend all the tolerance on a better objective, and leave its constraints just off. */
const CONTINUOUS_STRICTNESS = 0.01;

export class Judge implements Disposable {
  best: Scored | undefined;
  /** How many it has scored. */
  candidates = 0;
  readonly #workbook: Workbook;
  readonly #task: Task;
  readonly #scenarios: Scenarios;
  /** The place of each cell among the outputs. */
  readonly #outputs = new Map<number, number>();
  readonly #strictness: number;
  readonly #cellsBy = { cuda: 0, cpu: 0, reference: 0 };
  #batch = FIRST_BATCH;
  #inputs = new Float64Array();
  #alone = 0;
  #slowness: string | undefined;

  /** It takes the workbook over. */
  constructor(workbook: Workbook, task: Task) {
    const { variables, objective, rows } = task;
    const outputs: Place[] = [];
    for (const operand of [objective?.place ?? 0, ...rows.flatMap(({ left, right }) => [left, right])]) {
      if (typeof operand !== 'number' && !this.#outputs.has(keyOf(operand)))
        this.#outputs.set(keyOf(operand), outputs.push(operand) - 1);
    }
    this.#workbook = workbook;
    this.#task = task;
    this.#strictness = variables.every(({ isInteger, lower, upper }) => isInteger || lower === upper)
      ? 1
      : CONTINUOUS_STRICTNESS;
    this.#scenarios = workbook.recalculator.prepareScenarios({ inputs: variables.map(({ place }) => place), outputs });
  }

  /** Of one candidate, in cells of native code. It is counted and not timed, so that a seed gives one search. */
  get cost(): number {
    const { cuda, cpu, reference } = this.#cellsBy;
    return (cuda + cpu + COST.reference * reference + COST.alone * this.#alone) / this.candidates;
  }

  counters(): Facts {
    return {
      candidates: this.candidates,
      ...(this.#cellsBy.cuda > 0 && { cellsOnGpu: this.#cellsBy.cuda }),
      ...(this.#slowness !== undefined && { slowedBy: this.#slowness }),
    };
  }

  *score(points: readonly Point[], wantsDifferences: (index: number) => boolean = () => false): Work<Scored[]> {
    const largest = Math.ceil(MAX_BATCH_VALUES / (this.#task.variables.length + this.#outputs.size));
    const scored: Scored[] = [];
    while (scored.length < points.length) {
      const first = scored.length;
      const batch = points.slice(first, first + Math.min(this.#batch, largest));
      const began = performance.now();
      const outputs = yield* this.#evaluate(batch);
      if (batch.length === this.#batch && performance.now() - began < BATCH_MS) this.#batch *= 2;
      for (const candidate of this.#rank(batch, outputs, (index) => wantsDifferences(first + index))) {
        if (!this.best || isBetter(candidate, this.best)) this.best = candidate;
        scored.push(candidate);
      }
    }
    return scored;
  }

  [Symbol.dispose](): void {
    this.#scenarios[Symbol.dispose]();
    this.#workbook[Symbol.dispose]();
  }

  *#evaluate(points: readonly Point[]): Work<Float64Array> {
    const { texts } = this.#workbook.values;
    const [count, width] = [points.length, this.#task.variables.length];
    if (this.#inputs.length < count * width) this.#inputs = new Float64Array(count * width);
    const inputs = this.#inputs.subarray(0, count * width);
    for (let index = 0; index < count; index++) {
      const point = points[index]!;
      for (let variable = 0; variable < width; variable++) inputs[variable * count + index] = point[variable]!;
    }
    const outputs = new Boxes(texts, count * this.#outputs.size);
    const steps = this.#scenarios.evaluate({ count, inputs: new Boxes(texts, inputs), outputs });
    let step;
    while (!(step = steps.next()).done) yield;

    const { cellsBy, alone, reason } = step.value;
    for (const evaluator of ['cuda', 'cpu', 'reference'] as const) this.#cellsBy[evaluator] += cellsBy[evaluator];
    this.candidates += count;
    this.#alone += alone;
    this.#slowness ??= reason;
    const numbers = outputs.doubles.slice();
    for (let i = 0; i < numbers.length; i++) if (Number.isNaN(numbers[i])) numbers[i] = numberIn(outputs.get(i));
    return numbers;
  }

  #rank(points: readonly Point[], outputs: Float64Array, wantsDifferences: (index: number) => boolean): Scored[] {
    const { objective, rows } = this.#task;
    const count = points.length;
    const valuesOf = (operand: Operand): Float64Array => {
      if (typeof operand === 'number') return new Float64Array(count).fill(operand);
      const first = count * this.#outputs.get(keyOf(operand))!;
      return outputs.subarray(first, first + count);
    };
    const results = valuesOf(objective?.place ?? 0);
    const scored = points.map((point, index) => {
      const cost = objective?.sense === 'max' ? -results[index]! : results[index]!;
      const differences = wantsDifferences(index) ? new Float64Array(rows.length) : undefined;
      const isNumber = !Number.isNaN(cost);
      return { point, cost: isNumber ? cost : Infinity, shortfall: isNumber ? 0 : NO_NUMBER, differences };
    });
    rows.forEach(({ left, relation, right }, row) => {
      const [lefts, rights] = [valuesOf(left), valuesOf(right)];
      for (let index = 0; index < count; index++) {
        const candidate = scored[index]!;
        const difference = lefts[index]! - rights[index]!;
        const excess = excessOf(relation, difference);
        // A point that is measured has not been projected, so it gets no tolerance to gain by.
        const tolerance = candidate.differences ? 0 : this.#strictness * toleranceAt(rights[index]!);
        if (!(excess <= tolerance)) candidate.shortfall += Math.min(excess || NO_NUMBER, NO_NUMBER);
        if (candidate.differences) candidate.differences[row] = difference;
      }
    });
    return scored;
  }
}
