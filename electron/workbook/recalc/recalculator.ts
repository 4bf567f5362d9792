/** Brings the values up to date with the model. */
import { cellCount, hull } from '../../api/grid.ts';
import type { RecalculationReport } from '../../api/workbook.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { Cells } from '../reference/scope.ts';
import type { Origin, Question } from '../scenarios/question.ts';
import { Scenarios } from '../scenarios/scenarios.ts';
import type { ValueStore } from '../values/value-store.ts';
import { CellRunner, type Steps } from './cell-runner.ts';
import type { Cycles } from './cycles.ts';
import { FastRunner, type FastPath } from './fast-runner.ts';
import { IterationRunner } from './iteration-runner.ts';
import { OnDemand } from './on-demand.ts';
import { dirtyCells, findsPrecedents, type Task } from './plan.ts';
import { Planner } from './planner.ts';
import type { DirtyGroup } from './propagation.ts';
import { SweepRunner } from './sweep-runner.ts';
import { TableRunner } from './table-runner.ts';
import { TextTeacher } from './text-teacher.ts';
import type { Trace } from './trace.ts';
import { Weaver } from './weaver.ts';
import { runWeb } from './web-runner.ts';

/** An array that changes size takes another round. Only arrays that displace each other for ever take this many. */
const MAX_ROUNDS = 1000;
/** A cycle can hide behind the error of another, until that one is settled. */
const MAX_ITERATED_ROUNDS = 16;

export class Recalculator implements Disposable {
  readonly planner: Planner;
  readonly #model: Model;
  readonly #store: ValueStore;
  readonly #cells: CellRunner;
  readonly #teacher: TextTeacher;
  readonly #fast: FastRunner;
  readonly #sweeps: SweepRunner;
  readonly #iterations: IterationRunner;
  readonly #tables: TableRunner;
  readonly #origin: Origin;
  readonly #clock: () => Date;
  #planned = 0;

  constructor(model: Model, store: ValueStore, fastPath: FastPath, clock = () => new Date()) {
    this.#clock = clock;
    this.#model = model;
    this.#store = store;
    this.planner = new Planner(model, new Weaver(model.graph, store, fastPath));
    this.#cells = new CellRunner(store, model);
    this.#teacher = new TextTeacher(model, store, this.#cells);
    this.#fast = new FastRunner(store, this.#cells, this.#teacher, fastPath);
    this.#sweeps = new SweepRunner(store, this.#cells, this.#fast, fastPath);
    this.#iterations = new IterationRunner(model, store, this.#cells);
    this.#origin = { model, store, runner: this.#cells };
    this.#tables = new TableRunner(this.#origin);
  }

  [Symbol.dispose](): void {
    this.#teacher[Symbol.dispose]();
    this.#tables[Symbol.dispose]();
  }

  /** The values must be current. Dispose of the scenarios before the workbook. */
  prepareScenarios(question: Question): Scenarios {
    if (this.#model.changed.length > 0)
      throw new Error('The workbook must be recalculated before scenarios are prepared');
    return new Scenarios(this.#origin, question);
  }

  /** For evaluating a formula that stands in no cell. The values must be current. */
  get cells(): Cells {
    return this.#cells.cells;
  }

  get cycles(): Cycles {
    return this.#cells.cycles;
  }

  get trace(): Trace {
    return this.#cells.trace;
  }

  /** Of the running recalculation, from 0 to 1. */
  get progress(): number {
    const { cpu, cuda } = this.trace.nativeCells;
    return Math.min((this.#cells.count + cpu + cuda + this.#tables.underway) / Math.max(this.#planned, 1), 1);
  }

  /** If it is abandoned at a pause, the next one makes up for it. */
  *run(): Generator<undefined, RecalculationReport> {
    const { trace } = this;
    trace.begin();
    const { changed, spills, graph, book } = this.#model;
    if (graph.volatile.size > 0) book.now = this.#clock();
    spills.epoch++;
    this.#planned = this.#cells.count = 0;
    this.#fast.reset();
    this.#tables.begin();
    for (let round = 0, handled = 0; handled < changed.length; round++) {
      this.#cells.refusesArrays = round >= MAX_ROUNDS;
      const causes = changed.slice(handled);
      handled = changed.length;
      yield* this.#round(causes);
      if (this.#model.iteration) yield* this.#iterateCycles();
      if (handled < changed.length || !this.#tables.hasPending) continue;
      changed.push(yield* this.#tables.runNext());
      round = 0;
    }
    changed.length = 0;
    this.#tables.reportCycles();
    this.#store.engine.trim();
    this.#teacher.collectIfDue();
    trace.ended = performance.now();
    const cellsBy = { cuda: trace.nativeCells.cuda, cpu: trace.nativeCells.cpu, reference: this.#cells.count };
    const cells = cellsBy.cuda + cellsBy.cpu + cellsBy.reference;
    return { cells, milliseconds: trace.ended - trace.started, backend: cellsBy.cuda > 0 ? 'cuda' : 'cpu', cellsBy };
  }

  /** Recalculates from the cycles that were found, and iterates the tasks that hold them. */
  *#iterateCycles(): Steps {
    for (let round = 0; round < MAX_ITERATED_ROUNDS && !this.cycles.isEmpty; round++) {
      const { regions } = this.cycles;
      yield* this.#round(
        regions,
        new Set(regions.flatMap(({ sheet, area }) => this.#model.graph.groupsIn(sheet, area))),
      );
    }
  }

  *#round(changed: readonly Region[], cyclic?: ReadonlySet<Group>): Steps {
    const planned = this.planner.plan(changed);
    for (const region of changed) this.cycles.forget(region);
    for (const task of planned) this.#expect(task);
    const tasks = this.#tables.setAside(planned, changed);

    let onDemand: OnDemand | undefined;
    const isTangled = (node: DirtyGroup): boolean =>
      onDemand !== undefined && (node.spills || onDemand.touched.has(node.group));
    const isIterated = ({ members }: Task): boolean =>
      cyclic !== undefined && members.some(({ group }) => cyclic.has(group));
    for (let index = 0; index < tasks.length; index++) {
      const task = tasks[index]!;
      if (isIterated(task)) {
        yield* this.#fast.flush();
        const { group, areas } = task.members[0]!;
        const work = this.#iterations.run(task.members, this.#model.iteration!);
        yield* this.#cells.traced({ sheet: group.sheet, area: areas.reduce(hull), group }, 'iterated', work);
        for (const node of task.members) onDemand?.markDone(node);
      } else if (task.kind === 'onDemand' || task.members.some(isTangled)) {
        yield* this.#fast.flush();
        onDemand ??= new OnDemand(
          tasks.slice(index).flatMap(({ members }) => members),
          this.#cells,
          this.#model.spills,
        );
        for (const node of task.members) {
          const place = { sheet: node.group.sheet, area: node.areas.reduce(hull), group: node.group };
          yield* this.#cells.traced(place, findsPrecedents(node) ? 'findsPrecedents' : 'unordered', onDemand.run(node));
        }
      } else {
        if (!this.#tryToQueue(task)) yield* this.#runInOrder(task);
        for (const node of task.members) onDemand?.markDone(node);
      }
    }
    yield* this.#fast.flush();
    if (onDemand)
      this.#keepObserved(
        tasks.flatMap((task) => (isIterated(task) ? [] : task.members)),
        onDemand,
      );
  }

  /** Counts the task's cells, and forgets the cycles that ran through them. */
  #expect(task: Task): void {
    const web = task.kind === 'web' ? task.web : undefined;
    this.#planned += web?.cells ?? dirtyCells(task.members);
    if (this.cycles.isEmpty) return;
    for (const run of web?.runs ?? []) this.cycles.forget(run);
    for (const { group, areas } of task.members)
      for (const area of areas) this.cycles.forget({ sheet: group.sheet, area });
  }

  #tryToQueue({ kind, members }: Task): boolean {
    const node = members[0];
    return (
      kind === 'independent' &&
      node?.areas.length === 1 &&
      !node.spills &&
      this.#fast.tryToQueue(node.group, node.areas[0]!)
    );
  }

  *#runInOrder(task: Exclude<Task, { kind: 'onDemand' }>): Steps {
    if (task.kind === 'sweep') {
      yield* this.#sweeps.run(task);
      return;
    }
    if (task.kind === 'web') {
      yield* this.#fast.flush();
      yield* runWeb(task.web, this.#store, this.#cells, this.#teacher);
    }
    for (const { group, areas, spills } of task.members) {
      // Only the reference can take back an array that it spilled.
      if (spills) yield* this.#fast.flush();
      for (const area of areas)
        yield* spills ? this.#cells.runArea(group, area, 'spills') : this.#fast.run(group, area);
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
