/** Random small models of every class, each written twice: as formulas, and as functions to try every point with. */
import { describe, expect, it } from 'vitest';
import type { EngineName } from '../../electron/api/optimize-job.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { solved, type Stated } from './support/stated.ts';

interface Term {
  readonly text: string;
  readonly at: (x: readonly number[]) => number;
}

const SIZE = 6;
/** Each start of HiGHS, and each search of a space this small, takes longer than many enumerations. */
const MODELS = { enumerated: 12, others: 3 };
const TABLE = [7, -3, 12, 0, 5, -8, 9];
const CELLS = `A1:A${SIZE}`;

const sumOf = (count: number, term: (index: number) => Term): Term => {
  const terms = Array.from({ length: count }, (_, index) => term(index));
  return { text: terms.map(({ text }) => text).join('+'), at: (x) => terms.reduce((sum, { at }) => sum + at(x), 0) };
};

const linear = (random: Random): Term =>
  sumOf(SIZE, (i) => {
    const weight = random.between(-5, 9);
    return { text: `${weight}*A${i + 1}`, at: (x) => weight * x[i]! };
  });

const quadratic = (random: Random): Term =>
  sumOf(2 * SIZE, () => {
    const [weight, i, j] = [random.between(-9, 9), random.between(0, SIZE - 1), random.between(0, SIZE - 1)];
    return { text: `${weight}*A${i + 1}*A${j + 1}`, at: (x) => weight * x[i]! * x[j]! };
  });

function other(random: Random): Term {
  const [top, bottom, i] = [quadratic(random), linear(random), random.between(0, SIZE - 1)];
  return {
    text: `(${top.text})/(1+ABS(${bottom.text}))+INDEX({${TABLE.join(',')}},A${i + 1}+1)`,
    at: (x) => top.at(x) / (1 + Math.abs(bottom.at(x))) + TABLE[x[i]!]!,
  };
}

function pointsOf(values: readonly number[], areDistinct = false): number[][] {
  let points: number[][] = [[]];
  for (let i = 0; i < SIZE; i++)
    points = points.flatMap((x) =>
      values.filter((value) => !areDistinct || !x.includes(value)).map((value) => [...x, value]),
    );
  return points;
}

const SPACES: Record<string, { stated: Stated; points: number[][] }> = {
  binary: { stated: { binary: CELLS }, points: pointsOf([0, 1]) },
  integer: { stated: { integer: CELLS, subjectTo: [`${CELLS}<=3`] }, points: pointsOf([0, 1, 2, 3]) },
  order: { stated: { integer: CELLS, allDifferent: CELLS }, points: pointsOf([1, 2, 3, 4, 5, 6], true) },
};

const CASES: [kind: string, make: typeof linear, engine: EngineName | 'auto', spaces: string[]][] = [
  ['linear', linear, 'auto', ['binary', 'integer', 'order']],
  ['quadratic', quadratic, 'auto', ['binary', 'integer', 'order']],
  ['quadratic', quadratic, 'annealing', ['binary']],
  ['other', other, 'auto', ['binary', 'integer', 'order']],
  ['other', other, 'population', ['binary', 'integer']],
];

describe.each(CASES.map(([kind, make, engine, spaces]) => ({ kind, make, engine, spaces })))(
  'random $kind models, with the engine $engine',
  ({ make, engine, spaces }) => {
    it.each(spaces)('equal brute force over %s cells', (space) => {
      const { stated, points } = SPACES[space]!;
      for (let seed = 0; seed < MODELS[engine === 'auto' && make !== linear ? 'enumerated' : 'others']; seed++) {
        const random = new Random(seed);
        const [objective, equation, limit] = [
          make(random),
          linear(random),
          (engine === 'annealing' ? linear : make)(random),
        ];
        const [total, most] = [equation.at(random.pick(points)), Math.ceil(limit.at(random.pick(points))) + 0.125];
        const isMet = (x: readonly number[]) => equation.at(x) === total && limit.at(x) <= most;
        const sense = random.pick(['min', 'max'] as const);
        const best = Math[sense](...points.filter(isMet).map(objective.at));

        const cells = { C1: `=${objective.text}`, C2: `=${equation.text}`, C3: `=${limit.text}` };
        const subjectTo = [...(stated.subjectTo ?? []), `C2=${total}`, `C3<=${most}`];
        const answer = solved(cells, { ...stated, [sense]: 'C1', subjectTo }, { engine, seed });
        const label = `seed ${seed}`;
        if (engine === 'auto') expect(answer.status, label).toBe(Number.isFinite(best) ? 'optimal' : 'infeasible');
        expect(answer.objective, label).toEqual(Number.isFinite(best) ? expect.closeTo(best, 9) : null);
        if (Number.isFinite(best))
          expect([isMet(answer.values), objective.at(answer.values)]).toEqual([true, expect.closeTo(best, 9)]);
      }
    });
  },
);
