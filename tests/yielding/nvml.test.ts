import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { distPath } from '../../electron/platform/paths.ts';
import { temporaryFolder } from '../app/support/temporary.ts';

const FIELDS = 'compute graphics loads load freeBytes totalBytes usedBytes milliwatts megahertz celsius'.split(' ');
const NOTHING = Object.fromEntries(FIELDS.map((name) => [name, null]));
const MEMORY = { freeBytes: 18 * 2 ** 30, totalBytes: 24 * 2 ** 30, usedBytes: 5 * 2 ** 30 };

describe('sampling a GPU', () => {
  it('reads the driver’s records, and gives null for whatever it withholds', () => {
    const folder = temporaryFolder();
    const source = join(import.meta.dirname, 'support', 'fake-nvml.cpp');
    execFileSync('g++', ['-std=c++17', '-shared', '-fPIC', source, '-o', join(folder, 'libnvidia-ml.so.1')]);
    const script = `
      const { sampleGpu } = require(process.argv[1]);
      const asked = [['GPU-full', 0n], ['GPU-full', 2n ** 60n + 1n], ['GPU-wsl', 0n], ['GPU-absent', 0n]];
      const text = (_, value) => (typeof value === 'bigint' ? String(value) : value);
      Promise.all(asked.map((args) => sampleGpu(...args))).then((samples) => console.log(JSON.stringify(samples, text)));`;
    const { stdout } = spawnSync(process.execPath, ['-e', script, distPath('warpsheet.node')], {
      env: { ...process.env, LD_LIBRARY_PATH: folder },
      encoding: 'utf8',
    });
    const [full, later, wsl, absent] = JSON.parse(stdout) as Record<string, unknown>[];

    expect(full).toEqual({
      compute: [
        { pid: 11, bytes: 5 * 2 ** 30 },
        { pid: 12, bytes: null },
      ],
      graphics: Array.from({ length: 300 }, (_, i) => ({ pid: 1000 + i, bytes: i })),
      loads: [{ pid: 11, percent: 42, stamp: String(2n ** 60n + 1n) }],
      load: 97,
      ...MEMORY,
      milliwatts: 215_500,
      megahertz: 1755,
      celsius: null,
    });
    expect(later).toEqual({ ...full, loads: [] });
    expect(wsl).toEqual({ ...NOTHING, ...MEMORY });
    expect(absent).toEqual(NOTHING);
  });

  it('gives nothing for a GPU that is not there, with a driver or without', async () => {
    expect(await addon().sampleGpu('GPU-absent', 0n)).toEqual(NOTHING);
  });

  it('throws at wrong arguments', () => {
    const { sampleGpu, releaseGpu, occupyGpuMemory } = addon() as unknown as Record<
      string,
      (...args: unknown[]) => unknown
    >;
    for (const args of [[], [0, 0n], ['GPU', 0], ['GPU', -1n], ['GPU', 2n ** 64n]])
      expect(() => sampleGpu!(...args)).toThrow(/must|bigint/);
    for (const args of [[], [-1], ['0']]) expect(() => releaseGpu!(...args)).toThrow('device');
    expect(() => occupyGpuMemory!(0, 0)).toThrow('mebibytes');
  });
});
