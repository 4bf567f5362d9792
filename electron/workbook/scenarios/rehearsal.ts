/**
 * One scenario at a time: the inputs are put into a copy of the cone, which is recalculated as any workbook is. So it
 * is right for every formula, and it is what the batch must match.
 */
import { contains } from '../../api/grid.ts';
import { reach } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { Steps } from '../recalc/cell-runner.ts';
import { Recalculator } from '../recalc/recalculator.ts';
import type { Cone } from './cone.ts';
import { CopiedStore } from './copied-store.ts';
import { regionAt, type Origin, type Question, type Report, type Trials } from './question.ts';

class Copy implements Disposable {
  readonly coneSize: number;
  readonly store: CopiedStore;
  readonly model: Model;
  readonly recalculator: Recalculator;
  /** The groups that find what they read only as they run. */
  readonly finders: readonly Group[];

  constructor({ model, store }: Origin, cone: Cone) {
    const graph = cone.graph();
    this.coneSize = cone.size;
    this.store = new CopiedStore(store);
    this.model = model.excerpt(graph, this.store);
    this.recalculator = new Recalculator(this.model, this.store, 'auto', () => model.book.now);
    this.finders = graph.groups.filter(({ calculation }) => calculation.findsPrecedents || calculation.whatIf);
    for (const { sheet, area, calculation } of graph.groups) {
      this.store.copy(sheet, area.left, area.right);
      for (const reference of calculation.references.filter((each) => each !== null)) {
        const { left, right } = reach(reference, area);
        this.store.copy(reference.sheet, left, right);
      }
    }
  }

  [Symbol.dispose](): void {
    this.recalculator[Symbol.dispose]();
    this.store.engine.close();
  }
}

export class Rehearsal implements Disposable {
  readonly #origin: Origin;
  readonly #question: Question;
  readonly #cone: Cone;
  #copy: Copy | undefined;

  constructor(origin: Origin, question: Question, cone: Cone) {
    this.#origin = origin;
    this.#question = question;
    this.#cone = cone;
  }

  /** A scenario that reads beyond the cone makes that grow, and is evaluated again. */
  *evaluate(trials: Required<Trials>, scenario: number, { cellsBy }: Report): Steps {
    let copy = this.#copy;
    do {
      if (copy?.coneSize !== this.#cone.size) {
        copy?.[Symbol.dispose]();
        copy = this.#copy = new Copy(this.#origin, this.#cone);
      }
      this.#enter(copy, trials, scenario);
      const done = (yield* copy.recalculator.run()).cellsBy;
      cellsBy.cpu += done.cpu;
      cellsBy.reference += done.reference;
      for (const group of copy.finders) for (const read of copy.model.graph.observedBy(group)) this.#cone.include(read);
      for (const spill of copy.model.spills.placed) if (this.#isNew(spill)) this.#cone.include(spill);
    } while (copy.coneSize !== this.#cone.size);

    for (const [index, { sheet, row, column }] of this.#question.outputs.entries())
      trials.outputs.set(index * trials.count + scenario, copy.store.get(sheet, row, column));
  }

  [Symbol.dispose](): void {
    this.#copy?.[Symbol.dispose]();
  }

  /** An array that has grown may meet another. */
  #isNew({ sheet, area }: Region): boolean {
    const known = this.#origin.model.spills.covering(sheet, area.top, area.left);
    return !known || !contains(known, area);
  }

  #enter({ store, model }: Copy, { count, inputs, seedOf }: Required<Trials>, scenario: number): void {
    for (const [index, input] of this.#question.inputs.entries()) {
      const value = inputs.get(index * count + scenario);
      if (store.get(input.sheet, input.row, input.column) === value) continue;
      store.set(input.sheet, input.row, input.column, value);
      model.changed.push(regionAt(input));
    }
    if (!this.#question.redraws) return;
    model.book.imagine(this.#origin.model.book, seedOf(scenario));
    model.disturbVolatile();
  }
}
