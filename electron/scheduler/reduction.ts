/** A WAIT edge is redundant when its consumer also waits for the producer by way of other tasks. */
import { waitsByConsumer, type TaskGraph, type WaitEdge } from './task-graph.ts';

/**
 * What a scheduler can find as tasks are submitted, in constant space for each. Every task freezes a bitmap whose bit i
 * marks a WAIT ancestor submitted i + 1 tasks before it.
 */
export function redundantWithinWindow(graph: TaskGraph, window: number): Set<WaitEdge> {
  const redundant = new Set<WaitEdge>();
  const ancestors: bigint[] = [];
  for (const edges of waitsByConsumer(graph)) {
    const near = edges.filter(({ producer, consumer }) => consumer - producer >= 1 && consumer - producer <= window);
    const bitOf = ({ producer, consumer }: WaitEdge): bigint => 1n << BigInt(consumer - producer - 1);
    let direct = 0n;
    let via = 0n;
    for (const edge of near) {
      direct |= bitOf(edge);
      via |= BigInt.asUintN(window, ancestors[edge.producer]! << BigInt(edge.consumer - edge.producer));
    }
    ancestors.push(direct | via);
    for (const edge of near) if ((via & bitOf(edge)) !== 0n) redundant.add(edge);
  }
  return redundant;
}

/** Producers are taken this many words at a time, so that memory grows with the tasks and not with their square. */
const WORDS = 32;

/** Every redundant edge. `order` has each producer before its consumers. */
export function redundantAtAnyDistance(graph: TaskGraph, order: readonly number[]): Set<WaitEdge> {
  const incoming = waitsByConsumer(graph);
  const places = new Int32Array(order.length);
  order.forEach((task, place) => (places[task] = place));

  const redundant = new Set<WaitEdge>();
  const ancestors = new Int32Array(order.length * WORDS);
  for (let first = 0; first < order.length; first += 32 * WORDS) {
    for (let place = first; place < order.length; place++) {
      const edges = incoming[order[place]!]!.filter(({ producer }) => places[producer]! >= first);
      const own = place * WORDS;
      ancestors.fill(0, own, own + WORDS);
      for (const { producer } of edges) {
        for (let word = 0; word < WORDS; word++) ancestors[own + word]! |= ancestors[places[producer]! * WORDS + word]!;
      }
      // So far these are only the ancestors of its producers.
      for (const edge of edges) {
        const bit = places[edge.producer]! - first;
        if (bit >= 32 * WORDS) continue;
        if (ancestors[own + (bit >> 5)]! & (1 << bit)) redundant.add(edge);
        ancestors[own + (bit >> 5)]! |= 1 << bit;
      }
    }
  }
  return redundant;
}
