import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import { describeDiagnostics, diagnose } from '../../electron/app/diagnostics.ts';
import { inventory } from '../../electron/devices/inventory.ts';
import { parseLaunch } from '../../electron/main/arguments.ts';
import { fitPlacement, readPlacement } from '../../electron/main/placement.ts';
import { MAX_LOG_BYTES, log, recentErrors, startLog } from '../../electron/platform/log.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { WARPSHEET } from '../cli/support.ts';

it.each([
  ['a b.xlsx', resolve('a b.xlsx')],
  ['file:///data/a%20b%23.xlsx', '/data/a b#.xlsx'],
  ['file://localhost/data/a.csv', '/data/a.csv'],
])('opens %s', (argument, path) => {
  expect(parseLaunch(['warpsheet', '--no-sandbox', argument], '/app').origin).toEqual({ kind: 'file', path });
});

describe('the window', () => {
  const MAIN = { x: 0, y: 30, width: 1920, height: 1050 };
  const LEFT = { x: -1280, y: 0, width: 1280, height: 720 };
  const last = { x: -1200, y: 50, width: 900, height: 600, maximized: true };

  it.each([
    ['stays where it was', last, [MAIN, LEFT], last],
    ['leaves a screen that has gone', last, [MAIN], { ...last, x: 510, y: 255 }],
    ['shrinks with its screen', { ...last, width: 1500, height: 900 }, [MAIN, LEFT], { ...LEFT, maximized: true }],
    ['starts in the middle', undefined, [MAIN], { x: 260, y: 135, width: 1400, height: 840, maximized: false }],
  ])('%s', (_, remembered, screens, expected) => {
    expect(fitPlacement(remembered, MAIN, screens)).toEqual(expected);
  });

  it('forgets a damaged place', () => {
    const home = temporaryFolder();
    writeFileSync(join(home, 'window.json'), '{"x":1e99');
    expect(readPlacement(home)).toBeUndefined();
  });
});

describe('the logs', () => {
  it('are three files of bounded size, with the newest lines', () => {
    const home = temporaryFolder();
    startLog(home, 'main');
    for (let n = 0; n < 300; n++) log('error', `${'x'.repeat(10_000)} ${n}`);
    const names = readdirSync(join(home, 'logs')).sort();
    expect(names).toEqual(['main.1.log', 'main.2.log', 'main.log']);
    for (const name of names) expect(statSync(join(home, 'logs', name)).size).toBeLessThanOrEqual(MAX_LOG_BYTES);
    expect(recentErrors(home, 1)).toEqual([expect.stringMatching(/ main .* 299$/)]);
  });

  it('say where a fault was, and nothing that it or a refusal quotes', () => {
    const home = temporaryFolder();
    startLog(home, 'engine');
    console.error(new SyntaxError('SECRET\n    at redis://user:SECRET@host and https://host/?token=SECRET'));
    console.error(new Refusal('SECRET is no number.'), 'SECRET');
    expect(readFileSync(join(home, 'logs', 'engine.log'), 'utf8')).toMatch(
      /^(?!.*SECRET).* SyntaxError at desktop\.test\.ts:\d+.*\n$/,
    );
    expect(describeDiagnostics(diagnose(home, inventory)).at(-1)).toMatch(/ engine \[\d+\] SyntaxError/);
  });
});

describe('diagnostics', () => {
  it('are given even when the addon does not load', () => {
    const broken = () => {
      throw new Error('invalid ELF header');
    };
    expect(describeDiagnostics(diagnose(temporaryFolder(), broken))).toContain(
      'The devices could not be listed: invalid ELF header',
    );
  });

  it('name the capability of an old GPU, and the one that is needed', () => {
    const gpu = { name: 'GeForce GTX 1080', major: 6, minor: 1 };
    using found = vi.spyOn(addon(), 'findGpus').mockReturnValue({ found: [gpu], driverCuda: 13_000 });
    expect(inventory().cpuReason).toMatch(/GTX 1080 has compute capability 6\.1, and 7\.5 or later is needed/);
  });

  it.skipIf(addon().findGpus().absence.includes('no GPU code'))(
    'name an old driver, and the one that is needed',
    () => {
      const folder = temporaryFolder();
      const source = join(import.meta.dirname, 'old-driver.cpp');
      for (const name of ['libcuda.so.1', 'libnvidia-ml.so.1'])
        execFileSync('g++', ['-shared', '-fPIC', source, '-o', join(folder, name)]);
      const env = { ...process.env, LD_LIBRARY_PATH: folder, WARPSHEET_HOME: folder };
      const { devices } = JSON.parse(execFileSync(WARPSHEET, ['diagnostics', '--json'], { env, encoding: 'utf8' }));
      expect(devices.cpuReason).toMatch(
        /^The NVIDIA driver, version 470\.82, runs CUDA 11\.4, and version 5\d\d or later is needed/,
      );
    },
  );
});
