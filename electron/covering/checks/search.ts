/** The self-tests of the solver as a whole. */
import { equal, ok } from 'node:assert/strict';
import type { z } from 'zod';
import { cell as cellSchema, coveringSettings, type Cell } from '../../api/covering.ts';
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import { finish } from '../../platform/work.ts';
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import type { Found, SearchEnd, SearchStart } from '../solver-types.ts';
import { CoveringSolver } from '../solver.ts';
import { isValid } from '../verifier/verify.ts';
import { axesOf } from './selftest.ts';

export interface Solved extends Found {
  readonly end: SearchEnd;
  readonly backend: Backend;
  /** When the best was found. */
  readonly seconds: number;
}

/** Searches to the end, and throws unless the verifier passes the result. */
export function solveChecked(
  cell: Cell,
  settings: z.input<typeof coveringSettings>,
  compute: ComputeOptions,
  start?: SearchStart,
): Solved {
  using solver = new CoveringSolver(cell, coveringSettings.parse(settings), compute, start);
  let [end, seconds]: [SearchEnd | null, number] = [null, 0];
  while (end === null) {
    const earlier = solver.best;
    end = solver.step();
    if (solver.best !== earlier) seconds = solver.progress().seconds;
  }
  const best = solver.best!;
  ok(finish(isValid(cell, best.words)), `the verifier refused ${best.words.length} words from ${best.origin}`);
  return { ...best, end, backend: solver.plan.backend, seconds };
}

type Known = readonly [z.input<typeof cellSchema>, words: number];

/** The football pool of five matches, the ternary Golay code, a perfect Lee code, a double covering and A(8,3). */
const REACHED: readonly Known[] = [
  [{ axes: axesOf(3, 5), radius: 1 }, 27],
  [{ axes: axesOf(3, 11), radius: 2 }, 729],
  [{ metric: 'lee', axes: [26, 26], radius: 2 }, 52],
  [{ axes: axesOf(2, 7), radius: 1, multiplicity: 2 }, 32],
  [{ axes: axesOf(2, 8), radius: 1, goal: 'packing' }, 20],
];

/** Counting alone leaves each of these open. */
const PROVED: readonly Known[] = [
  [{ axes: axesOf(2, 6), radius: 1 }, 12],
  [{ axes: axesOf(4, 3), radius: 1 }, 8],
  [{ metric: 'lee', axes: [7, 7], radius: 1 }, 12],
  [{ axes: axesOf(2, 6), radius: 1, goal: 'packing' }, 8],
];

export const SEARCH_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'cover.search.optima': (compute) => {
    for (const [cell, target] of REACHED) {
      equal(solveChecked(cellSchema.parse(cell), { target }, compute).words.length, target, JSON.stringify(cell));
    }
    return `${REACHED.length} known optima reached and verified`;
  },
  'cover.search.proofs': (compute) => {
    for (const [cell, size] of PROVED) {
      const { words, end } = solveChecked(cellSchema.parse(cell), {}, compute);
      equal(`${end} ${words.length}`, `proved ${size}`, JSON.stringify(cell));
    }
    return `${PROVED.length} known optima proved by exhaustive search`;
  },
};
