/** Brings the values up to date with the model. */
import { cellCount } from '../../api/grid.ts';
import type { RecalculationReport } from '../../api/workbook.ts';
import type { Region } from '../model/area-index.ts';
import type { Model } from '../model/model.ts';
import type { ValueStore } from '../values/value-store.ts';
import { CellRunner, type Steps } from './cell-runner.ts';
import type { Cycles } from './cycles.ts';
import { FastRunner, type FastPath, type Strip } from './fast-runner.ts';
import { OnDemand } from './on-demand.ts';
import { Planner, dirtyCells, type Task } from './plan.ts';
import type { DirtyGroup } from './propagation.ts';
import { linesOf, type Sweep } from './sweep.ts';
import { TextTeacher } from './text-teacher.ts';

/** An array that changes size takes another round. Only arrays that displace each other for ever take this many. */
const MAX_ROUNDS = 1000;

export class Recalculator implements Disposable {
  readonly #model: Model;
  readonly #store: ValueStore;
  readonly #planner: Planner;
  readonly #cells: CellRunner;
  readonly #teacher: TextTeacher;
  readonly #fast: FastRunner;
  #planned = 0;

  constructor(model: Model, store: ValueStore, fastPath: FastPath) {
    this.#model = model;
    this.#store = store;
    this.#planner = new Planner(model);
    this.#cells = new CellRunner(store, model);
    this.#teacher = new TextTeacher(model, store, this.#cells);
    this.#fast = new FastRunner(store, this.#cells, this.#teacher, fastPath);
  }

  [Symbol.dispose](): void {
    this.#teacher[Symbol.dispose]();
  }

  get cycles(): Cycles {
    return this.#cells.cycles;
  }

  /** Of the running recalculation, from 0 to 1. */
  get progress(): number {
    return Math.min((this.#cells.count + this.#fast.cpuCells + this.#fast.gpuCells) / Math.max(this.#planned, 1), 1);
  }

  /** If it is abandoned at a pause, the next one makes up for it. */
  *run(): Generator<undefined, RecalculationReport> {
    const started = performance.now();
    const { changed, spills } = this.#model;
    spills.epoch++;
    this.#planned = this.#cells.count = 0;
    this.#fast.reset();
    for (let round = 0; changed.length > 0; round++) {
      this.#cells.refusesArrays = round >= MAX_ROUNDS;
      const causes = changed.length;
      yield* this.#round(changed.slice());
      changed.splice(0, causes);
    }
    this.#store.engine.trim();
    this.#teacher.collectIfDue();
    const cellsBy = { cuda: this.#fast.gpuCells, cpu: this.#fast.cpuCells, reference: this.#cells.count };
    const cells = cellsBy.cuda + cellsBy.cpu + cellsBy.reference;
    return { cells, milliseconds: performance.now() - started, backend: cellsBy.cuda > 0 ? 'cuda' : 'cpu', cellsBy };
  }

  *#round(changed: readonly Region[]): Steps {
    const { dirty, tasks, cells } = this.#planner.plan(changed);
    this.#planned += cells;
    for (const region of changed) this.cycles.forget(region);
    for (const { group, areas } of dirty) for (const area of areas) this.cycles.forget({ sheet: group.sheet, area });

    let onDemand: OnDemand | undefined;
    for (const [index, task] of tasks.entries()) {
      const isTangled = (node: DirtyGroup): boolean =>
        onDemand !== undefined && (node.spills || onDemand.touched.has(node.group));
      if (task.kind === 'onDemand' || task.members.some(isTangled)) {
        yield* this.#fast.flush();
        onDemand ??= new OnDemand(
          tasks.slice(index).flatMap(({ members }) => members),
          this.#cells,
          this.#model.spills,
        );
        for (const node of task.members) yield* onDemand.run(node);
      } else {
        yield* this.#runInOrder(task);
        for (const node of task.members) onDemand?.markDone(node);
      }
    }
    yield* this.#fast.flush();
    if (onDemand) this.#keepObserved(dirty, onDemand);
  }

  *#runInOrder(task: Exclude<Task, { kind: 'onDemand' }>): Steps {
    if (task.kind === 'sweep') {
      yield* this.#sweep(task);
      return;
    }
    for (const { group, areas, spills } of task.members) {
      // Only the reference can take back an array that it spilled.
      if (spills) yield* this.#fast.flush();
      for (const area of areas) yield* spills ? this.#cells.runArea(group, area) : this.#fast.run(group, area);
    }
  }

  /** Takes the lines in bands, within each of which the same groups take part. */
  *#sweep({ axis, backward, members }: Sweep): Steps {
    const parts = members.flatMap(({ group, areas }) =>
      areas.toSorted((a, b) => a.left - b.left).map((area) => ({ group, area, lines: linesOf(area, axis) })),
    );
    const cuts = [...new Set(parts.flatMap(({ lines }) => [lines[0], lines[1] + 1]))].sort((a, b) => a - b);
    const bands = cuts.slice(1).map((end, i) => [cuts[i]!, end - 1] as const);
    for (const [first, last] of backward ? bands.reverse() : bands) {
      const active = parts.filter(({ lines }) => lines[0] <= first && last <= lines[1]);
      if (active.length === 0) continue;
      if (axis === 'rows') {
        const strips = active.flatMap(({ group, area }) =>
          Array.from({ length: area.right - area.left + 1 }, (_, i): Strip => ({
            group,
            area: { top: first, left: area.left + i, bottom: last, right: area.left + i },
          })),
        );
        yield* this.#fast.sweep(strips, backward);
        continue;
      }
      for (let step = 0; step <= last - first; step++) {
        const column = backward ? last - step : first + step;
        for (const { group, area } of active) yield* this.#fast.run(group, { ...area, left: column, right: column });
      }
    }
  }

  #keepObserved(dirty: readonly DirtyGroup[], { observed }: OnDemand): void {
    const { graph } = this.#model;
    for (const node of dirty) {
      if (!node.group.calculation.findsPrecedents) continue;
      const seen = [...(observed.get(node.group) ?? [])].map(([sheet, area]) => ({ sheet, area }));
      // The group's other cells still read what they read before.
      const isWhole = dirtyCells([node]) === cellCount(node.group.area);
      graph.setObserved(node.group, isWhole ? seen : [...seen, ...graph.observedBy(node.group)]);
    }
  }
}
