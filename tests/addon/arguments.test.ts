import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { temporaryFolder } from '../app/support/temporary.ts';

it.each(Object.keys(addon()))('%s throws at wrong arguments, and never crashes', (name) => {
  const journal = join(temporaryFolder(), 'last call');
  const walk = spawnSync(process.execPath, [join(import.meta.dirname, 'support', 'walk.ts'), name, journal], {
    // Or a spoiled size would be taken out of a real GPU's memory.
    env: { ...process.env, CUDA_VISIBLE_DEVICES: '' },
    encoding: 'utf8',
    timeout: 110_000,
  });
  expect(walk.status, `${readFileSync(journal, 'utf8').trim()}: ${walk.signal} ${walk.stderr}`).toBe(0);
  expect(JSON.parse(walk.stdout).complaints).toEqual([]);
});
