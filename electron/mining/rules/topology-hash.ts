/** The chain's name for a topology. A miner only ever compares it. */
import { blake2b } from '@noble/hashes/blake2.js';
import { MILLI } from '../wire/coefficients.ts';
import { bytesOf } from '../wire/messages.ts';
import { HASH_BYTES } from './draw.ts';

export interface TopologyParts {
  readonly nodes: readonly number[];
  readonly edges: { readonly u: readonly number[]; readonly v: readonly number[] };
  readonly allowedHMilli: readonly number[];
  readonly allowedJMilli: readonly number[];
}

/** SCALE's compact integer. */
function compact(count: number): Uint8Array {
  if (count < 2 ** 6) return Uint8Array.of(4 * count);
  return bytesOf(count < 2 ** 14 ? Uint16Array.of(4 * count + 1) : Uint32Array.of(4 * count + 2));
}

const table = (values: readonly number[]): Uint8Array[] => [
  compact(1 + 4 * values.length),
  Uint8Array.of(0),
  bytesOf(Int32Array.from(values).sort()).swap32(),
];

export function topologyHash({ nodes, edges: { u, v }, allowedHMilli, allowedJMilli }: TopologyParts): Uint8Array {
  const pairs = u
    .map((end, edge) => [Math.min(end, v[edge]!), Math.max(end, v[edge]!)] as const)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const parts = [
    compact(nodes.length),
    bytesOf(Uint32Array.from(nodes).sort()),
    compact(pairs.length),
    bytesOf(Uint32Array.from(pairs.flat())),
    ...[allowedHMilli, allowedJMilli, [-MILLI, MILLI]].flatMap(table),
  ];
  return blake2b(Buffer.concat(parts), { dkLen: HASH_BYTES });
}
