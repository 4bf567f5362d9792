/**
 * Recalculates data tables. Their scenarios read the workbook's values, so they wait until all else is current, and
 * what reads their results then takes another round.
 */
import { cellArea, cellCount, contains, hull, overlaps, sameArea, type Area } from '../../api/grid.ts';
import { counted } from '../../platform/file-faults.ts';
import { reach, type Reference } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Origin, Report } from '../scenarios/question.ts';
import { Scenarios, objectionToInputs } from '../scenarios/scenarios.ts';
import { blocksOf, type WhatIfBlock } from '../scenarios/what-if-block.ts';
import { CIRC, VALUE } from '../values/scalar.ts';
import type { Steps } from './cell-runner.ts';
import type { Task } from './plan.ts';
import { follow, type DirtyGroup } from './propagation.ts';

/** Only tables that keep moving each other's precedents are dirtied this often in one recalculation. */
const MOST_RUNS = 100;

const isTable = ({ group }: DirtyGroup): boolean => group.calculation.whatIf !== undefined;

const regionsOf = (references: readonly Reference[], own: Area): Region[] =>
  references.map((reference) => ({ sheet: reference.sheet, area: reach(reference, own) }));

const meet = (some: readonly Region[], others: readonly Region[]): boolean =>
  some.some((one) => others.some((other) => one.sheet === other.sheet && overlaps(one.area, other.area)));

function describe({ alone, reason }: Report, count: number): string {
  const scenarios = `${counted(count)} ${count === 1 ? 'scenario' : 'scenarios'}`;
  const how =
    alone === count
      ? 'one at a time'
      : alone > 0
        ? `as one batch, and ${counted(alone)} again one at a time`
        : 'as one batch';
  return `${scenarios} ran ${how}.${reason ? ` ${reason}` : ''}`;
}

export class TableRunner implements Disposable {
  /** How many cells' worth of the running table is done. */
  underway = 0;
  readonly #origin: Origin;
  /** In the order of the plans that they came from. */
  readonly #pending = new Map<Group, Area>();
  readonly #runs = new Map<Group, number>();
  readonly #circular = new Set<Group>();
  /** The table whose readers are being recalculated. */
  #latest: Group | undefined;
  /** An abandoned recalculation leaves them here. */
  #scenarios: Scenarios | undefined;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  begin(): void {
    if (this.#runs.size + this.#pending.size === 0) return;
    for (const record of [this.#pending, this.#runs, this.#circular]) record.clear();
    this.#latest = undefined;
    this[Symbol.dispose]();
  }

  /** Returns the plan without the tables. */
  setAside(tasks: readonly Task[], causes: readonly Region[]): readonly Task[] {
    if (this.#origin.model.graph.whatIfs.size === 0) return tasks;
    const latest = this.#latest;
    this.#latest = undefined;
    return tasks.flatMap((task) => {
      if (!task.members.some(isTable)) return task;
      for (const { group, areas } of task.members.filter(isTable)) {
        if (group === latest || this.#circular.has(group) || this.#isSpared(group, causes)) continue;
        this.#pending.set(group, areas.reduce(hull, this.#pending.get(group) ?? areas[0]!));
      }
      const members = task.members.filter((node) => !isTable(node));
      return members.length > 0 ? { ...task, members } : [];
    });
  }

  /** Evaluates the first table that waits, and returns its cells that were written. */
  *runNext(): Generator<undefined, Region> {
    const { model, store } = this.#origin;
    const [group, dirty] = this.#pending.entries().next().value!;
    const area = this.#failed(group) ? group.area : dirty;
    const found = new Set(sameArea(area, group.area) ? [] : model.graph.observedBy(group));
    this.#runs.set(group, (this.#runs.get(group) ?? 0) + 1);
    this.#pending.delete(group);
    for (const block of blocksOf(group, area)) yield* this.#evaluate(group, block, found);
    model.graph.setFound(group, [...found]);
    this.#latest = group;
    if (this.#runs.get(group)! < MOST_RUNS && !this.#readsItself(group)) return { sheet: group.sheet, area };
    this.#circular.add(group);
    store.fill(group.sheet, group.area, CIRC);
    return group;
  }

  /** Call when no table waits. Iterative calculation does not settle a table, so it must not be told of these. */
  reportCycles(): void {
    if (this.#circular.size === 0 || this.#origin.model.iteration) return;
    const { cycles } = this.#origin.runner;
    for (const { sheet, area } of this.#circular) {
      cycles.forget({ sheet, area: cellArea(area.top, area.left) });
      cycles.add([{ sheet, row: area.top, column: area.left }]);
    }
  }

  [Symbol.dispose](): void {
    this.#scenarios?.[Symbol.dispose]();
    this.#scenarios = undefined;
    this.underway = 0;
  }

  *#evaluate(group: Group, block: WhatIfBlock, found: Set<Region>): Steps {
    const { store, runner } = this.#origin;
    const { area, question } = block;
    const [started, cells] = [performance.now(), cellCount(area)];
    let note = objectionToInputs(this.#origin, question.inputs);
    let evaluator: 'gpu' | 'cpu' | 'reference' = 'reference';
    if (note === undefined) {
      const trials = block.readTrials(store);
      const steps = (this.#scenarios = new Scenarios(this.#origin, question)).evaluate(trials);
      let step;
      while (!(step = steps.next()).done) {
        this.underway = step.value * cells;
        yield;
      }
      block.write(store, trials);
      for (const region of this.#scenarios.found) found.add(region);
      this[Symbol.dispose]();
      const { cuda, cpu } = step.value.cellsBy;
      evaluator = cuda > 0 ? 'gpu' : cpu > 0 ? 'cpu' : 'reference';
      note = describe(step.value, trials.count);
    } else {
      store.fill(group.sheet, area, VALUE);
    }
    if (evaluator === 'reference') runner.count += cells;
    runner.trace.add({ sheet: group.sheet, area, group, cells, evaluator, note, started, ended: performance.now() });
  }

  #failed({ sheet, area }: Group): boolean {
    return this.#origin.store.get(sheet, area.top, area.left) === CIRC;
  }

  #readsItself(group: Group): boolean {
    const { model } = this.#origin;
    const { formula, trials } = group.calculation.whatIf!;
    const read = [...regionsOf([formula, ...trials], group.area), ...model.graph.observedBy(group)];
    return meet(read, follow(model, [group]));
  }

  /** What the input cells hold has no say in the results, unless the trial values depend on it. */
  #isSpared(group: Group, causes: readonly Region[]): boolean {
    const { model } = this.#origin;
    const { inputs, trials } = group.calculation.whatIf!;
    const cells = regionsOf(inputs, group.area);
    if (cells.some(({ area }) => cellCount(area) > 1)) return false;
    const isInput = ({ sheet, area }: Region): boolean =>
      cells.some((cell) => cell.sheet === sheet && contains(cell.area, area));
    const isComputed = ({ sheet, area }: Region): boolean =>
      model.graph.hasGroupIn(sheet, area) || model.spills.claimsAnyOf(sheet, area);
    const [edited, others] = [causes.filter(isInput), causes.filter((cause) => !isInput(cause))];
    if (edited.length === 0 || edited.some(isComputed) || this.#failed(group)) return false;
    const values = regionsOf(trials, group.area);
    return (
      !meet([group], follow(model, others)) && !meet(values, values.some(isComputed) ? follow(model, edited) : edited)
    );
  }
}
