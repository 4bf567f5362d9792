/** The self-tests of the covering engine and of the search on its fields. */
import { deepStrictEqual, ok } from 'node:assert/strict';
import type { z } from 'zod';
import { cell as cellSchema, type Cell } from '../../api/covering.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { messageOf } from '../../api/refusal.ts';
import { finish } from '../../platform/work.ts';
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { Fields } from '../engine/fields.ts';
import { planFields, type MemorySettings } from '../engine/plan.ts';
import { Descent } from '../passes/descent.ts';
import { isValid } from '../verifier/verify.ts';
import { checkParity } from './parity.ts';

type Case = z.input<typeof cellSchema>;

export const axesOf = (size: number, count: number): number[] => new Array<number>(count).fill(size);

/** Between them they have one and three tile passes, ragged tiles, lines too long for registers, and for tiles. */
const HAMMING: readonly Case[] = [
  { axes: [5], radius: 0 },
  { axes: axesOf(3, 6), radius: 1 },
  { axes: [2, 3, 4, 5, 6], radius: 2, multiplicity: 3 },
  { axes: axesOf(2, 14), radius: 2, goal: 'packing' },
  { axes: axesOf(8, 5), radius: 2 },
  { axes: [3, 11, 7, 9, 10, 4], radius: 1 },
  { axes: [2, 513, 3, 31], radius: 1 },
  { axes: [2, 1030], radius: 1 },
];

const OTHER_METRICS: readonly Case[] = [
  { metric: 'lee', axes: [4, 5, 6, 7], radius: 3 },
  { metric: 'lee', axes: [45, 50], radius: 12, goal: 'packing', multiplicity: 2 },
  { metric: 'torus_linf', axes: [13, 2, 12], radius: 2, multiplicity: 2 },
  { metric: 'torus_linf', axes: [90, 70], radius: 10 },
  { metric: 'grid_linf', axes: [9, 4, 11], radius: 2, goal: 'packing' },
  { metric: 'grid_linf', axes: [101, 15], radius: 9 },
];

/** The balls of these cells are larger than either prime. */
const SMALL_PRIMES = [19, 23] as const;
const WRAPPING: readonly Case[] = [
  { axes: [2, 3, 4, 5, 6], radius: 3 },
  { axes: axesOf(8, 5), radius: 1 },
  { metric: 'lee', axes: [4, 5, 6, 7], radius: 3 },
  { metric: 'grid_linf', axes: [20, 21], radius: 8, goal: 'packing' },
];

const STREAMED: readonly MemorySettings[] = [
  { deviceBudget: 0 },
  { placement: { counts: 'host' } },
  { deviceBudget: 0, placement: { counts: 'device' } },
];

function parityOf(cases: readonly Case[], open: (cell: Cell) => Fields): string {
  for (const [seed, each] of cases.entries()) {
    using fields = open(cellSchema.parse(each));
    try {
      checkParity(fields, new Random(seed));
    } catch (error) {
      throw new Error(`${JSON.stringify(each)}: ${messageOf(error).split('\n')[0]!}`, { cause: error });
    }
  }
  return `${cases.length} cells equal to brute force`;
}

const opener =
  (compute: ComputeOptions, settings: MemorySettings = {}, primes?: readonly [number, number]) =>
  (cell: Cell): Fields =>
    new Fields(cell, planFields(cell, settings, compute), { primes });

const streaming: SelfTest = (compute) => {
  if (compute.backend === 'cpu') return { skipped: 'only a GPU streams its fields' };
  const cases = [HAMMING[2]!, HAMMING[4]!, OTHER_METRICS[0]!, OTHER_METRICS[5]!];
  for (const settings of STREAMED) {
    parityOf(cases, (cell) => {
      const fields = opener(compute, settings)(cell);
      ok(fields.plan.hostBytes > 0, 'nothing was placed on the host');
      return fields;
    });
  }
  return `${cases.length} cells in ${STREAMED.length} placements equal to brute force`;
};

/** The codes that a descent finds in its first rounds. */
function codesFound(fields: Fields, rounds: number): Float64Array[] {
  const codes: Float64Array[] = [];
  const descent = new Descent(fields, { seed: 1, onSolved: (words) => codes.push(words) });
  for (const work = descent.run(); descent.counters.rounds < rounds && !work.next().done;);
  return codes;
}

const search: SelfTest = (compute) => {
  const sizes = [HAMMING[1]!, HAMMING[2]!, OTHER_METRICS[0]!, OTHER_METRICS[1]!].map((each) => {
    const cell = cellSchema.parse(each);
    using fields = opener(compute)(cell);
    using plain = new Fields(cell, planFields(cell, {}, { ...compute, backend: 'cpu' }), { threads: 1 });
    const codes = codesFound(fields, 100);
    deepStrictEqual(codes, codesFound(plain, 100), 'the search took another course than on one CPU thread');
    ok(codes.length > 0 && codes.every((words) => finish(isValid(cell, words))), 'the verifier refused a code');
    return codes.at(-1)!.length;
  });
  return `valid codes of ${sizes.join(', ')} words, the same as on one CPU thread`;
};

export const FIELD_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'cover.fields.hamming': (compute) => parityOf(HAMMING, opener(compute)),
  'cover.fields.metrics': (compute) => parityOf(OTHER_METRICS, opener(compute)),
  'cover.fields.second_prime': (compute) => parityOf(WRAPPING, opener(compute, {}, SMALL_PRIMES)),
  'cover.fields.streaming': streaming,
  'cover.fields.search': search,
};
