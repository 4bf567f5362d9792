import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished, vi } from 'vitest';
import type { JobDetail, NewJob } from '../../../electron/api/jobs.ts';
import { Jobs } from '../../../electron/jobs/jobs.ts';
import { StoredJob } from '../../../electron/jobs/stored-job.ts';
import { childLauncher } from '../../../electron/platform/processes.ts';
import { temporaryFolder } from '../../app/support/temporary.ts';
import type { CountingSettings } from './counting-process.ts';

/** A home whose jobs count, each in a real process. */
export function countingHome(name = 'home', options = {}) {
  const home = join(temporaryFolder(), name);
  mkdirSync(home);
  vi.stubEnv('WARPSHEET_HOME', home);
  // A bundle starts several times sooner than its sources.
  const outfile = join(home, '..', 'counting.mjs');
  const entryPoints = [join(import.meta.dirname, 'counting-process.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
  const path = join(home, 'input.txt');
  writeFileSync(path, 'one, two, three');
  const jobs = new Jobs(home, childLauncher(outfile), options);
  onTestFinished(() => jobs.close());

  const start = (settings: CountingSettings = {}, more: Partial<NewJob> = {}) =>
    jobs.start({
      kind: 'counting',
      path,
      reading: {},
      settings: { ...settings },
      compute: { backend: 'cpu', device: 0 },
      ...more,
    });
  const detail = (id: string) => jobs.catalogue.detail(id);
  const until = (id: string, holds: (job: JobDetail) => boolean) =>
    vi.waitUntil(() => detail(id).then((job) => holds(job) && job), { timeout: 60_000, interval: 10 });

  async function finished(settings: CountingSettings, more?: Partial<NewJob>) {
    const { id, ended } = await start(settings, more);
    await ended;
    return StoredJob.find(home, id);
  }
  return { home, jobs, start, finished, detail, until };
}

export function flipByte(path: string, at = -1): void {
  const bytes = readFileSync(path);
  bytes[(at + bytes.length) % bytes.length]! ^= 1;
  writeFileSync(path, bytes);
}
