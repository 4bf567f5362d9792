/** Orders the dirty groups into tasks. */
import { cellCount } from '../../api/grid.ts';
import type { Web } from '../model/web.ts';
import { stronglyConnected } from './components.ts';
import type { Dirty, DirtyGroup } from './propagation.ts';
import { planSweep, type Sweep } from './sweep.ts';

export type Task = { readonly members: readonly DirtyGroup[] } &
  /** Everything that it reads is current, so its cells can run in any order. */
  (
    | { readonly kind: 'independent' }
    | ({ readonly kind: 'sweep' } & Sweep)
    /** No order is known beforehand: each cell evaluates those that it finds it needs. Only this can meet a cycle. */
    | { readonly kind: 'onDemand' }
    /** It has no members. The knot is a web and all that both reads it and is read by it, which must be nothing. */
    | { readonly kind: 'web'; readonly web: Web; readonly knot: readonly Dirty[] }
  );

export const nodesOf = (task: Task): readonly Dirty[] => (task.kind === 'web' ? task.knot : task.members);

/** Groups smaller than this on average are not worth planning a sweep for. */
const FEWEST_SWEPT_CELLS = 4;

export const dirtyCells = (members: readonly DirtyGroup[]): number =>
  members.reduce((total, { areas }) => areas.reduce((sum, area) => sum + cellCount(area), total), 0);

export const findsPrecedents = (node: Dirty): boolean => 'group' in node && node.group.calculation.findsPrecedents;

function taskFor(members: Dirty[]): Task {
  if (!members.every((node) => 'group' in node)) {
    return { kind: 'web', members: [], web: members.find((node) => 'web' in node)!.web, knot: members };
  }
  if (members.some(findsPrecedents)) return { kind: 'onDemand', members };
  if (members.length === 1 && !members[0]!.readers.includes(members[0]!)) return { kind: 'independent', members };
  const sweep =
    !members.some((node) => node.spills) &&
    dirtyCells(members) >= FEWEST_SWEPT_CELLS * members.length &&
    planSweep(members);
  return sweep ? { kind: 'sweep', ...sweep } : { kind: 'onDemand', members };
}

/** Formulas that find their own precedents go as late as they can, so that those have mostly run the fast way. */
export function orderTasks(dirty: readonly Dirty[]): Task[] {
  const tasks = stronglyConnected(dirty, (node) => node.readers).map(taskFor);
  if (!dirty.some(findsPrecedents)) return tasks;

  const lateness = new Map<Dirty, number>();
  const ranked = tasks.map((task) => {
    const inherited = nodesOf(task).reduce((latest, node) => Math.max(latest, lateness.get(node) ?? 0), 0);
    const rank = inherited + (task.members.some(findsPrecedents) ? 1 : 0);
    for (const { readers } of nodesOf(task)) {
      for (const reader of readers) lateness.set(reader, Math.max(rank, lateness.get(reader) ?? 0));
    }
    return { task, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ task }) => task);
}
