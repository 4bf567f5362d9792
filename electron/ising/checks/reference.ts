/** What a sampler does, one read and one spin at a time. Every kernel must give these samples, bit for bit. */
import type { Batch, Method } from '../../addon/ising.ts';
import { problemOf } from '../generated.ts';
import type { Assignment } from '../model.ts';
import { clamp } from '../numbers.ts';

export interface ReferenceRun {
  readonly batch: Batch;
  readonly order: Uint32Array;
  readonly method: Method;
  readonly seed: number;
  readonly problem: number;
  readonly read: number;
  /** Random spins are drawn at clock 0, and these are the sweeps after it. */
  readonly betas: Float64Array;
}

const GOLDEN = 0x9e3779b9;
const TEAM_WORDS = 8;

const foldHalves = (x: number): number => (x ^ (x >>> 16)) >>> 0;

function scramble(x: number): number {
  const once = Math.imul(foldHalves(x), 0x7feb352d);
  return Math.imul(once ^ (once >>> 15), 0x846ca68b) >>> 0;
}

const hash = (x: number): number => foldHalves(scramble(x));

function mix(x: bigint): bigint {
  const once = BigInt.asUintN(64, (x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
  const twice = BigInt.asUintN(64, (once ^ (once >> 27n)) * 0x94d049bb133111ebn);
  return twice ^ (twice >> 31n);
}

/** Gives each position its 32 bits, for one stream at one clock. */
function rollsOf(seed: number, clock: number, stream: number): (position: number) => number {
  const key = mix(BigInt.asUintN(64, mix(BigInt(seed) + 1n) + BigInt(clock)));
  const low = hash(Number(BigInt.asUintN(32, key)) + stream);
  const high = hash(Number(key >> 32n) ^ stream);
  return (position) => hash(position + low) ^ high;
}

/** -log2 of a uniform fraction, in 2048ths. */
function exponential(bits: number): number {
  const fraction = (bits >>> 8) | 1;
  const exponent = 31 - Math.clz32(fraction);
  const mantissa = Math.floor((fraction / 2 ** exponent - 1) * 512);
  return (24 - exponent) * 2048 - Math.round(2048 * Math.log2(1 + (mantissa + 0.5) / 512));
}

/** How much half the energy may rise. The temperature is cut to 15 bits. */
function allowance(noise: number, beta: number): number {
  const heat = clamp(Math.LN2 / (2 * beta) / 2048, 2 ** -17, 2 ** 40);
  const place = 2 ** (Math.floor(Math.log2(heat)) - 14);
  return Math.floor(noise * Math.floor(heat / place) * place);
}

function noiseOf(method: Method, roll: number, word: number, lane: number): number {
  const draw = (index: number): number => scramble(roll + index * GOLDEN);
  if (method === 'sa') return exponential(draw(lane));
  if (method === 'gibbs') return exponential(draw(lane)) - exponential(~draw(lane));
  const choices = foldHalves(Math.imul((2 * (word % TEAM_WORDS) + 1) * GOLDEN, hash(roll + 2 * GOLDEN)));
  return exponential(draw((choices >>> lane) & 1));
}

export function referenceRead({ batch, order, method, seed, problem, read, betas }: ReferenceRun): Assignment {
  const { heads, tails, fields, couplings } = problemOf(batch, problem);
  const links = Array.from(order, (): [other: number, coupling: number][] => []);
  heads.forEach((head, k) => {
    links[head]!.push([tails[k]!, couplings[k]!]);
    links[tails[k]!]!.push([head, couplings[k]!]);
  });

  const word = problem * 2 ** 19 + Math.floor(read / 32);
  const lane = read % 32;
  const spins = new Int8Array(batch.variables);
  const starts = rollsOf(seed, 0, word);
  order.forEach((variable, position) => (spins[variable] = (hash(starts(position)) >>> lane) & 1 ? 1 : -1));

  betas.forEach((beta, sweep) => {
    const rolls = rollsOf(seed, sweep + 1, method === 'msa' ? Math.floor(word / TEAM_WORDS) : word);
    order.forEach((variable, position) => {
      let field = fields[variable]!;
      for (const [other, coupling] of links[variable]!) field += coupling * spins[other]!;
      const cost = -spins[variable]! * field;
      if (cost <= allowance(noiseOf(method, rolls(position), word, lane), beta)) spins[variable]! *= -1;
    });
  });
  return Uint8Array.from(spins, (spin) => (spin + 1) / 2);
}
