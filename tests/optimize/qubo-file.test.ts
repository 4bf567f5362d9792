import { describe, expect, it } from 'vitest';
import { readModel } from '../../electron/ising/files/read-model.ts';
import type { Model } from '../../electron/ising/model.ts';
import {
  FAMILIES,
  binaries,
  bruteForce,
  modelOf,
  objectiveIfFeasible,
  polynomial,
  type SmallModel,
} from '../../electron/optimize/anneal/generated.ts';
import { quboText } from '../../electron/optimize/anneal/qubo-file.ts';
import { wholeRow } from '../../electron/optimize/anneal/whole-row.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

const MOST_BITS = 20;

const textOf = ({ task, programme }: SmallModel) => [...quboText(task, programme)].join('');
const read = (text: string) => readModel(Buffer.from(text), 'model.qubo', {});

/** Tries every assignment, in the order of a Gray code. */
function minimumOf({ linear, heads, tails, weights }: Model) {
  const size = linear.length;
  const matrix = new Float64Array(size * size);
  weights.forEach(
    (weight, k) => (matrix[heads[k]! * size + tails[k]!] = matrix[tails[k]! * size + heads[k]!] = weight),
  );
  const fields = linear.slice();
  let [value, bits, lowest] = [0, 0, { value: 0, bits: 0 }];
  for (let count = 1; count < 2 ** size; count++) {
    const bit = 31 - Math.clz32(count & -count);
    const sign = (bits ^= 1 << bit) & (1 << bit) ? 1 : -1;
    value += sign * fields[bit]!;
    for (let other = 0; other < size; other++) fields[other]! += sign * matrix[bit * size + other]!;
    if (value < lowest.value) lowest = { value, bits };
  }
  return lowest;
}

/** By the comments alone. */
function pointOf(text: string, bits: number, size: number) {
  const point = new Float64Array(size);
  for (const [, row, start] of text.matchAll(/^c Sheet1!A(\d+) starts at (\S+)$/gm))
    point[Number(row) - 1] = Number(start);
  for (const [, bit, amount, row] of text.matchAll(/^c bit (\d+) adds (\d+) to Sheet1!A(\d+)$/gm))
    point[Number(row) - 1]! += ((bits >> Number(bit)) & 1) * Number(amount);
  return point;
}

describe('an exported QUBO', () => {
  const { tangle, ...exact } = FAMILIES;

  it.each(Object.entries(exact))('has the optimum of a %s model as its minimum', (_, make) => {
    let tried = 0;
    for (let seed = 0; tried < 6; seed++) {
      const model = make(new Random(seed));
      const text = textOf(model);
      const { model: qubo, notes } = read(text);
      if (qubo.names.length > MOST_BITS) continue;
      tried++;
      const { value, bits } = minimumOf(qubo);
      const sign = text.includes('is minus Sheet1!B1.') ? -1 : 1;
      const optimum = bruteForce(model)!;
      expect(notes.join()).not.toMatch(/repeat|twice|more than once/);
      expect(sign * (value + Number(/^c offset (\S+)$/m.exec(text)![1]))).toBeCloseTo(optimum, 2);
      expect(objectiveIfFeasible(model, pointOf(text, bits, model.task.variables.length))).toBeCloseTo(optimum, 7);
    }
  });

  it('says which constraints were rounded, and which cannot hold', () => {
    const rows = [
      [polynomial([1, Math.SQRT2, Math.PI]), '<=', 4],
      [polynomial([1, 1, 1]), '=', 5],
    ] as const;
    const text = textOf(modelOf(binaries(3), 'min', polynomial([1, 1, 1]), rows));
    expect(text).toContain('c The weights in Sheet1!C1 <= 4 are rounded');
    expect(text).toContain('c Sheet1!C2 = 5 cannot hold');
  });

  it("keeps a sheet's name inside its comment", () => {
    const { task, programme } = tangle(new Random(1));
    const odd = textOf({ task: { ...task, nameOf: () => `'a,b;c\n0 0 9'!A1` }, programme });
    expect(read(odd).model).toEqual(read(textOf({ task, programme })).model);
  });

  it('is refused for a cell that is not bounded, and for too many terms', () => {
    expect(() => textOf(modelOf([[0, Infinity]], 'min', polynomial([1]), []))).toThrow(
      'The model cannot be written as a QUBO, as Sheet1!A1 has no upper bound.',
    );
    const all = polynomial(new Array(9000).fill(1));
    expect(() => textOf(modelOf(binaries(9000), 'min', all, [[all, '=', 5]]))).toThrow('more than 33,554,432 terms');
  });
});

describe('a row in whole numbers', () => {
  it.each([
    [
      [0.1, 0.1 + 0.2, 12.34],
      [5, 15, 617],
    ],
    [
      [1 / 3, -1 / 7, 2],
      [7, -3, 42],
    ],
    [
      [4e9, 6e9],
      [2, 3],
    ],
  ])('of %j has the weights %j', (given, weights) => {
    expect(wholeRow(given, [-Infinity, 1], 1024)).toMatchObject({ weights, isExact: true });
  });

  it('is dropped if it always holds', () => expect(wholeRow([1, -2], [-2, Infinity], 1024)).toBeNull());
});
