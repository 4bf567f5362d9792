/** Tasks in the order that they were submitted, and the edges between them. */

export interface Task {
  readonly name: string;
  /** The queue that it was submitted to. */
  readonly ring: number;
}

/** WAIT holds the consumer back until the producer is complete. Tasks go by their place in submission order. */
export interface WaitEdge {
  readonly producer: number;
  readonly consumer: number;
  /** RETAIN also keeps the producer's output alive until the consumer lets go of it. */
  readonly retains: boolean;
  /** Whether only an explicit dependency says whether it retains. */
  readonly retainIsUncertain: boolean;
}

/** No two edges join the same pair. */
export interface TaskGraph {
  readonly tasks: readonly Task[];
  readonly waits: readonly WaitEdge[];
}

/** The edges into each task. */
export function waitsByConsumer({ tasks, waits }: TaskGraph): WaitEdge[][] {
  const incoming = tasks.map((): WaitEdge[] => []);
  for (const edge of waits) incoming[edge.consumer]!.push(edge);
  return incoming;
}

/** Every producer before its consumers; or else a cycle, each task of which is waited for by the next. */
export function sortTasks(graph: TaskGraph): { order: number[] } | { cycle: number[] } {
  const incoming = waitsByConsumer(graph);
  const order: number[] = [];
  const states = new Map<number, 'open' | 'done'>();
  for (const root of incoming.keys()) {
    const path = states.has(root) ? [] : [{ task: root, next: 0 }];
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const producer = incoming[visit.task]![visit.next++]?.producer;
      states.set(visit.task, producer === undefined ? 'done' : 'open');
      if (producer === undefined) order.push(path.pop()!.task);
      else if (!states.has(producer)) path.push({ task: producer, next: 0 });
      else if (states.get(producer) === 'open') {
        const tasks = path.map(({ task }) => task);
        return { cycle: [producer, ...tasks.slice(tasks.indexOf(producer) + 1).reverse()] };
      }
    }
  }
  return { order };
}
