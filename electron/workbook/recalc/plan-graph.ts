/** A recalculation's plan as a task graph. */
import { areaName } from '../../api/grid.ts';
import type { TaskGraph } from '../../scheduler/task-graph.ts';
import { nodesOf, type Task } from './plan.ts';
import type { Dirty } from './propagation.ts';

const nameOf = (node: Dirty): string => areaName(('web' in node ? node.web.bounds[0]! : node.group).area);

/** Values belong to the workbook and not to the task that makes them, so no edge retains. */
export function taskGraphOf(plan: readonly Task[]): TaskGraph {
  const tasks = plan.map(nodesOf);
  const places = new Map(tasks.flatMap((members, place) => members.map((node) => [node, place] as const)));
  return {
    tasks: tasks.map((members) => ({ name: nameOf(members[0]!), ring: 0 })),
    waits: tasks.flatMap((members, producer) => {
      const consumers = new Set(members.flatMap(({ readers }) => readers.map((reader) => places.get(reader)!)));
      consumers.delete(producer);
      return [...consumers].map((consumer) => ({ producer, consumer, retains: false, retainIsUncertain: false }));
    }),
  };
}
