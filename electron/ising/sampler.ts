/** A native sampler whose work, of whatever size, comes in calls of a few milliseconds. */
import { addon } from '../addon/addon.ts';
import type { Batch, NativeSampler, SamplerOptions } from '../addon/ising.ts';
import { LANES, type Resources } from './footprint.ts';
import type { Assignment } from './model.ts';
import { clamp } from './numbers.ts';
import { finish, type Work } from '../platform/work.ts';

export const samplerOptions = (
  { backend, device, instances }: Resources,
  choices: Pick<SamplerOptions, 'method' | 'tier' | 'reads' | 'seed'>,
): SamplerOptions => ({ backend, device, threads: instances, ...choices });

const CALL_MS = 4;
const FASTEST_GROWTH = 4;

/** Learns how many spins one kind of call can pass over in its time. */
class Pace {
  spins = LANES;

  time(spins: number, call: () => void): void {
    const start = performance.now();
    call();
    const affordable = (spins * CALL_MS) / (performance.now() - start);
    this.spins = LANES * Math.floor(clamp(affordable, LANES, FASTEST_GROWTH * this.spins) / LANES);
  }
}

export class Sampler implements Disposable {
  readonly native: NativeSampler;
  /** As last measured, for each read of each problem. */
  readonly energies: Float64Array;

  readonly #variables: number;
  readonly #reads: number;
  readonly #paces = {
    scatter: new Pace(),
    prime: new Pace(),
    sweep: new Pace(),
    measure: new Pace(),
    fetch: new Pace(),
  };
  #started = false;
  #sweptSpins = 0;

  constructor(batch: Batch, options: SamplerOptions) {
    this.native = new (addon().IsingSampler)(batch, options);
    this.energies = new Float64Array(batch.problems * options.reads);
    this.#variables = batch.variables;
    this.#reads = options.reads;
  }

  /** Whether the reads are whole, and can be swept, measured and saved. */
  get started(): boolean {
    return this.#started;
  }

  /** How far a sweep that comes in several calls has got. */
  get sweptSpins(): number {
    return this.#sweptSpins;
  }

  /** How many sweeps make one call. */
  get stride(): number {
    return Math.max(1, Math.floor(this.#paces.sweep.spins / this.#variables));
  }

  *startAtRandom(clock: number): Work {
    yield* this.#start(
      this.#pass(this.#paces.scatter, (from, to) => this.native.scatter(clock, from, to)),
      0,
    );
  }

  /** `wordOf` gives the spins of 32 reads of the first problem. */
  *startFrom(wordOf: (index: number) => Uint32Array, sweptSpins = 0): Work {
    yield* this.#start(this.#write(wordOf), sweptSpins);
  }

  *sweep(clock: number, betas: Float64Array): Work {
    const pace = this.#paces.sweep;
    for (let done = 0; done < betas.length;) {
      const some = betas.subarray(done, done + this.stride);
      const sweep = (from: number, to: number): void => {
        this.native.sweep(clock + done, some, from, to);
        this.#sweptSpins = to % this.#variables;
      };
      if (some.length === 1) {
        yield* this.#pass(pace, sweep, this.#sweptSpins);
      } else {
        yield;
        pace.time(some.length * this.#variables, () => sweep(0, this.#variables));
      }
      done += some.length;
    }
  }

  *measure(): Work<Float64Array> {
    yield* this.#pass(this.#paces.measure, (from, to) => this.native.measure(from, to));
    this.native.readEnergies(this.energies);
    return this.energies;
  }

  /** From random spins to their energies. It uses the clocks from 0. */
  *anneal(betas: Float64Array): Work<Float64Array> {
    yield* this.startAtRandom(0);
    yield* this.sweep(1, betas);
    return yield* this.measure();
  }

  *fetch(read: number, problem = 0): Work<Assignment> {
    const assignment = new Uint8Array(this.#variables);
    yield* this.#pass(this.#paces.fetch, (from, to) => this.native.readBits(problem, read, from, to, assignment));
    return assignment;
  }

  assignmentOf(read: number, problem = 0): Assignment {
    return finish(this.fetch(read, problem));
  }

  /** Of the first problem, as last measured. They are fetched one by one. */
  *lowestReads(count: number): Generator<Work<Assignment>> {
    const energies = this.energies.subarray(0, this.#reads);
    const highest = energies.toSorted()[Math.min(count, this.#reads) - 1]!;
    let ties = count - energies.filter((energy) => energy < highest).length;
    for (const [read, energy] of energies.entries())
      if (energy < highest || (energy === highest && ties-- > 0)) yield this.fetch(read);
  }

  /** Every word of a problem. */
  spins(problem = 0): Uint32Array {
    const words = new Uint32Array(Math.ceil(this.#reads / LANES) * this.#variables);
    this.native.readWords(problem, 0, words);
    return words;
  }

  [Symbol.dispose](): void {
    this.#started = false;
    this.native.close();
  }

  *#start(setSpins: Work, sweptSpins: number): Work {
    this.#started = false;
    this.#sweptSpins = sweptSpins;
    // Hot sweeps of a dense problem are far slower than the cold ones that set the pace.
    this.#paces.sweep = new Pace();
    yield* setSpins;
    yield* this.#pass(this.#paces.prime, (from, to) => this.native.prime(from, to));
    this.#started = true;
  }

  *#write(wordOf: (index: number) => Uint32Array): Work {
    for (let index = 0; index * LANES < this.#reads; index++) {
      yield;
      this.native.writeWords(0, index, wordOf(index));
    }
  }

  *#pass(pace: Pace, call: (from: number, to: number) => void, start = 0): Work {
    for (let from = start; from < this.#variables;) {
      yield;
      const to = Math.min(from + pace.spins, this.#variables);
      pace.time(to - from, () => call(from, to));
      from = to;
    }
  }
}
