/** Small Max-Cut problems, and their scores by a sum that shares nothing with the solvers. */
export type Edge = readonly [from: number, to: number, weight: number];

/** Each node is joined to three others, with weights from -2 to 4. Nodes count from 1. */
export const tangle = (nodes: number): Edge[] =>
  Array.from({ length: nodes }, (_, node) =>
    [1, 2, 5].map((hop): Edge => [node + 1, ((node + hop) % nodes) + 1, ((node * node + 3 * hop) % 7) - 2 || 1]),
  ).flat();

export const asGset = (edges: readonly Edge[]): string =>
  [`${edges.length / 3} ${edges.length}`, ...edges.map((edge) => edge.join(' ')), ''].join('\n');

export const cutOf = (edges: readonly Edge[], side: Readonly<Record<string, number>>): number =>
  edges.reduce((sum, [from, to, weight]) => sum + (side[from] === side[to] ? 0 : weight), 0);

export function everyCut(edges: readonly Edge[]): number[] {
  const nodes = edges.length / 3;
  const sides = (bits: number) => Array.from({ length: nodes + 1 }, (_, node) => ((2 * bits) >> node) & 1);
  return Array.from({ length: 2 ** nodes }, (_, bits) => cutOf(edges, { ...sides(bits) } as never));
}
