/** Evaluates a workbook's formulas for many values of some input cells, and leaves its own values as they are. */
import { cellName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { keyOf } from '../recalc/on-demand.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import type { TextHolder } from '../values/text-pool.ts';
import { Batch } from './batch.ts';
import { Cone } from './cone.ts';
import { Unbatchable, type Origin, type Question, type Report, type Trials } from './question.ts';
import { Rehearsal } from './rehearsal.ts';

/** Why the cells cannot be the inputs of scenarios. */
export function objectionToInputs({ model }: Origin, inputs: Question['inputs']): string | undefined {
  const spilled = inputs.find(({ sheet, row, column }) => model.spills.covering(sheet, row, column));
  if (spilled) return `The input cell ${cellName(spilled.row, spilled.column)} is part of an array.`;
  return new Set(inputs.map(keyOf)).size < inputs.length ? 'A cell is named twice as an input.' : undefined;
}

/** Prepared once, it can be evaluated any number of times, until the workbook is edited. */
export class Scenarios implements TextHolder, Disposable {
  readonly #origin: Origin;
  readonly #question: Question;
  readonly #edition: number;
  readonly #cone: Cone;
  readonly #rehearsal: Rehearsal;
  readonly #batch: Batch | undefined;
  readonly #reason: string | undefined;
  #latest: Trials | undefined;

  constructor(origin: Origin, question: Question) {
    const objection = objectionToInputs(origin, question.inputs);
    if (objection) throw new Refusal(objection);
    this.#origin = origin;
    this.#question = question;
    this.#edition = origin.model.book.edition;
    this.#cone = new Cone(origin, question);
    this.#rehearsal = new Rehearsal(origin, question, this.#cone);
    try {
      this.#batch = question.oneAtATime ? undefined : new Batch(origin, question, this.#cone);
      this.#reason = this.#batch?.reason;
    } catch (error) {
      if (!(error instanceof Unbatchable)) throw error;
      this.#reason = error.message;
    }
    origin.store.texts.holders.add(this);
  }

  /** What the scenarios so far have read that the formulas' text does not show. */
  get found(): readonly Region[] {
    return this.#cone.found;
  }

  /** It may be abandoned at any pause. Texts among the outputs can be read until the next evaluation. */
  *evaluate({ count, inputs, outputs, seedOf = (scenario) => scenario }: Trials): Steps<Report> {
    const trials = { count, inputs, outputs, seedOf };
    this.#check(trials);
    this.#latest = trials;
    const report = { cellsBy: { cuda: 0, cpu: 0, reference: 0 }, alone: 0, reason: this.#reason };
    const batch = this.#batch;
    if (!batch) for (let i = 0; i < count; i++) yield* this.#rehearse(trials, i, report);
    for (let first = 0; batch && first < count; first += batch.capacity) {
      const rows = Math.min(batch.capacity, count - first);
      for (const fraction of batch.evaluate(trials, first, rows, report)) yield (first + fraction * rows) / count;
      for (const [row, reason] of batch.strays) {
        report.reason = reason;
        yield* this.#rehearse(trials, first + row, report, (first + rows) / count);
      }
    }
    return report;
  }

  markTexts(needed: Uint8Array): void {
    this.#latest?.inputs.markTexts(needed);
    this.#latest?.outputs.markTexts(needed);
  }

  forgetTexts(): void {
    // It caches nothing by the ids of texts.
  }

  [Symbol.dispose](): void {
    this.#origin.store.texts.holders.delete(this);
    this.#batch?.[Symbol.dispose]();
    this.#rehearsal[Symbol.dispose]();
  }

  *#rehearse(trials: Required<Trials>, scenario: number, report: Report, done = scenario / trials.count): Steps<void> {
    report.alone++;
    yield* this.#rehearsal.evaluate(trials, scenario, report).map(() => done);
    yield done;
  }

  #check({ count, inputs, outputs }: Trials): void {
    const question = this.#question;
    if (this.#origin.model.book.edition !== this.#edition)
      throw new Error('The workbook has been edited since the scenarios were prepared');
    if (inputs.length !== count * question.inputs.length || outputs.length !== count * question.outputs.length)
      throw new Error(`The values do not fit ${count} scenarios`);
    // Native code takes every NaN for a box, and knows no negative zero.
    const { doubles } = inputs;
    for (let i = 0; i < doubles.length; i++) {
      if (doubles[i] === 0) doubles[i] = 0;
      else if (!Number.isFinite(doubles[i])) inputs.get(i);
    }
  }
}
