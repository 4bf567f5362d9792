/** A short look at up to 32 salts in one slot. */
import { SLOT_READS, SLOT_WORDS, type Graph, type RackKind } from '../../addon/mining.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import { LANES } from '../../ising/footprint.ts';
import type { BetaRange } from '../../ising/temperatures.ts';
import type { Recipe } from './driver.ts';
import { nonceOf, seedOf, type Salt } from './open-lease.ts';
import { fitsInSlot } from './rack.ts';
import { NONCE_WORDS } from './recipe.ts';
import type { Depth } from './stages.ts';
import type { Outcome, Ticket } from './station.ts';
import { largestDegreeOf, rackKindOf } from './survey.ts';

const MOST_DEGREE = 31;
const MOST_CHOICES = 32;

/** What the probes of one topology have in common. */
export interface Probing {
  readonly graph: Graph;
  readonly kind: RackKind;
  /** The size of a coupling, in milli. */
  readonly step: number;
  readonly table: Int32Array;
  /** Per step. */
  readonly range: BetaRange;
}

export interface Look {
  readonly salt: Salt;
  /** The sum of its reads' energies, in steps. That tells more of a salt than the lowest alone. */
  readonly score: number;
  /** In milli, and which read of the slot has it. */
  readonly lowest: number;
  readonly read: number;
  readonly outcome: Outcome;
}

/** One read as the device scored it. Its spins are bit 0 of each entry. */
export interface Glimpse {
  readonly energy: number;
  readonly spins: Uint32Array;
}

/** Undefined unless the fields are zero, the couplings differ only in sign, and the graph is of low degree. */
export function probingOf(
  { graph, fieldTable, couplingTable }: Recipe,
  algorithm: MinerAlgorithm,
): Probing | undefined {
  const step = Math.abs(couplingTable[0] ?? 0);
  const degree = largestDegreeOf(graph);
  const signsAlone = couplingTable.every((j) => Math.abs(j) === step) && fieldTable.every((h) => h === 0);
  if (!signsAlone || new Set(couplingTable).size < 2 || couplingTable.length > MOST_CHOICES) return undefined;
  if (degree === 0 || degree > MOST_DEGREE || !fitsInSlot(graph)) return undefined;
  // A spin glass freezes near the inverse root of its degree. A short anneal has no sweeps to spare far from there.
  const freezing = 1 / Math.sqrt((2 * graph.heads.length) / graph.nodes);
  return {
    graph,
    kind: rackKindOf({ largestLocalField: degree, largestCoupling: 1, smallestCoupling: 1 }, algorithm)!,
    step,
    table: couplingTable.map(Math.sign),
    range: [0.9 * freezing, 6 * freezing],
  };
}

export const saltsPerProbe = ({ reads }: Depth): number => SLOT_READS / reads;

/** Fetches the lowest read, which can be done only while the looks are being handed over. */
export function glimpseOf({ lowest, read, outcome }: Look): Glimpse {
  const words = outcome.spins();
  const [nodes, word] = [words.length / SLOT_WORDS, Math.floor(read / LANES)];
  return {
    energy: lowest,
    spins: words.subarray(word * nodes, (word + 1) * nodes).map((bits) => bits >>> (read % LANES)),
  };
}

function looksOf(salts: readonly Salt[], width: number, step: number, outcome: Outcome): Look[] {
  const energies = outcome.energies();
  return salts.map((salt, first) => {
    let score = 0;
    let best = first;
    for (let read = first; read < SLOT_READS; read += width) {
      score += energies[read]!;
      if (energies[read]! < energies[best]!) best = read;
    }
    return { salt, score, lowest: energies[best]! * step, read: best, outcome };
  });
}

export function probeTicket(
  { graph, kind, step, table, range: [hot, cold] }: Probing,
  depth: Depth,
  salts: readonly Salt[],
  judge: (looks: Look[]) => void,
): Ticket {
  // A slot that is not full repeats its salts, so that each has the reads of its stage.
  const width = saltsPerProbe(depth);
  const nonces = new Uint32Array(width * NONCE_WORDS);
  for (let place = 0; place < width; place++) {
    const { batch, at } = salts[place % salts.length]!;
    for (let word = 0; word < NONCE_WORDS; word++) nonces[place * NONCE_WORDS + word] = batch[at + word]!;
  }
  const { sweeps } = depth;
  const seed = seedOf(nonceOf(salts[0]!)) ^ BigInt(sweeps);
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
