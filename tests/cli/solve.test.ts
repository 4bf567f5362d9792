import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import type { Job } from '../../electron/api/jobs.ts';
import { asGset, cutOf, everyCut, tangle } from '../support/max-cut.ts';
import { shell } from './support.ts';

const [SMALL, LARGE] = [tangle(12), tangle(3000)];

function solving() {
  const sh = shell({ small: asGset(SMALL), large: asGset(LARGE) });
  const json = (...args: string[]) => {
    const { status, stdout, stderr } = sh.run([...args, '--json']);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const list = (): Job[] => json('jobs', 'list');
  const until = (state: string) =>
    vi.waitUntil(() => list().find((job) => job.state === state), { timeout: 60_000, interval: 50 });

  /** A solve that would run for an hour. Resolves once it has reported a best. */
  async function solveAtLength() {
    const run = sh.start(['solve', 'large', '--time', '3600', '--json']);
    await run.says(/best/);
    return { ...run, job: await until('running') };
  }
  return { ...sh, json, list, until, solveAtLength };
}

const lastReported = (stderr: string) => Number([...stderr.matchAll(/best (\S+)/g)].at(-1)![1]);

describe('solve', () => {
  it('finds the largest and the smallest cut, under the names in the file', () => {
    const { json, list } = solving();
    const cuts = everyCut(SMALL);
    for (const [sense, optimum] of [
      ['max', Math.max(...cuts)],
      ['min', Math.min(...cuts)],
    ] as const) {
      const result = json('solve', 'small', '--sense', sense, '--time', '60', `--target=${optimum}`, '--seed', '7');
      expect(result).toMatchObject({ objective: optimum, sense, stopped: 'target', seed: 7 });
      expect(Object.keys(result.assignment)).toEqual(Array.from({ length: 12 }, (_, node) => String(node + 1)));
      expect(cutOf(SMALL, result.assignment)).toBe(optimum);
      expect(list()[0]).toMatchObject({ id: result.job, kind: 'ising', state: 'finished', best: optimum });
    }
  });

  it('hands every setting to the job', () => {
    const { at, json } = solving();
    writeFileSync(at('starts'), '# two states\n010101010101\n1 -1 1 1 1 1 1 1 1 1 1 -1\n');
    const flags = `--algorithm gibbs --seed 3 --reads 2 --sweeps 40 --sweeps-per-beta 4 --rounds 2 --schedule linear
      --beta-range 0.1,2 --exact --max-nodes 12 --start starts --time 1 --backend cpu --format gset`;
    const { job, backend } = json('solve', 'small', ...flags.split(/\s+/));
    expect(backend).toBe('cpu');
    expect(json('jobs', 'show', job).settings).toEqual({
      algorithm: 'gibbs',
      seed: 3,
      reads: 2,
      sweeps: 40,
      sweepsPerBeta: 4,
      rounds: 2,
      schedule: 'linear',
      betaRange: [0.1, 2],
      exact: true,
      maxNodes: 12,
      startStates: ['010101010101', '101111111110'],
    });
  });

  it('refuses in one sentence, and makes no job', () => {
    const { at, run, list } = solving();
    writeFileSync(at('bad'), '3 2\n1 2 1\n1 9 1\n');
    writeFileSync(at('short'), '0101\n');
    for (const [args, status, sentence] of [
      ['solve absent', 1, /^Cannot open absent: there is no such file/],
      ['solve bad --format gset', 1, /^Cannot open bad: .*line 3/],
      ['solve small --start short', 1, /^Cannot open short: line 1 has 4 values for 12 variables/],
      ['solve small --out nowhere/a.csv', 1, /^Cannot save a.csv: there is no such file or folder/],
      ['solve small --out ./small', 1, /^Cannot save small: it is the model/],
      ['solve small --max-nodes 11', 1, /^Cannot solve small: the model has 12 variables/],
      ['solve small --time 0', 2, /--time.*above 0/],
      ['solve small --beta-range 2,1', 2, /--beta-range.*the lower first/],
      ['jobs resume ../..', 1, /^There is no job "..\/.."/],
      ['jobs export 0123abcd', 1, /^There is no job "0123abcd"/],
    ] as const) {
      const outcome = run([...args.split(' '), '--json']);
      expect(outcome, args).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^[^\n]+\.\n$/) });
      expect(outcome.stderr).toMatch(sentence);
    }
    expect(list()).toEqual([]);
  });

  it('keeps what it had found when the disk fills', () => {
    const { at, script, json, list } = solving();
    writeFileSync(at('wide'), asGset(tangle(200)));
    // The model and the solutions are under this limit on a file's size, and the state of so many reads is over it.
    const { status, stderr } = script('ulimit -f 32; exec "$0" solve wide --reads 4096 --time 60');
    expect({ status, stderr }).toEqual({
      status: 1,
      stderr: expect.stringMatching(/Cannot save the job's \d+.state: /),
    });
    const [{ id, state, best }] = list() as [Job];
    expect(state).toBe('failed');
    expect(json('jobs', 'resume', id, '--time', '0.1').objective).toBeGreaterThanOrEqual(best!);
  });

  it('gives the same answer for the same seed and sweeps, even when killed on the way', async () => {
    const { json, start, until } = solving();
    const args = 'solve large --backend cpu --algorithm sa --seed 5 --reads 1 --sweeps 300 --rounds 6'.split(' ');
    const { objective, assignment, rounds } = json(...args);
    const { child, says, ended } = start(args);
    await says(/best/);
    process.kill(-child.pid!, 'SIGKILL');
    await ended;
    expect(json('jobs', 'resume', (await until('interrupted')).id)).toMatchObject({ objective, assignment, rounds });
  });

  it('prints the best so far on Ctrl+C', async () => {
    const { solveAtLength, list } = solving();
    const { child, ended } = await solveAtLength();
    // A terminal signals the whole group.
    process.kill(-child.pid!, 'SIGINT');
    const { status, stdout } = await ended;
    const result = JSON.parse(stdout);
    expect(status).toBe(130);
    expect(cutOf(LARGE, result.assignment)).toBe(result.objective);
    expect(list()).toMatchObject([{ state: 'cancelled', best: result.objective }]);
  });
});

describe('jobs', () => {
  it.each(['the command', 'the job', 'both'])('resumes after kill -9 of %s, without the file', async (victim) => {
    const { at, run, json, until, solveAtLength } = solving();
    const { child, ended, job } = await solveAtLength();
    process.kill({ 'the command': child.pid!, 'the job': job.pid!, both: -child.pid! }[victim]!, 'SIGKILL');
    const { status, stderr } = await ended;
    const hint = `"warpsheet jobs resume ${job.id}"`;
    if (victim === 'the job') expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(hint) });
    rmSync(at('large'));

    const { best } = await until('interrupted');
    expect(best).toBeGreaterThanOrEqual(lastReported(stderr));
    expect(run(['solve', 'small', '--time', '0.01']).stderr).toContain(hint);
    const result = json('jobs', 'resume', job.id, '--time', '0.2');
    expect(result).toMatchObject({ job: job.id, state: 'finished', objective: cutOf(LARGE, result.assignment) });
    expect(result.objective).toBeGreaterThanOrEqual(best!);
  });

  it('queues a second command behind the first, until that is paused', async () => {
    const { json, start, until, solveAtLength } = solving();
    const first = await solveAtLength();
    const second = start(['solve', 'small', '--time', '0.05']);
    await second.says(/waiting for its turn/);
    expect(await until('queued')).toMatchObject({ title: 'small', best: null });

    expect(json('jobs', 'pause', first.job.id).state).toBe('paused');
    expect((await second.ended).status).toBe(0);
    const third = start(['jobs', 'resume', first.job.id, '--json']);
    expect(await until('running')).toMatchObject({ id: first.job.id, pid: first.job.pid });
    const { best } = json('jobs', 'cancel', first.job.id);
    for (const { ended } of [first, third]) expect(JSON.parse((await ended).stdout).objective).toBe(best);
  });

  it('exports, branches from and deletes a job', () => {
    const { at, run, json, list } = solving();
    const { job, objective, assignment } = json('solve', 'large', '--time', '0.2', '--seed', '1', '--out', 'a.json');
    expect(JSON.parse(readFileSync(at('a.json'), 'utf8'))).toMatchObject({ objective, assignment });
    expect(json('jobs', 'export', job)).toMatchObject({ objective, assignment });
    const [heading, ...lines] = run(['jobs', 'export', job, '--format', 'csv']).stdout.trim().split(/\r?\n/);
    expect([heading, lines]).toEqual(['variable,value', Object.entries(assignment).map(String)]);

    const early = json('jobs', 'export', job, '--checkpoint', '1');
    expect(cutOf(LARGE, early.assignment)).toBe(early.objective);
    const branch = json('jobs', 'branch', job, '--checkpoint', '1', '--time', '0.1', '--seed', '2');
    expect(branch.objective).toBeGreaterThanOrEqual(early.objective);
    expect(json('jobs', 'show', branch.job)).toMatchObject({
      parent: { id: job, checkpoint: 1 },
      settings: { seed: 2 },
    });

    const restarted = json('solve', 'large', '--start', 'a.json', '--time', '0.01');
    expect(json('jobs', 'show', restarted.job).settings.startStates).toEqual([Object.values(assignment).join('')]);
    json('jobs', 'delete', job);
    expect(list().map(({ id }) => id)).toEqual([restarted.job, branch.job]);
  });
});
