/** A short look at up to 32 salts in one slot. */
import { SLOT_READS, SLOT_WORDS, type Graph } from '../../addon/mining.ts';
import { LANES } from '../../ising/footprint.ts';
import type { Salt } from './open-lease.ts';
import { NONCE_WORDS } from './recipe.ts';
import type { Probing, Stage } from './stages.ts';
import type { Outcome, Ticket } from './station.ts';

/** One read as the device scored it. Its spins are bit 0 of each entry. */
export interface Glimpse {
  readonly energy: number;
  readonly spins: Uint32Array;
}

export interface Look {
  readonly salt: Salt;
  /** The sum of its reads' energies, in steps. That tells more of a salt than the lowest alone. */
  readonly score: number;
  /** In milli. */
  readonly lowest: number;
  /** Fetches the lowest read, while the looks are being handed over. */
  readonly glimpse: () => Glimpse;
}

export const saltsPerProbe = ({ reads }: Stage): number => SLOT_READS / reads;

export const seedOf = ({ nonce }: Salt, use: number): bigint =>
  BigInt.asUintN(64, ((BigInt(nonce[1]!) << 32n) | BigInt(nonce[0]!)) + BigInt(use));

function looksOf(salts: readonly Salt[], width: number, step: number, outcome: Outcome): Look[] {
  const energies = outcome.energies();
  let words: Uint32Array | undefined;
  return salts.map((salt, first) => {
    let [score, best] = [0, first];
    for (let read = first; read < SLOT_READS; read += width) {
      score += energies[read]!;
      if (energies[read]! < energies[best]!) best = read;
    }
    const lowest = energies[best]! * step;
    const glimpse = (): Glimpse => {
      words ??= outcome.spins();
      const [nodes, word] = [words.length / SLOT_WORDS, Math.floor(best / LANES)];
      return {
        energy: lowest,
        spins: words.subarray(word * nodes, (word + 1) * nodes).map((bits) => bits >>> (best % LANES)),
      };
    };
    return { salt, score, lowest, glimpse };
  });
}

export function probeTicket(
  graph: Graph,
  { kind, step, table, range: [hot, cold] }: Probing,
  stage: Stage,
  salts: readonly Salt[],
  judge: (looks: Look[]) => void,
): Ticket {
  // A slot that is not full repeats its salts, so that each has the reads of its stage.
  const width = saltsPerProbe(stage);
  const nonces = new Uint32Array(width * NONCE_WORDS);
  for (let place = 0; place < width; place++) nonces.set(salts[place % salts.length]!.nonce, place * NONCE_WORDS);
  const { sweeps } = stage;
  const seed = seedOf(salts[0]!, sweeps);
  return {
    graph,
    kind,
    problem: { nonces, table },
    order: {
      seed,
      reads: SLOT_READS,
      firstWord: 0,
      hot,
      cold,
      schedule: 'geometric',
      sweepsPerBeta: 1,
      sweeps,
      swept: 0,
    },
    isWanted: () => salts.some(({ lease }) => lease.isOpen),
    finish: (outcome) => judge(looksOf(salts, width, step, outcome)),
    fail: (error) => salts.forEach(({ lease }) => lease.fail(error)),
  };
}
