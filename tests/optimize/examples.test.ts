import { expect, it } from 'vitest';
import type { ExampleName } from '../../electron/api/examples.ts';
import { savedModel } from '../../electron/optimize/saved-model.ts';
import { solveNow } from '../../electron/optimize/solve.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { createExample } from '../../electron/workbook/example.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';

const compute = { backend: 'cpu', device: 0 } as const;

/** With the answer's values in order, and the constants of the sheet column after column. */
function solve(name: ExampleName, areas: string[], seconds?: number) {
  const { document } = createExample(name);
  const answer = solveNow({ document }, savedModel(document)!, { compute, seed: 1, seconds });
  using workbook = new Workbook(document, compute);
  const [sheet] = document.sheetNames.keys();
  const data = areas.map((area) => {
    const boxes = workbook.values.read(sheet!, areaNamed(area));
    return Array.from({ length: boxes.length }, (_, index) => Number(boxes.get(index)));
  });
  return { ...answer, point: Object.values(answer.cells), data };
}

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i]!, 0);

it('packs the knapsack as well as brute force', () => {
  const { status, objective, data } = solve('knapsack', ['B5:B20', 'C5:C20', 'D5:D20']);
  let best = 0;
  for (let bits = 0; bits < 2 ** 16; bits++) {
    const taken = data[0]!.map((_, i) => (bits >> i) & 1);
    const [weight, volume, usefulness] = data.map((column) => dot(column, taken));
    if (weight! <= 9 + 1e-9 && volume! <= 36) best = Math.max(best, usefulness!);
  }
  expect([status, objective]).toEqual(['optimal', best]);
});

it('fills the roster at the cost of the cheapest 31 shifts that the contracts allow', () => {
  const { status, objective, data } = solve('roster', ['J5:J12', 'K5:K12', 'L5:L12']);
  const [pay, fewest, most] = data as [number[], number[], number[]];
  const optional = pay.flatMap((rate, i) => Array<number>(most[i]! - fewest[i]!).fill(rate)).sort((a, b) => a - b);
  const extra = optional.slice(0, 31 - fewest.reduce((a, b) => a + b));
  expect([status, objective]).toEqual(['optimal', extra.reduce((a, b) => a + b, dot(pay, fewest))]);
});

it('holds 8 assets that no swap improves', () => {
  const { objective, point, data } = solve('portfolio', ['B5:B44', 'J5:AW44']);
  const [returns, covariance] = data as [number[], number[]];
  const score = (held: number[]): number => {
    const exposures = held.map((_, i) => dot(held, covariance.slice(40 * i)));
    return dot(held, returns) / 8 - (2 * dot(held, exposures)) / 64;
  };
  expect(dot(point, point)).toBe(8);
  expect(objective).toBeCloseTo(score(point), 12);
  const swaps = point.flatMap((a, i) => point.flatMap((b, j) => (a > b ? score(point.with(i, 0).with(j, 1)) : [])));
  expect(Math.max(...swaps)).toBeLessThanOrEqual(score(point));
});

it('finds a cut that no move of one person improves', () => {
  const { objective, point, data } = solve('maxCut', ['D5:D124', 'E5:E124', 'F5:F124']);
  const [from, to, weights] = data as [number[], number[], number[]];
  const cut = (rooms: number[]): number =>
    weights.reduce((sum, weight, k) => sum + weight * Number(rooms[from[k]! - 1] !== rooms[to[k]! - 1]), 0);
  expect(objective).toBe(cut(point));
  expect(Math.max(...point.map((room, i) => cut(point.with(i, 1 - room))))).toBeLessThanOrEqual(cut(point));
});

it('finds a fall in prices that a million loans can bear, and names the first cell that is not linear', () => {
  const { status, objective, reason } = solve('mortgages', [], 3);
  expect([status, reason]).toEqual(['feasible', expect.stringContaining('Mortgages!J2 divides')]);
  // The sheet starts at 20%, and loses over 2% at 40%.
  expect(objective).toBeGreaterThanOrEqual(0.2);
  expect(objective).toBeLessThan(0.4);
}, 120_000);
