/** Finds what a change makes dirty, and the order in which to recalculate it. */
import { sameArea } from '../../api/grid.ts';
import type { Region } from '../model/area-index.ts';
import type { Model } from '../model/model.ts';
import { orderTasks, type Task } from './plan.ts';
import { propagate } from './propagation.ts';
import type { Weaver } from './weaver.ts';

export class Planner {
  readonly #model: Model;
  readonly #weaver: Weaver;
  /** People try one value after another in the same input, and each needs the same plan. */
  #last: { changed: Region; revision: number; tasks: readonly Task[] } | undefined;

  constructor(model: Model, weaver: Weaver) {
    this.#model = model;
    this.#weaver = weaver;
  }

  plan(changed: readonly Region[]): readonly Task[] {
    const { graph, spills } = this.#model;
    const only = changed.length === 1 && spills.isEmpty ? changed[0] : undefined;
    const last = this.#last;
    const isSame = only && last?.changed.sheet === only.sheet && sameArea(last.changed.area, only.area);
    if (isSame && last.revision === graph.revision) return last.tasks;

    this.#weaver.weaveNewGroups();
    let tasks = this.#soundTasks(changed);
    if (this.#weaver.weave(tasks)) tasks = this.#soundTasks(changed);
    this.#last = only && { changed: only, revision: graph.revision, tasks };
    return tasks;
  }

  /** Each mending leaves fewer webs, fewer groups outside them, or fewer that are frayed. */
  #soundTasks(changed: readonly Region[]): Task[] {
    for (;;) {
      const tasks = orderTasks(propagate(this.#model, changed, this.#weaver.mostTakenSingly));
      if (!this.#weaver.mend(tasks)) return tasks;
    }
  }
}
