/** On the wire a read is a bit for each node, lowest first, which is set for +1. */

export const packedLength = (nodes: number): number => Math.ceil(nodes / 8);

export const spinAt = (packed: Uint8Array, node: number): number => 2 * ((packed[node >> 3]! >> (node & 7)) & 1) - 1;

export const unpackSpins = (packed: Uint8Array, nodes: number): number[] =>
  Array.from({ length: nodes }, (_, node) => spinAt(packed, node));

export function packSpins(spins: readonly number[]): Uint8Array {
  const packed = new Uint8Array(packedLength(spins.length));
  for (const [node, spin] of spins.entries()) if (spin > 0) packed[node >> 3]! |= 1 << (node & 7);
  return packed;
}

/** It must have no byte and no set bit to spare. */
export const isWellPacked = (packed: Uint8Array, nodes: number): boolean =>
  packed.length === packedLength(nodes) && (nodes % 8 === 0 || packed.at(-1)! >> (nodes % 8) === 0);
