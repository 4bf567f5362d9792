/** From a counter to a salt, a nonce and a model. */
import { addon } from '../../addon/addon.ts';
import type { Model, Recipe } from './driver.ts';

export const NONCE_WORDS = 8;

export function saltOf({ baseSalt }: Recipe, counter: bigint): Uint8Array {
  const salt = Uint8Array.from(baseSalt);
  new DataView(salt.buffer).setBigUint64(0, counter, true);
  return salt;
}

/** Those of successive counters, one after another. */
export function noncesOf(recipe: Recipe, firstCounter: bigint, count: number): Uint32Array {
  const preimage = new Uint8Array(96);
  [recipe.blockHash, recipe.account, saltOf(recipe, firstCounter)].forEach((part, i) => preimage.set(part, 32 * i));
  const nonces = new Uint32Array(count * NONCE_WORDS);
  addon().hashSalts(new Uint32Array(preimage.buffer), nonces);
  return nonces;
}

export function drawModel({ graph, fieldTable, couplingTable }: Recipe, nonce: Uint32Array): Model {
  const [fields, couplings] = [new Int32Array(graph.nodes), new Int32Array(graph.heads.length)];
  addon().drawValues(nonce, 0, fieldTable, fields);
  addon().drawValues(nonce, graph.nodes, couplingTable, couplings);
  return { graph, fields, couplings };
}
