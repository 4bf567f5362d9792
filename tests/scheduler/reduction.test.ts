import { describe, expect, it } from 'vitest';
import { parseDeps } from '../../electron/scheduler/deps-file.ts';
import { redundantAtAnyDistance, redundantWithinWindow } from '../../electron/scheduler/reduction.ts';
import { sortTasks, type TaskGraph, type WaitEdge } from '../../electron/scheduler/task-graph.ts';
import { reportWaits } from '../../electron/scheduler/wait-report.ts';

type Pair = [producer: number, consumer: number];

const graphOf = (count: number, pairs: Pair[]): TaskGraph => ({
  tasks: Array.from({ length: count }, (_, i) => ({ name: `t${i}`, ring: 0 })),
  waits: pairs.map(([producer, consumer]) => ({ producer, consumer, retains: false, retainIsUncertain: false })),
});

const listed = (edges: Iterable<WaitEdge>) =>
  [...edges].map(({ producer, consumer }) => `${producer}>${consumer}`).sort();

function everyRedundant(graph: TaskGraph) {
  const sorted = sortTasks(graph);
  return 'order' in sorted ? redundantAtAnyDistance(graph, sorted.order) : expect.unreachable('there is no cycle');
}

/** The definition itself: without the edge, is there still a way? */
function hasDetour({ waits }: TaskGraph, edge: WaitEdge) {
  const reached = new Set([edge.producer]);
  for (const task of reached)
    for (const other of waits) if (other !== edge && other.producer === task) reached.add(other.consumer);
  return reached.has(edge.consumer);
}

/** A chain of tasks, and an edge from the first to the last. */
const chainWithShortcut = (span: number) =>
  graphOf(span + 1, [...Array.from({ length: span }, (_, i): Pair => [i, i + 1]), [0, span]]);

describe('WAIT reduction', () => {
  it('clears exactly the redundant edges in its window, on every graph of six tasks', () => {
    const possible = [1, 2, 3, 4, 5].flatMap((consumer) =>
      Array.from({ length: consumer }, (_, producer): Pair => [producer, consumer]),
    );
    const wrong = [];
    let found = 0;
    for (let choice = 0; choice < 2 ** possible.length; choice++) {
      const graph = graphOf(
        6,
        possible.filter((_, bit) => choice & (1 << bit)),
      );
      const redundant = graph.waits.filter((edge) => hasDetour(graph, edge));
      found += redundant.length;
      if (listed(everyRedundant(graph)).join() !== listed(redundant).join()) wrong.push(`${choice}`);
      for (const window of [1, 2, 3, 4, 5]) {
        const near = redundant.filter(({ producer, consumer }) => consumer - producer <= window);
        if (listed(redundantWithinWindow(graph, window)).join() !== listed(near).join())
          wrong.push(`${choice} at ${window}`);
      }
    }
    expect(wrong).toEqual([]);
    expect(found).toBeGreaterThan(50_000);
  });

  it.each([64, 128, 256])('reaches exactly %i tasks back', (window) => {
    expect(listed(redundantWithinWindow(chainWithShortcut(window), window))).toEqual([`0>${window}`]);
    expect(listed(redundantWithinWindow(chainWithShortcut(window + 1), window))).toEqual([]);
  });

  it('finds a redundant edge across thousands of tasks, and with tasks out of order', () => {
    expect(listed(everyRedundant(chainWithShortcut(5000)))).toEqual(['0>5000']);
    expect(
      listed(
        everyRedundant(
          graphOf(3, [
            [2, 0],
            [0, 1],
            [2, 1],
          ]),
        ),
      ),
    ).toEqual(['2>1']);
  });

  it('names a cycle in the direction of its edges', () => {
    const graph = graphOf(5, [
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 1],
      [3, 4],
    ]);
    expect(() => reportWaits(graph, [64])).toThrow('a cycle, t1 -> t2 -> t3 -> t1.');
    expect(() => reportWaits(graphOf(1, [[0, 0]]), [64])).toThrow('a cycle, t0 -> t0.');
  });
});

describe('a capture', () => {
  const tasks = ['1', '2', '18446744073709551615'].map((task_id) => ({ task_id }));
  const last = tasks[2]!.task_id;
  const chain = [
    { pred: '1', succ: '2' },
    { pred: '2', succ: last },
  ];

  it('merges the records of a pair before it asks whether they wait', () => {
    const edges = [...chain, { pred: '1', succ: last, flags: ['retain'] }, { pred: '1', succ: last, flags: ['wait'] }];
    expect(reportWaits(parseDeps({ tasks, edges }), [64]).windows[64]).toMatchObject({
      demote_to_retain: 1,
      pure_drop: 0,
      cross_ring_removed: 1,
    });
  });

  it('takes no order from a pair that only retains', () => {
    const edges = [chain[0], { ...chain[1], flags: ['retain'] }, { pred: '1', succ: last }];
    expect(reportWaits(parseDeps({ tasks, edges }), [64])).toMatchObject({
      wait_pairs: 2,
      full_reduction_upper_bound: 0,
    });
  });

  it('puts an unlisted producer just before its earliest consumer', () => {
    const edges = [
      { pred: '9', succ: last },
      { pred: '8', succ: '2' },
      { pred: '9', succ: '2' },
    ];
    expect(parseDeps({ tasks, edges }).tasks.map(({ name }) => name)).toEqual(['1', '9', '8', '2', last]);
  });
});
