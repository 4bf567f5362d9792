import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { OptimizationModel } from '../../electron/api/optimize.ts';
import { readModel } from '../../electron/ising/files/read-model.ts';
import { covarianceOf, matrixWorkbook } from '../../electron/optimize/benchmarks/market.ts';
import { startSwapSearch } from '../../electron/optimize/benchmarks/swap-search.ts';
import { solveNow } from '../../electron/optimize/solve.ts';
import { Author } from '../../electron/workbook/authoring.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import { CPU } from '../support/backends.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';

const choosing = (
  goal: 'min' | 'max',
  count: number,
  constraints: OptimizationModel['constraints'] = [],
): OptimizationModel => ({
  objective: { goal, cell: 'B1' },
  decisions: [{ cells: `A1:A${count}`, kind: 'binary' }],
  constraints,
  nonNegative: true,
});

describeWithShared('ising', 'public instances as ordinary sheets, with default settings', () => {
  it('bqp250-1, as a matrix, reaches -45,607', () => {
    const [, ...entries] = readFileSync(sharedPath('ising/biqmac/bqp250-1.sparse'), 'utf8').trim().split('\n');
    const matrix = new Float64Array(250 * 250);
    for (const entry of entries) {
      const [i, j, weight] = entry.trim().split(/\s+/).map(Number) as [number, number, number];
      matrix[(i - 1) * 250 + j - 1] = matrix[(j - 1) * 250 + i - 1] = weight;
    }
    using workbook = matrixWorkbook(250, matrix);
    const answer = solveNow(workbook, choosing('min', 250), { compute: CPU });
    expect(answer).toMatchObject({ engine: 'annealing', status: 'feasible', objective: -45_607 });
  });

  it('G1, as a list of edges, reaches 11,624', () => {
    const { heads, tails, names } = readModel(readFileSync(sharedPath('ising/gset/G1.txt.gz')), 'G1.txt.gz', {}).model;
    const last = heads.length;
    const { document } = createDocument('Sheet1', (transaction, sheet) => {
      const author = new Author(transaction, sheet);
      author.data('A1:A800', () => 0);
      author.data(`D1:D${last}`, (edge) => Number(names[heads[edge]!]));
      author.data(`E1:E${last}`, (edge) => Number(names[tails[edge]!]));
      author.type(`F1:G${last}`, '=INDEX($A$1:$A$800,D1)');
      author.type(`H1:H${last}`, '=F1+G1-2*F1*G1');
      author.type('B1', '=SUM(H:H)');
    });
    const answer = solveNow({ document }, choosing('max', 800), { compute: CPU });
    expect(answer).toMatchObject({ engine: 'annealing', status: 'feasible', objective: 11_624 });
  });
});

describe('a small portfolio', () => {
  it('has one least risk by enumeration, by annealing and by the baseline of the benchmark', async () => {
    const covariance = covarianceOf(14);
    using workbook = matrixWorkbook(14, covariance);
    const model = choosing('min', 14, [{ left: 'B2', relation: '=', right: '5' }]);
    const proved = solveNow(workbook, model, { compute: CPU, engine: 'enumeration' });
    const { result } = await startSwapSearch({ covariance, assets: 14, chosen: 5, seconds: 0.3 });
    expect(proved.status).toBe('optimal');
    expect(solveNow(workbook, model, { compute: CPU, engine: 'annealing' }).cells).toEqual(proved.cells);
    expect((await result).objective).toBeCloseTo(proved.objective!, 9);
  });
});
