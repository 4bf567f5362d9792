/** A coordinator believes nothing that a miner says: it draws each problem again, and scores every read. */
import type { Read, Recipe } from '../driver/driver.ts';
import { HASH_BYTES, drawModel, nonceOf, saltOf, type Landscape } from '../rules/draw.ts';
import { energiesOf } from '../rules/energy.ts';
import { bytesOf, sameBytes } from '../wire/messages.ts';
import type { Result } from '../wire/miner_pb.ts';
import { isWellPacked } from '../wire/spins.ts';

/** The miner has broken the contract. Its message is a clause. */
export class Violation extends Error {}

export interface SaltRange extends Pick<Recipe, 'blockHash' | 'account' | 'baseSalt'> {
  readonly start: bigint;
  readonly count: bigint;
  /** The counters that have been reported. */
  readonly reported: Set<bigint>;
}

/** Checks that the result's salt is a new one of the lease, and that its nonce follows from it. */
export function claimSalt({ salt, nonce }: Result, lease: SaltRange): void {
  if (salt.length !== HASH_BYTES) throw new Violation(`a salt has ${salt.length} bytes`);
  const counter = bytesOf(salt).readBigUInt64LE();
  if (
    counter < lease.start ||
    counter >= lease.start + lease.count ||
    !sameBytes(salt, saltOf(lease.baseSalt, counter))
  )
    throw new Violation(`salt ${counter} is not in its lease`);
  if (lease.reported.has(counter)) throw new Violation(`salt ${counter} was reported twice`);
  if (!sameBytes(nonce, nonceOf(lease.blockHash, lease.account, salt)))
    throw new Violation(`salt ${counter} has the wrong nonce`);
  lease.reported.add(counter);
}

/** The result's reads, if `score` gives each the energy that it claims. */
export function verifiedReads(
  { solutions, meta }: Result,
  nodes: number,
  score: (reads: Uint8Array[]) => bigint[],
): Read[] {
  if (solutions.length === 0 || solutions.length !== meta?.reads)
    throw new Violation(`a result has ${solutions.length} reads, and claims ${meta?.reads ?? 'none'}`);
  const packed = solutions.map(({ spins }) => spins);
  if (!packed.every((spins) => isWellPacked(spins, nodes))) throw new Violation('a read is badly packed');
  return score(packed).map((energy, i) => {
    const { spins, energyMilli } = solutions[i]!;
    if (energyMilli !== energy) throw new Violation(`a read of energy ${energy} was reported as ${energyMilli}`);
    return { spins, energy };
  });
}

export function verifiedDraw(result: Result, landscape: Landscape, nonce: Uint8Array): Read[] {
  const values = [...landscape.fieldTable, ...landscape.couplingTable];
  const model = drawModel(landscape, nonce);
  return verifiedReads(result, landscape.graph.nodes, (reads) => energiesOf(model, reads, values));
}
