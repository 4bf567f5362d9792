/** A recalculation's plan as a task graph. */
import { areaName } from '../../api/grid.ts';
import type { TaskGraph } from '../../scheduler/task-graph.ts';
import type { Plan } from './plan.ts';

/** Values belong to the workbook and not to the task that makes them, so no edge retains. */
export function taskGraphOf({ tasks }: Plan): TaskGraph {
  const places = new Map(tasks.flatMap(({ members }, place) => members.map((node) => [node, place] as const)));
  return {
    tasks: tasks.map(({ members }) => ({ name: areaName(members[0]!.group.area), ring: 0 })),
    waits: tasks.flatMap(({ members }, producer) => {
      const consumers = new Set(members.flatMap(({ readers }) => [...readers].map((reader) => places.get(reader)!)));
      consumers.delete(producer);
      return [...consumers].map((consumer) => ({ producer, consumer, retains: false, retainIsUncertain: false }));
    }),
  };
}
