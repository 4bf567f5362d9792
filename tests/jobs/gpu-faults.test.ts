/** The GPU and its faults are made up, and the processes are real. `selftest faults` has a real one fail. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import { countingHome } from './support/home.ts';

const FAULT = 'The GPU failed while counting: unspecified launch failure';

/** A job that counts to 40 on a GPU that fails at each of these counts. */
async function faulty(backend: 'auto' | 'cuda', counts: number[]) {
  const onNotice = vi.fn();
  const home = countingHome('home', { onNotice });
  const gpu = join(home.home, 'gpu');
  writeFileSync(gpu, JSON.stringify(counts));
  const { id, ended } = await home.start({ to: 40, gpu }, { compute: { backend, device: 0 } });
  const failure = await ended;
  return { ...home, id, gpu, failure, job: await home.detail(id), notices: onNotice.mock.calls.flat() };
}

it('goes on in a new process, on the GPU, after one fault', async () => {
  const { id, failure, job, notices } = await faulty('auto', [10]);
  const note = `${FAULT}, so the job went on from its last checkpoint in a new process.`;
  expect(failure).toBeUndefined();
  expect(job).toMatchObject({ state: 'finished', best: 40, backend: 'cuda', notes: [note] });
  expect(job.counters.first).toBeGreaterThan(0);
  expect(notices).toEqual([`Job ${id}: ${note}`]);
});

it('moves to the CPU when the fault repeats, says so, and tries the GPU again when resumed', async () => {
  const { home, jobs, detail, id, job, notices } = await faulty('auto', [10, 20]);
  const cpuReason = `${FAULT}, so the job went on from its last checkpoint on the CPU.`;
  expect(job).toMatchObject({ state: 'finished', best: 40, plan: { backend: 'cpu', cpuReason } });
  expect(notices).toHaveLength(2);
  expect(readFileSync(join(home, 'logs', 'jobs.log'), 'utf8').split(FAULT)).toHaveLength(3);

  await (
    await jobs.resume({ id, seconds: 0.1 })
  ).ended;
  expect(await detail(id)).toMatchObject({ state: 'finished', backend: 'cuda', notes: [] });
});

it('fails rather than leave the GPU that the user chose, and can be resumed', async () => {
  const { jobs, detail, id, gpu, failure, job } = await faulty('cuda', [10]);
  const error = `${FAULT}, and job ${id} can be resumed from its last checkpoint.`;
  expect(failure).toStrictEqual(new Refusal(error));
  expect(job).toMatchObject({ state: 'failed', best: 9, error });

  rmSync(gpu);
  await (
    await jobs.resume({ id })
  ).ended;
  expect(await detail(id)).toMatchObject({ state: 'finished', best: 40, backend: 'cuda', error: null });
});
