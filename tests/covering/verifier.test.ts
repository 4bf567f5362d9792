import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { METRICS, cell as cellType, pointsOf, type Cell } from '../../electron/api/covering.ts';
import { readCode } from '../../electron/covering/code-file.ts';
import { distanceOf } from '../../electron/covering/verifier/distances.ts';
import { digitsOf, indexOf } from '../../electron/covering/verifier/points.ts';
import { isValid, verify, verifyByDefinition } from '../../electron/covering/verifier/verify.ts';
import { finish } from '../../electron/platform/work.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { describeWithShared, sharedPath, sharedTable } from '../support/shared-data.ts';

const cellOf = (axes: number[], radius: number, rest = {}) => cellType.parse({ axes, radius, ...rest });
const wordsOf = (code: number[][], { axes }: Cell) => Float64Array.from(code, (word) => indexOf(word, axes));

function randomWords({ axes }: Cell, count: number, random: Random): Float64Array {
  return Float64Array.from(new Set(Array.from({ length: count }, () => random.between(0, pointsOf(axes) - 1))));
}

/** Gives whether the code is valid. */
function expectAgreement(cell: Cell, words: Float64Array): boolean {
  const { examples, ...counts } = finish(verify(cell, words));
  const { examples: plainExamples, ...expected } = finish(verifyByDefinition(cell, words));
  const label = JSON.stringify({ ...cell, words: [...words] });
  expect(counts, label).toEqual(expected);
  expect(finish(isValid(cell, words)), label).toBe(expected.valid);
  expect(new Set(examples.map(String)).size, label).toBe(plainExamples.length);
  for (const point of examples) {
    const near = words.filter(
      (word) => distanceOf(cell.metric)(digitsOf(word, cell.axes), point, cell.axes) <= cell.radius,
    );
    expect(cell.goal === 'covering' ? near.length < cell.multiplicity : near.length > cell.multiplicity).toBe(true);
  }
  return expected.valid;
}

describe.each(METRICS)('under %s', (metric) => {
  it('agrees with the definition on small cells of every kind', () => {
    const random = new Random(1);
    const verdicts = Array.from({ length: 250 }, () => {
      const axes = Array.from({ length: random.between(1, 4) }, () => random.between(2, 7));
      const rest = {
        metric,
        multiplicity: random.chance(0.6) ? 1 : 2,
        goal: random.chance(0.7) ? 'covering' : 'packing',
      };
      const cell = cellOf(axes, random.chance(0.05) ? 20 : random.between(0, 3), rest);
      return expectAgreement(cell, randomWords(cell, random.between(0, 24), random));
    });
    expect(new Set(verdicts).size).toBe(2);
  });

  it('agrees with it across slabs', () => {
    const random = new Random(2);
    const cells = [
      cellOf([300, 2, 250], metric === 'hamming' ? 2 : 70, { metric }),
      cellOf([5, 9, 3, 6, 4, 7, 8], { hamming: 5, lee: 9, torus_linf: 3, grid_linf: 4 }[metric], { metric }),
    ];
    for (const cell of cells) expectAgreement(cell, randomWords(cell, 7, random));
  });

  it('dilates to the same verdict as counting, on either side of the covering radius', () => {
    const random = new Random(3);
    const axes = [11, 9, 12, 10, 13, 11, 5];
    const words = randomWords(cellOf(axes, 0), 150, random);
    let radius = 0;
    while (!finish(isValid(cellOf(axes, radius, { metric }), words))) radius++;
    expect([radius - 1, radius].map((r) => finish(verify(cellOf(axes, r, { metric }), words)).valid)).toEqual([
      false,
      true,
    ]);
  });
});

it('knows the perfect codes', () => {
  const binary = cellOf(new Array(15).fill(2), 1);
  const syndrome = (word: number) =>
    digitsOf(word, binary.axes).reduce((sum, bit, axis) => sum ^ (bit * (axis + 1)), 0);
  const hamming = Float64Array.from({ length: 2 ** 15 }, (_, word) => word).filter((word) => syndrome(word) === 0);
  const tiling = { valid: true, uncovered: 0, overcovered: 0, maxMultiplicity: 1 };
  expect(finish(verify(binary, hamming))).toMatchObject({ ...tiling, words: 2048, coveredOnce: 2 ** 15 });
  expect(finish(verify({ ...binary, goal: 'packing' }, hamming))).toMatchObject(tiling);
  expect(finish(verify(binary, hamming.subarray(1)))).toMatchObject({ valid: false, uncovered: 16 });

  const torus = cellOf([5, 5], 1, { metric: 'lee' });
  const diagonal = [0, 1, 2, 3, 4].map((row) => [row, (2 * row) % 5]);
  expect(finish(verify(torus, wordsOf(diagonal, torus)))).toMatchObject({ ...tiling, coveredOnce: 25 });
});

it('says how far it is, can be cancelled, and names a point whose index is past 2^32', () => {
  const cell = cellOf([2, 2 ** 16, 2 ** 15 + 1], 2 ** 15, { metric: 'grid_linf' });
  const check = verify(cell, wordsOf([[1, 2 ** 16 - 1, 2 ** 15]], cell));
  expect(check.next().value).toBeLessThan(0.01);
  expect(check.return(undefined as never).done).toBe(true);

  // Its last slab alone, since the whole takes seconds.
  const native = new (addon().Verifier)('grid_linf', [2, 2 ** 15 + 1, 2 ** 16], 2 ** 16 - 2, Float64Array.of(0));
  const { faults, examples } = native.count(native.slabs - 1, native.slabs, 1, 1, 1);
  expect([faults, examples]).toEqual([1, [pointsOf(cell.axes) - 1]]);
});

it('throws on words and arguments that make no sense', () => {
  const cell = cellOf([3, 3], 1);
  for (const words of [[9], [-1], [0.5], [NaN], [4, 2, 4]]) {
    for (const check of [verify, isValid, verifyByDefinition]) {
      expect(() => check(cell, Float64Array.from(words)).next()).toThrow(/different points/);
    }
  }
  const Verifier = addon().Verifier as new (...args: unknown[]) => InstanceType<ReturnType<typeof addon>['Verifier']>;
  const none = new Float64Array();
  const wrong = [[], ['x', [3], 1, none], ['lee', [], 1, none], ['lee', [1], 1, none], ['lee', [3], -1, none]];
  wrong.push(['lee', [3], 1, Float64Array.of(2, 1)], ['lee', [3], 1, [0]], ['lee', new Array(41).fill(2), 1, none]);
  for (const args of wrong) expect(() => new Verifier(...args)).toThrow();
  const native = new Verifier('lee', [3], 17, none);
  expect(() => native.count(0, 2, 1, 1, 1)).toThrow(/slabs/);
  expect(() => native.covers(0, 1, 1)).toThrow(/too large/);
  native.close();
  expect(() => native.covers(0, 1, 1)).toThrow(/closed/);
});

describeWithShared('covering', 'published codes', () => {
  it('verify with the listed counts', () => {
    const rows = sharedTable('covering/codes/expected.csv');
    expect(rows).toHaveLength(3);
    for (const row of rows) {
      const cell = cellOf(row.axes!.split('x').map(Number), Number(row.R), { metric: row.metric });
      const { words } = readCode(readFileSync(sharedPath('covering/codes', row.file!)), row.file!, cell);
      const verdict = finish(verify(cell, words));
      expect([verdict.words, verdict.uncovered, verdict.coveredOnce, verdict.maxMultiplicity].map(String)).toEqual([
        row.words,
        row.uncovered,
        row.covered_once,
        row.max_multiplicity,
      ]);
      expect(finish(isValid(cell, words))).toBe(true);
      expect(finish(isValid(cell, words.subarray(1)))).toBe(false);
    }
  });
});
