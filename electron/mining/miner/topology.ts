/** The graphs that jobs name or carry. Nothing is sorted: coefficients and spins follow the order received. */
import type { Graph } from '../driver/driver.ts';
import type { EdgeList, Topology } from '../wire/miner_pb.ts';
import { faultyEdge } from './capabilities.ts';

export interface CachedTopology {
  readonly hash: Uint8Array;
  /** Undefined if it is faulty, which is not said until a job names it. */
  readonly graph: Graph | undefined;
  readonly fieldTable: Int32Array;
  readonly couplingTable: Int32Array;
}

export type Ends = Pick<EdgeList, 'u' | 'v'>;

export const NO_EDGES: Ends = { u: [], v: [] };

/** Undefined unless every edge joins two different positions. */
export function soundGraph(nodes: number, { u, v }: Ends): Graph | undefined {
  const graph = { nodes, heads: new Uint32Array(u), tails: new Uint32Array(v) };
  return u.length === v.length && faultyEdge(graph) < 0 ? graph : undefined;
}

export function cacheTopology({ hash, nodes, edges, allowedHMilli, allowedJMilli }: Topology): CachedTopology {
  const positions = new Map(nodes.map((id, position) => [id, position]));
  const placed = (ids: number[] = []): number[] => ids.map((id) => positions.get(id) ?? nodes.length);
  const hasRepeats = positions.size < nodes.length;
  return {
    hash,
    graph: hasRepeats ? undefined : soundGraph(nodes.length, { u: placed(edges?.u), v: placed(edges?.v) }),
    fieldTable: new Int32Array(allowedHMilli),
    couplingTable: new Int32Array(allowedJMilli),
  };
}
