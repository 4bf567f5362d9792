/** Orders the dirty groups into tasks. */
import { cellCount, contains } from '../../api/grid.ts';
import type { Region } from '../model/area-index.ts';
import type { Model } from '../model/model.ts';
import { stronglyConnected } from './components.ts';
import { propagate, type DirtyGroup } from './propagation.ts';
import { planSweep, type Sweep } from './sweep.ts';

export type Task = { readonly members: readonly DirtyGroup[] } &
  /** Everything that it reads is current, so its cells can run in any order. */
  (
    | { readonly kind: 'independent' }
    | ({ readonly kind: 'sweep' } & Sweep)
    /** No order is known beforehand: each cell evaluates those that it finds it needs. Only this can meet a cycle. */
    | { readonly kind: 'onDemand' }
  );

/** Groups smaller than this on average are not worth planning a sweep for. */
const FEWEST_SWEPT_CELLS = 4;

export const dirtyCells = (members: readonly DirtyGroup[]): number =>
  members.reduce((total, { areas }) => areas.reduce((sum, area) => sum + cellCount(area), total), 0);

const findsPrecedents = ({ group }: DirtyGroup): boolean => group.calculation.findsPrecedents;

function taskFor(members: DirtyGroup[]): Task {
  if (members.some(findsPrecedents)) return { kind: 'onDemand', members };
  if (members.length === 1 && !members[0]!.readers.has(members[0]!)) return { kind: 'independent', members };
  const sweep =
    !members.some((node) => node.spills) &&
    dirtyCells(members) >= FEWEST_SWEPT_CELLS * members.length &&
    planSweep(members);
  return sweep ? { kind: 'sweep', ...sweep } : { kind: 'onDemand', members };
}

/** Formulas that find their own precedents go as late as they can, so that those have mostly run the fast way. */
function order(dirty: readonly DirtyGroup[]): Task[] {
  const tasks = stronglyConnected(dirty, (node) => node.readers).map(taskFor);
  if (!dirty.some(findsPrecedents)) return tasks;

  const lateness = new Map<DirtyGroup, number>();
  const ranked = tasks.map((task) => {
    const inherited = task.members.reduce((latest, node) => Math.max(latest, lateness.get(node) ?? 0), 0);
    const rank = inherited + (task.members.some(findsPrecedents) ? 1 : 0);
    for (const { readers } of task.members) {
      for (const reader of readers) lateness.set(reader, Math.max(rank, lateness.get(reader) ?? 0));
    }
    return { task, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ task }) => task);
}

export interface Plan {
  readonly dirty: readonly DirtyGroup[];
  readonly tasks: readonly Task[];
  readonly cells: number;
}

const sameRegion = (a: Region, b: Region): boolean =>
  a.sheet === b.sheet && contains(a.area, b.area) && contains(b.area, a.area);

export class Planner {
  readonly #model: Model;
  /** People try one value after another in the same input, and each needs the same plan. */
  #last: { changed: Region; revision: number; plan: Plan } | undefined;

  constructor(model: Model) {
    this.#model = model;
  }

  plan(changed: readonly Region[]): Plan {
    const { graph, spills } = this.#model;
    const only = changed.length === 1 && spills.isEmpty ? changed[0] : undefined;
    if (only && this.#last?.revision === graph.revision && sameRegion(this.#last.changed, only)) return this.#last.plan;
    const dirty = propagate(this.#model, changed);
    const plan = { dirty, tasks: order(dirty), cells: dirtyCells(dirty) };
    this.#last = only && { changed: only, revision: graph.revision, plan };
    return plan;
  }
}
