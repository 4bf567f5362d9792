import { existsSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import type { Job } from '../../electron/api/jobs.ts';
import type { Answer } from '../../electron/api/optimize-job.ts';
import { comparisonsIn } from '../../electron/cli/optimize-command.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';
import { shell } from './support.ts';

const KNAPSACK = [
  ...[
    [60, 10],
    [100, 20],
    [120, 30],
  ].flatMap(([worth, weight], i) => [`B${i + 1}=${worth}`, `C${i + 1}=${weight}`]),
  'E1==SUMPRODUCT(A1:A3,B1:B3)',
  'E2==SUMPRODUCT(A1:A3,C1:C3)',
  "'a<=b'!A1=50",
  'My plan!A1=220',
];
const PACK = ['--maximize', 'Sheet1!E1', '--binary', 'Sheet1!A1:A2', '--binary', 'A3'];

function optimizing(lines: readonly string[]) {
  const session = shell();
  expect(session.run(['edit', 'book.warp'], `${lines.join('\n')}\n`).status).toBe(0);
  function json<T = Answer & { job: string }>(...args: string[]) {
    const { status, stdout, stderr } = session.run([...args, '--json']);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout) as T;
  }
  return { ...session, json };
}

describe('optimize', () => {
  it('prints the answer, saves it in a copy, and leaves a job that can be exported', () => {
    const { json, cells, run } = optimizing(KNAPSACK);
    const answer = json(
      'optimize',
      'book.warp',
      ...PACK,
      '--subject-to',
      "'a<=b'!A1>=Sheet1!E2",
      '--subject-to',
      'My plan!A1>=E1',
      '--out',
      'best.xlsx',
    );
    expect(answer).toMatchObject({
      status: 'optimal',
      objective: 220,
      backend: 'cpu',
      engine: 'highs',
      violations: [],
    });
    expect(answer.cells).toEqual({ 'Sheet1!A1': 0, 'Sheet1!A2': 1, 'Sheet1!A3': 1 });
    expect(cells('best.xlsx')).toMatchObject({ A1: 0, A2: 1, A3: 1, E1: 220 });
    expect(cells('book.warp').E1).toBe(0);
    expect(json('jobs', 'list')).toMatchObject([{ id: answer.job, kind: 'optimize', state: 'finished', best: 220 }]);
    expect(run(['jobs', 'export', answer.job, '--format', 'csv']).stdout).toContain('Sheet1!A2,1\r\n');
  });

  it('tells what fails where there is no solution, and saves nothing', () => {
    const { run, json, at } = optimizing(KNAPSACK);
    const { status, stdout } = run(['optimize', 'book.warp', ...PACK, '--subject-to', 'E2>=75', '--out', 'best.xlsx']);
    expect(stdout).toMatch(/^status +infeasible$/m);
    expect(stdout).toContain('Sheet1!E2 >= 75 fails by 15');
    expect([status, existsSync(at('best.xlsx'))]).toEqual([1, false]);
    expect(json('jobs', 'list')).toMatchObject([{ state: 'finished', best: null }]);
  });

  it('exports the model, and refuses in one sentence that names the file', () => {
    const { run, at } = optimizing(KNAPSACK);
    expect(run(['optimize', 'book.warp', ...PACK, '--subject-to', 'E2<=50', '--export', 'm.lp']).status).toBe(0);
    expect(readFileSync(at('m.lp'), 'utf8')).toMatch(/^maximi[sz]e/im);
    expect(run(['optimize', 'book.warp'])).toMatchObject({
      status: 1,
      stderr: 'Cannot optimise book.warp: it has no saved model, and no cells to change were named.\n',
    });
    expect(run(['optimize', 'book.warp', ...PACK, '--minimize', 'E2']).status).toBe(2);
  });

  it('goes on after kill -9, without the file', async () => {
    const { json, start, at } = optimizing(['B1:B60==ABS(A1-A2)*MOD(ROW()*7,11)+MOD(A1*ROW(),13)', 'C1==SUM(B1:B60)']);
    const { child, ended, says } = start(
      'optimize book.warp --minimize C1 --all-different A1:A60 --time 600'.split(' '),
    );
    await says(/best.*\n.*best/);
    process.kill(-child.pid!, 'SIGKILL');
    const reported = Number([...(await ended).stderr.matchAll(/best (\d+)/g)].at(-1)![1]);
    rmSync(at('book.warp'));
    const { id } = await vi.waitUntil(() => json<Job[]>('jobs', 'list').find(({ state }) => state === 'interrupted'), {
      timeout: 60_000,
    });
    const { status, objective, cells } = json('jobs', 'resume', id, '--time', '0.3');
    const order = Object.values(cells);
    const costs = order.map((x, i) => Math.abs(x - (order[i + 1] ?? 0)) * (((i + 1) * 7) % 11) + ((x * (i + 1)) % 13));
    expect([status, new Set(order).size, objective]).toEqual(['feasible', 60, costs.reduce((sum, cost) => sum + cost)]);
    expect(objective).toBeLessThanOrEqual(reported);
  });

  it('splits a constraint at its own signs alone', () => {
    expect(comparisonsIn('0 <= SUMIF(A:A,">=2") ≤ IF(B1=1,T[a=b],2)')).toEqual([
      { left: '0', relation: '<=', right: 'SUMIF(A:A,">=2")' },
      { left: 'SUMIF(A:A,">=2")', relation: '<=', right: 'IF(B1=1,T[a=b],2)' },
    ]);
    for (const text of ['A1<5', 'A1<>5', 'A1<=', 'A1']) expect(() => comparisonsIn(text)).toThrow('<=, = or >=');
  });
});

describeWithShared('solver-workbooks', 'optimize with no cells named', () => {
  it("uses the workbook's own model, and lays flags over it", () => {
    const { run } = shell();
    const objectiveWith = (...flags: string[]) =>
      (JSON.parse(run(['optimize', sharedPath('solver-workbooks/knapsack.xlsx'), ...flags, '--json']).stdout) as Answer)
        .objective;
    expect(objectiveWith()).toBe(56);
    expect(objectiveWith('--minimize', 'B3')).toBe(0);
  });
});
