/** From a lease's counter to a problem. The driver has its own copy of this, which a coordinator must not trust. */
import { chacha8 } from '@noble/ciphers/chacha.js';
import { blake3 } from '@noble/hashes/blake3.js';
import type { Model, Recipe } from '../driver/driver.ts';
import { bytesOf } from '../wire/messages.ts';

/** Of a salt, a nonce, a block hash and an account. */
export const HASH_BYTES = 32;

/** A graph, and the tables from which its problems are drawn. */
export type Landscape = Pick<Recipe, 'graph' | 'fieldTable' | 'couplingTable'>;

export function saltOf(baseSalt: Uint8Array, counter: bigint): Uint8Array {
  const salt = new Uint8Array(baseSalt);
  bytesOf(salt).writeBigUInt64LE(counter);
  return salt;
}

export const nonceOf = (blockHash: Uint8Array, account: Uint8Array, salt: Uint8Array): Uint8Array =>
  blake3(Buffer.concat([blockHash, account, salt]));

export function wordStream(nonce: Uint8Array, count: number): Uint32Array {
  const words = new Uint32Array(count);
  const bytes = bytesOf(words);
  chacha8(nonce, new Uint8Array(12), bytes, bytes);
  return words;
}

/** Overwrites the words. */
function lookUp(words: Uint32Array, table: Int32Array): Int32Array {
  const values = new Int32Array(words.buffer, words.byteOffset, words.length);
  const size = table.length;
  // `%` is several times slower on words beyond 31 bits.
  for (let i = 0; i < words.length; i++) values[i] = table[words[i]! - size * Math.floor(words[i]! / size)]!;
  return values;
}

export function drawModel({ graph, fieldTable, couplingTable }: Landscape, nonce: Uint8Array): Model {
  const words = wordStream(nonce, graph.nodes + graph.heads.length);
  return {
    graph,
    fields: lookUp(words.subarray(0, graph.nodes), fieldTable),
    couplings: lookUp(words.subarray(graph.nodes), couplingTable),
  };
}
