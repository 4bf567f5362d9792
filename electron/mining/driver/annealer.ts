/** Solves one model: cuts its reads into tickets, and has the host score what comes back. */
import { SLOT_READS, SLOT_WORDS } from '../../addon/mining.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import { LANES } from '../../ising/footprint.ts';
import { across, type BetaRange } from '../../ising/temperatures.ts';
import { counted } from '../../platform/file-faults.ts';
import { MILLI } from '../wire/coefficients.ts';
import type { Dispatcher } from './dispatcher.ts';
import { TooLarge, type Anneal, type Model, type Sampled } from './driver.ts';
import { fitsInSlot } from './rack.ts';
import type { Rescorer } from './rescorer.ts';
import { rackKindOf, surveyOf } from './survey.ts';

/** With no beta given, start states join the ladder this far along: cold enough not to melt. */
const WARM_START = 2 / 3;

/** Reads that share a ladder and a ticket. */
interface Part {
  readonly reads: number;
  readonly range: BetaRange;
  readonly starts: readonly Uint8Array[];
}

function partsOf({ reads, starts = [], startBeta }: Anneal, range: BetaRange, mostReads: number): Part[] {
  const seeded = Math.min(starts.length, reads);
  const warm = startBeta || across(range, 'geometric')(WARM_START);
  const parts: Part[] = [];
  for (let first = 0; first < reads; first += parts.at(-1)!.reads) {
    const end = Math.min(first + mostReads, first < seeded ? seeded : reads);
    parts.push({
      reads: end - first,
      range: first < seeded ? [warm, Math.max(warm, range[1])] : range,
      starts: starts.slice(first, end),
    });
  }
  return parts;
}

function wordsOf(starts: readonly Uint8Array[], nodes: number): Uint32Array | undefined {
  if (starts.length === 0) return undefined;
  const words = new Uint32Array(Math.max(SLOT_WORDS, Math.ceil(starts.length / LANES)) * nodes);
  starts.forEach((packed, read) => {
    const first = Math.floor(read / LANES) * nodes;
    for (let node = 0; node < nodes; node++)
      words[first + node]! |= ((packed[node >> 3]! >> (node & 7)) & 1) << (read % LANES);
  });
  return words;
}

function inSteps(coefficients: Int32Array, step: number): Int32Array {
  const steps = new Int32Array(coefficients.length);
  for (let i = 0; i < steps.length; i++) steps[i] = coefficients[i]! / step;
  return steps;
}

export class Annealer {
  readonly #algorithm: MinerAlgorithm;
  readonly #dispatcher: Dispatcher;
  readonly #rescorer: Rescorer;

  constructor(algorithm: MinerAlgorithm, dispatcher: Dispatcher, rescorer: Rescorer) {
    this.#algorithm = algorithm;
    this.#dispatcher = dispatcher;
    this.#rescorer = rescorer;
  }

  /** Its tickets are submitted by the time that it returns. If they cease to be wanted, it never settles. */
  async solve(model: Model, anneal: Anneal, isWanted: () => boolean): Promise<Sampled> {
    const { graph } = model;
    if (graph.nodes === 0) {
      const reads = Array.from({ length: anneal.reads }, () => ({ spins: new Uint8Array(), energy: 0n }));
      return { reads, deviceMicroseconds: 0 };
    }

    const survey = surveyOf(model);
    const { step } = survey;
    const rackKind = rackKindOf(survey, this.#algorithm);
    if (!rackKind) throw new TooLarge('A local field is too large to be held exactly.');
    const kind = fitsInSlot(graph) ? rackKind : null;
    const problem = { fields: inSteps(model.fields, step), couplings: inSteps(model.couplings, step) };
    const { seed, sweepsPerBeta, schedule = 'geometric' } = anneal;
    const sweeps = Math.max(1, Math.floor(anneal.sweeps / sweepsPerBeta)) * sweepsPerBeta;
    if (sweeps >= 2 ** 32) throw new TooLarge(`An anneal has at most ${counted(2 ** 32 - 1)} sweeps.`);

    const parts = partsOf(anneal, anneal.betaRange ?? survey.betaRange, kind ? SLOT_READS : Infinity);
    let microseconds = 0;
    const solvePart = ({ reads, range, starts }: Part, index: number): Promise<Sampled['reads']> =>
      new Promise((resolve, fail) => {
        const [hot, cold] = [(range[0] * step) / MILLI, (range[1] * step) / MILLI];
        this.#dispatcher.submit({
          graph,
          kind,
          problem,
          order: { seed, reads, firstWord: index * SLOT_WORDS, hot, cold, schedule, sweepsPerBeta, sweeps, swept: 0 },
          spins: wordsOf(starts, graph.nodes),
          isWanted,
          fail,
          finish: (outcome) => {
            microseconds = Math.max(microseconds, outcome.microseconds);
            resolve(this.#rescorer.score(model, outcome.spins(), reads));
          },
        });
      });
    const reads = (await Promise.all(parts.map(solvePart))).flat();
    return { reads, deviceMicroseconds: Math.round(microseconds) };
  }
}
