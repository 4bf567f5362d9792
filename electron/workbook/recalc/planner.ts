/** Finds what a change makes dirty, and the order in which to recalculate it. */
import { sameArea, width } from '../../api/grid.ts';
import type { Region } from '../model/area-index.ts';
import type { Model } from '../model/model.ts';
import { orderTasks, type Task } from './plan.ts';
import { propagate } from './propagation.ts';
import { Route } from './route.ts';
import type { Weaver } from './weaver.ts';

/** People try one value after another in the same input, or work their way down a column. */
interface Remembered {
  readonly changed: Region;
  readonly revision: number;
  readonly tasks: readonly Task[];
  /** Null if the column has none. */
  route?: Route | null;
}

export class Planner {
  readonly #model: Model;
  readonly #weaver: Weaver;
  #last: Remembered | undefined;

  constructor(model: Model, weaver: Weaver) {
    this.#model = model;
    this.#weaver = weaver;
  }

  plan(changed: readonly Region[]): readonly Task[] {
    const { graph, spills } = this.#model;
    const only = changed.length === 1 && spills.isEmpty ? changed[0] : undefined;
    const known = only && this.#recall(only);
    if (known) return known;

    this.#weaver.weaveNewGroups();
    let tasks = this.#soundTasks(changed);
    if (this.#weaver.weave(tasks)) tasks = this.#soundTasks(changed);
    this.#last = only && { changed: only, revision: graph.revision, tasks };
    return tasks;
  }

  #recall({ sheet, area }: Region): readonly Task[] | undefined {
    const { graph } = this.#model;
    const last = this.#last;
    if (last?.revision !== graph.revision || last.changed.sheet !== sheet) return undefined;
    if (sameArea(last.changed.area, area)) return last.tasks;
    const isSameColumn = width(area) === 1 && area.left === last.changed.area.left;
    if (!isSameColumn || graph.webs.length > 0 || graph.hasGroupIn(sheet, area)) return undefined;
    if (last.route === undefined) last.route = Route.from(graph, sheet, area.left) ?? null;
    return last.route?.plan(area);
  }

  /** Each mending leaves fewer webs, fewer groups outside them, or fewer that are frayed. */
  #soundTasks(changed: readonly Region[]): Task[] {
    for (;;) {
      const tasks = orderTasks(propagate(this.#model, changed, this.#weaver.mostTakenSingly));
      if (!this.#weaver.mend(tasks)) return tasks;
    }
  }
}
