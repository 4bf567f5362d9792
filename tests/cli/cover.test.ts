import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Job } from '../../electron/api/jobs.ts';
import { hammingCounts, squaresHeld, wordsInFile } from '../support/codes.ts';
import { shell } from './support.ts';

/** The ternary Hamming code, which covers 3^4 exactly once. */
const TETRACODE = '0000 0111 0222 1012 1120 1201 2021 2102 2210'.split(' ');
const ON_3_4 = '--axes 3x3x3x3 --radius 1';

function covering() {
  const user = shell({
    'nine.txt': TETRACODE.join('\n'),
    'eight.txt': TETRACODE.slice(1).join('\n'),
    'bad.txt': '0000\n0131',
  });
  const run = (line: string) => user.run(line.split(' '));
  function json(line: string) {
    const { status, stdout, stderr } = run(`${line} --json`);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { ...user, run, json };
}

describe('cover verify', () => {
  it('passes a cover, and names what a smaller code leaves out', () => {
    const { run, json } = covering();
    expect(json(`cover verify nine.txt ${ON_3_4}`)).toMatchObject({
      words: 9,
      uncovered: 0,
      coveredOnce: 81,
      maxMultiplicity: 1,
      standing: 'minimum',
      backend: 'cpu',
    });
    const { status, stdout, stderr } = run(`cover verify eight.txt ${ON_3_4} --json`);
    expect([status, stderr]).toEqual([1, 'eight.txt is no covering: 9 points are uncovered, such as 0000.\n']);
    expect(JSON.parse(stdout)).toMatchObject({ valid: false, words: 8, uncovered: 9 });
    expect(JSON.parse(stdout)).not.toHaveProperty('standing');

    expect(json(`cover verify eight.txt ${ON_3_4} --packing`)).toMatchObject({ valid: true, overcovered: 0 });
    expect(run('cover verify nine.txt --axes 3^4 --radius 2 --packing').stderr).toMatch(/is no packing/);
    expect(run(`cover verify nine.txt ${ON_3_4} --multiplicity 2`).stderr).toMatch(
      /81 points are covered fewer than 2/,
    );
  });

  it("checks a plugin's metric by the definition beside it", () => {
    const { script, run, json } = covering();
    const plugins = join(script('echo "$WARPSHEET_HOME"').stdout.trim(), 'plugins');
    mkdirSync(plugins);
    writeFileSync(join(plugins, 'first.mjs'), 'export const distance = (a, b) => (a[0] === b[0] ? 0 : Infinity);');
    writeFileSync(join(plugins, 'empty.mjs'), 'export {};');
    expect(json(`cover verify nine.txt ${ON_3_4} --metric first`)).toMatchObject({
      coveredOnce: 0,
      maxMultiplicity: 3,
    });
    expect(run(`cover verify nine.txt ${ON_3_4} --metric empty`).stderr).toMatch(/exports no function named distance/);
  });
});

describe('cover search', () => {
  it('finds the football pool of five, and saves it in forms that verify', () => {
    const { at, run, json } = covering();
    const result = json('cover search --axes 3x3x3x3x3 --radius 1 --time 100 --seed 1 --backend cpu --out pool');
    expect(result).toMatchObject({ words: 27, backend: 'cpu', standing: 'minimum', stopped: 'bound' });
    expect(wordsInFile(at('pool'))).toEqual(result.code);
    expect(hammingCounts(result.code, 3)).toHaveLength(243);
    expect(json('jobs list')).toMatchObject([{ id: result.job, kind: 'covering', state: 'finished', best: 27 }]);
    expect(run('jobs list').stdout).toMatch(/^id +kind +state +best +seconds +backend +file\n.* K3\(5,1\)\n$/);
    expect(run(`jobs show ${result.job}`).stdout).toMatch(/^file +K3\(5,1\)$/m);
    expect(run(`jobs export ${result.job} --format txt`).stdout).toBe(readFileSync(at('pool'), 'utf8'));
    for (const name of ['pool.csv', 'pool.json']) {
      json(`jobs export ${result.job} --out ${name}`);
      expect(json(`cover verify ${name} --axes 3^5 --radius 1`)).toMatchObject({ words: 27, uncovered: 0 });
    }
    expect(json(`jobs resume ${result.job}`)).toMatchObject({ words: 27, standing: 'minimum' });
  });

  it('searches other metrics, multiple coverings and packings', () => {
    const { json } = covering();
    const kings = json('cover search --axes 7x7 --radius 1 --metric torus_linf --time 100');
    expect([kings.words, squaresHeld(kings.code, 7)]).toEqual([7, 49]);

    const twice = hammingCounts(json(`cover search ${ON_3_4} --multiplicity 2 --time 0.3`).code, 3);
    expect([twice.length, Math.min(...twice)]).toEqual([81, 2]);
    const packing = json('cover search --axes 2^7 --radius 1 --packing --time 100 --target 16');
    expect(packing).toMatchObject({ words: 16, sense: 'max', standing: 'maximum' });
    expect(hammingCounts(packing.code, 2)).toEqual(new Array(128).fill(1));
  });

  it('starts from a code, and goes on after kill -9 without its file', async () => {
    const { at, json, start } = covering();
    expect(json(`cover search ${ON_3_4} --start nine.txt`).code).toEqual(wordsInFile(at('nine.txt')));

    writeFileSync(at('seed.txt'), '0000000\n1111111\n');
    const { child, says, ended } = start('cover search --axes 3^7 --radius 1 --start seed.txt --time 600'.split(' '));
    await says(/best/);
    process.kill(-child.pid!, 'SIGKILL');
    const reported = Number([...(await ended).stderr.matchAll(/best (\d+)/g)].at(-1)![1]);
    rmSync(at('seed.txt'));
    const [{ id, state, best }] = json('jobs list') as [Job];
    expect(state).toBe('interrupted');
    expect(best).toBeLessThanOrEqual(reported);

    const resumed = json(`jobs resume ${id} --time 0.3 --out resumed.txt`);
    expect(resumed).toMatchObject({ job: id, state: 'finished', lowerBound: 156, upperBound: 186 });
    expect(resumed.words).toBeLessThanOrEqual(best!);
    expect(hammingCounts(wordsInFile(at('resumed.txt')), 3)).toHaveLength(3 ** 7);

    const branch = json(`jobs branch ${id} --checkpoint 1 --time 0.2 --symmetry none`);
    expect(hammingCounts(branch.code, 3)).toHaveLength(3 ** 7);
    expect(json(`jobs show ${branch.job}`)).toMatchObject({ parent: { id }, settings: { symmetry: 'none' } });
  });
});

it.each([
  [`cover verify bad.txt ${ON_3_4}`, 1, /^Cannot open bad\.txt: line 2 has "3" on axis 3/],
  [`cover search ${ON_3_4} --start bad.txt`, 1, /^Cannot open bad\.txt: line 2 /],
  [`cover verify none.txt ${ON_3_4}`, 1, /^Cannot open none\.txt: there is no such file/],
  [`cover search ${ON_3_4} --metric haming`, 1, /^There is no metric haming: hamming, lee/],
  [`cover search ${ON_3_4} --out nowhere/code.txt`, 1, /^Cannot save code\.txt/],
  [`cover search ${ON_3_4} --symmetry [{"coordinates":[0,0,1,2]}]`, 1, /generator 1/i],
  ['cover search --axes 5x5 --radius 1 --metric grid_linf --multiplicity 5', 1, /corner cannot .* only 4 words/],
  ['cover search --axes 10^12 --radius 5', 1, /^Cannot solve K10\(12,5\): .*needs .*[GT]i?B/],
  ['cover search --axes 10^13 --radius 5', 2, /at most 2\^40 points/],
  ['cover search --axes 2^33 --radius 5', 2, /from 1 to 32 axes/],
  ['cover search --axes 3xx3 --radius 1', 2, /written as 3x3x2/],
  ['cover search --axes 3x3 --radius -1', 2, /whole number/],
  [`cover search ${ON_3_4} --symmetry off`, 2, /auto, none, or a JSON list/],
  [`cover search ${ON_3_4} --metric ../up`, 2, /name of a plugin/],
  [`cover search ${ON_3_4} --placement map=disk`, 2, /map=host/],
])('refuses `%s` in one sentence, and leaves no job', (line, expected, sentence) => {
  const { run, json } = covering();
  const { status, stdout, stderr } = run(`${line} --json`);
  expect({ status, stdout, stderr }).toEqual({ status: expected, stdout: '', stderr: expect.stringMatching(sentence) });
  expect(stderr.trim()).not.toContain('\n');
  if (expected === 1) expect(json('jobs list')).toEqual([]);
});
