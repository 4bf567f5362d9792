/** A covering search is divided by shares of its symmetry groups, and beyond that by seeds. */
import { cell as cellType, isBuiltIn, pointsOf, type Cell } from '../../api/covering.ts';
import type { Sense } from '../../api/jobs.ts';
import { Refusal } from '../../api/refusal.ts';
import { wordsIn } from '../../covering/job-search.ts';
import { COVERING_JOBS } from '../../covering/job.ts';
import { isValid } from '../../covering/verifier/verify.ts';
import { checked } from '../../jobs/options.ts';
import { seedOf, type Division, type Verification } from '../division.ts';
import type { Scored } from '../protocol.ts';
import { spreading, type Divider } from './spreading.ts';

/** A search favours the groups that do best. Finer shares would leave most tasks with none of those. */
const MAX_SHARES = 4;

export const COVERING_TALLIES = ['trials', 'moves'];

export function* verifyCode(cell: Cell, { objective, solution }: Scored): Verification {
  if (solution.length !== objective * Float64Array.BYTES_PER_ELEMENT || !Number.isInteger(objective)) {
    return `its size is not the ${objective} that it claims`;
  }
  const [words, points] = [wordsIn(solution), pointsOf(cell.axes)];
  const isSound = (word: number, at: number): boolean =>
    Number.isInteger(word) && word > (words[at - 1] ?? -1) && word < points;
  if (!words.every(isSound)) return 'its words are not different points of the space, in order';
  return (yield* isValid(cell, words)) ? undefined : `it is no ${cell.goal}`;
}

/** A plugin is code, and nothing that comes over a queue may say what code to run. */
export function checkPortable({ metric }: Cell): void {
  if (!isBuiltIn(metric)) throw new Refusal(`The metric ${metric} is a plugin, and workers on a queue run none.`);
}

export function senseOnQueue(cell: Cell): Sense {
  checkPortable(cell);
  return cell.goal === 'covering' ? 'min' : 'max';
}

export const byGroups: Divider = ({ facts: { lowerBound } }, reading) => {
  const cell = checked(cellType, reading);
  const division: Division = {
    tallies: COVERING_TALLIES,
    traits: ['hostBytes', 'deviceBytes', 'ballSize', 'threads', 'foundBy', 'groupOrder'],
    bound: typeof lowerBound === 'number' ? lowerBound : undefined,
    task(index, among, settings) {
      const seed = seedOf(settings, index);
      const count = settings.symmetry === 'auto' ? Math.min(among, MAX_SHARES) : 1;
      const share = { index: index % count, count };
      const name = count > 1 ? `groups ${share.index + 1}/${count}, seed ${seed}` : `seed ${seed}`;
      return { kind: 'covering', name, reading, settings: { ...settings, seed, share } };
    },
    verify: (_, code) => verifyCode(cell, code),
  };
  return { division, senseOnQueue: () => senseOnQueue(cell) };
};

export const SPREAD_COVERING_JOBS = spreading(COVERING_JOBS, byGroups);
