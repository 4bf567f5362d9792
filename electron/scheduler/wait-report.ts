/** How many WAIT edges each size of window would clear. docs/cli.md explains the fields. */
import { Refusal } from '../api/refusal.ts';
import { redundantAtAnyDistance, redundantWithinWindow } from './reduction.ts';
import { sortTasks, type TaskGraph, type WaitEdge } from './task-graph.ts';

/** Finding every redundant edge takes time in proportion to tasks times edges. */
export const MAX_TASKS = 200_000;
const MAX_NAMED_IN_CYCLE = 20;

export interface WindowReport {
  readonly removed: number;
  readonly pct_of_upper_bound: number;
  readonly demote_to_retain: number;
  readonly pure_drop: number;
  readonly retain_classification_uncertain: number;
  readonly pairs_within_window: number;
  readonly pct_pairs_within_window: number;
  readonly window_miss_wait_pairs: number;
  readonly redundant_window_misses: number;
  readonly bitmap_misses_within_window: number;
  readonly cross_ring_wait_pairs: number;
  readonly cross_ring_redundant_wait_pairs: number;
  readonly cross_ring_removed: number;
  readonly cross_ring_misses: number;
  readonly estimated_readiness_fanout_nodes_removed: number;
  readonly estimated_dep_pool_entries_removed: number;
}

export interface WaitReport {
  readonly tasks: number;
  readonly wait_pairs: number;
  readonly full_reduction_upper_bound: number;
  readonly full_demote_to_retain: number;
  readonly full_pure_drop: number;
  readonly full_retain_classification_uncertain: number;
  readonly seq_distance: Readonly<Record<'p50' | 'p90' | 'p99' | 'max', number>>;
  readonly windows: Readonly<Record<string, WindowReport>>;
}

type Edges = readonly WaitEdge[];

const count = (edges: Edges, test: (edge: WaitEdge) => boolean): number => edges.filter(test).length;
const percent = (part: number, whole: number): number => (whole === 0 ? 0 : Number(((100 * part) / whole).toFixed(2)));
const distanceOf = ({ producer, consumer }: WaitEdge): number => consumer - producer;
const retains = (edge: WaitEdge): boolean => edge.retains;
const isUncertain = (edge: WaitEdge): boolean => edge.retainIsUncertain;

function reportWindow(graph: TaskGraph, redundant: Edges, window: number): WindowReport {
  const { tasks, waits } = graph;
  const found = redundantWithinWindow(graph, window);
  const removed = [...found];
  const missed = redundant.filter((edge) => !found.has(edge));
  const isNear = (edge: WaitEdge): boolean => distanceOf(edge) >= 1 && distanceOf(edge) <= window;
  const crossesRings = ({ producer, consumer }: WaitEdge): boolean => tasks[producer]!.ring !== tasks[consumer]!.ring;
  const near = count(waits, isNear);
  return {
    removed: removed.length,
    pct_of_upper_bound: percent(removed.length, redundant.length),
    demote_to_retain: count(removed, retains),
    pure_drop: removed.length - count(removed, retains),
    retain_classification_uncertain: count(removed, isUncertain),
    pairs_within_window: near,
    pct_pairs_within_window: percent(near, waits.length),
    window_miss_wait_pairs: waits.length - near,
    redundant_window_misses: missed.length - count(missed, isNear),
    bitmap_misses_within_window: count(missed, isNear),
    cross_ring_wait_pairs: count(waits, crossesRings),
    cross_ring_redundant_wait_pairs: count(redundant, crossesRings),
    cross_ring_removed: count(removed, crossesRings),
    cross_ring_misses: count(missed, crossesRings),
    estimated_readiness_fanout_nodes_removed: removed.length,
    estimated_dep_pool_entries_removed: removed.length,
  };
}

function describeCycle({ tasks }: TaskGraph, cycle: readonly number[]): string {
  const names = cycle.slice(0, MAX_NAMED_IN_CYCLE).map((task) => tasks[task]!.name);
  const rest = cycle.length - names.length;
  return [...names, ...(rest > 0 ? [`${rest} more`] : []), names[0]].join(' -> ');
}

export function reportWaits(graph: TaskGraph, windows: readonly number[]): WaitReport {
  const { tasks, waits } = graph;
  if (tasks.length > MAX_TASKS) throw new Refusal(`It has more than ${MAX_TASKS.toLocaleString('en')} tasks.`);
  const sorted = sortTasks(graph);
  if ('cycle' in sorted)
    throw new Refusal(`Its tasks wait for each other in a cycle, ${describeCycle(graph, sorted.cycle)}.`);

  const redundant = [...redundantAtAnyDistance(graph, sorted.order)];
  const distances = Int32Array.from(waits, distanceOf).sort();
  const quantile = (share: number): number => distances[Math.floor(share * distances.length)] ?? 0;
  return {
    tasks: tasks.length,
    wait_pairs: waits.length,
    full_reduction_upper_bound: redundant.length,
    full_demote_to_retain: count(redundant, retains),
    full_pure_drop: redundant.length - count(redundant, retains),
    full_retain_classification_uncertain: count(redundant, isUncertain),
    seq_distance: { p50: quantile(0.5), p90: quantile(0.9), p99: quantile(0.99), max: distances.at(-1) ?? 0 },
    windows: Object.fromEntries(windows.map((window) => [window, reportWindow(graph, redundant, window)])),
  };
}
