import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ROOT } from '../../build/layout.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import { checkParity } from '../../electron/covering/checks/parity.ts';
import { complete } from '../../electron/covering/passes/peel.ts';
import { isValid } from '../../electron/covering/verifier/verify.ts';
import { finish } from '../../electron/platform/work.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { itOnEachBackend } from '../support/backends.ts';
import { open, siteOf } from './field-support.ts';

const EXAMPLE = join(ROOT, 'examples', 'covering-plugin');
const SOURCE = readFileSync(join(EXAMPLE, 'euclid.c'), 'utf8');
const home = mkdtempSync(join(tmpdir(), 'warpsheet-plugins-'));
const plugins = join(home, 'plugins');

/** Builds the example as its author would, with nothing of ours but the header, after these changes to its text. */
function install(name: string, ...changes: (readonly [string, string])[]): void {
  const input = changes.reduce((source, [from, to]) => {
    expect(source).toContain(from);
    return source.replace(from, to);
  }, SOURCE);
  const flags = ['-shared', '-fPIC', '-std=c99', '-I', join(ROOT, 'native', 'covering', 'plugins'), '-x', 'c'];
  execFileSync('cc', [...flags, '-o', join(plugins, `${name}.so`), '-'], { input });
  copyFileSync(join(EXAMPLE, 'euclid.mjs'), join(plugins, `${name}.mjs`));
}

const opening =
  (metric: string, radius = 2) =>
  () =>
    open({ axes: [9, 9], radius, metric });

beforeAll(() => {
  mkdirSync(plugins);
  vi.stubEnv('WARPSHEET_HOME', home);
  install('euclid');
});

afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

describe('the example plugin', () => {
  itOnEachBackend('gives fields that equal brute force by its definition', (compute) => {
    for (const input of [
      { axes: [40, 24], radius: 11 },
      { axes: [7, 2, 8, 9], radius: 3, goal: 'packing' as const },
    ]) {
      using fields = open({ ...input, metric: 'euclid' }, compute);
      checkParity(fields, new Random(1));
    }
  });

  it('has the 81 points of Gauss’s circle of radius 5, and is searched like any metric', () => {
    using fields = open({ axes: [30, 30], radius: 5, metric: 'euclid' });
    expect(fields.space.ballSize).toBe(81);
    finish(complete(siteOf(fields)));
    expect(finish(isValid(fields.cell, fields.words()))).toBe(true);
  });

  it('explains its own refusal', () => {
    expect(opening('euclid', 64)).toThrow(new Refusal('A round ball has a radius of at most 63.'));
  });
});

describe('a plugin', () => {
  it('may give each axis its own cost, and still have the diagonal transform', () => {
    const bands = 'out[0] = (struct ws_cover_band){0, 0, 0}; out[1] = (struct ws_cover_band){1, 99, axis}; gap = 2;';
    install(
      'weighted',
      ['*count = gap;', `${bands} *count = gap;`],
      ['= cell->radius * cell->radius;', '= cell->radius;'],
    );
    const definition =
      'export const distance = (a, b) => a.reduce((sum, d, axis) => sum + (d === b[axis] ? 0 : axis), 0);';
    writeFileSync(join(plugins, 'weighted.mjs'), definition);
    using fields = open({ axes: [3, 4, 3, 2, 3, 3], radius: 4, metric: 'weighted' });
    expect(fields.space.axes.every(({ flat }) => flat)).toBe(true);
    checkParity(fields, new Random(1));
  });

  it('works without the capabilities that lie beyond its table', () => {
    install('older', ['sizeof plugin', 'sizeof plugin - 2 * sizeof(void*)']);
    expect(opening('older', 64)).toThrow('The metric is not defined on this cell (code 1).');
  });

  it('fails the parity check if it disagrees with its definition', () => {
    install('diamond', ['gap, gap * gap', 'gap, gap * cell->radius']);
    using fields = open({ axes: [12, 12], radius: 3, metric: 'diamond' });
    expect(() => checkParity(fields, new Random(1))).toThrow();
  });

  it.each([
    ['newer', '.abi = WS_COVER_ABI', '.abi = 2', 'built for version 2 of the interface, and this is version 1'],
    ['hollow', '.bands = bands, ', '', 'must supply both init and bands'],
    ['nameless', '* warpsheet_cover_plugin(void)', '* other(void)', 'undefined symbol: warpsheet_cover_plugin'],
    ['costly', 'gap, gap * gap', 'gap, 1', 'bands for axis 1 must begin at gap 0 and cost 0'],
    ['overlapping', '{gap, gap,', '{gap, gap + 1,', 'bands for axis 1 must ascend and not overlap'],
    ['boastful', '*count = gap', '*count = 99', 'bands for axis 1 are more than there is room for'],
    ['lavish', '= cell->radius * cell->radius;', '= 4096;', 'the limit is 4095'],
  ])('is refused when %s', (name, from, to, complaint) => {
    install(name, [from, to]);
    expect(opening(name)).toThrow(complaint);
  });

  it('is refused when it is missing or is no library', () => {
    expect(opening('absent')).toThrow(`there is no ${join(plugins, 'absent.so')}`);
    writeFileSync(join(plugins, 'text.so'), 'hello');
    expect(opening('text')).toThrow(/^The plugin cannot be loaded: .*text\.so/);
  });
});
