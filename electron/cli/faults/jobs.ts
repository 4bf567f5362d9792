/** Real jobs, on a GPU that fails. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { ComputeOptions } from '../../api/devices.ts';
import type { JobDetail, NewJob } from '../../api/jobs.ts';
import { regularGraph } from '../../ising/generated.ts';
import { Jobs, type Launched } from '../../jobs/jobs.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { Stage, type Injection } from './stage.ts';

/** Only a fault that never came uses it up. Compiling the PTX can take much of a shorter time. */
const SECONDS = 60;
const RESUMED_SECONDS = 2;
const POLL_MS = 100;
const EARLY_CALL = 300;
export const EARLY_TRAP = `trap:${EARLY_CALL}` as const;

/** Poses a problem, with any file that it needs in the folder. */
export type Posing = (folder: string) => Pick<NewJob, 'kind' | 'path' | 'reading'>;

export const maxCut: Posing = (folder) => {
  const { variables, heads, tails } = regularGraph(2000, 20, new Random(1));
  const edges = Array.from(heads, (head, k) => `${head + 1} ${tails[k]! + 1} 1`);
  const path = join(folder, 'graph.txt');
  writeFileSync(path, [`${variables} ${edges.length}`, ...edges].join('\n'));
  return { kind: 'ising', path, reading: { format: 'gset' } };
};

/** Large enough for `auto` to use the GPU. */
export const footballPool: Posing = () => ({
  kind: 'covering',
  reading: { axes: Array<number>(11).fill(3), radius: 1 },
});

class Run implements AsyncDisposable {
  readonly stage: Stage;
  readonly jobs: Jobs;

  constructor(injection: Injection) {
    const stage = (this.stage = new Stage(injection));
    this.jobs = new Jobs(stage.home, stage.launcher('job.js'), { onNotice: stage.onNotice });
  }

  start(pose: Posing, compute: ComputeOptions): Promise<Launched> {
    return this.jobs.start({ ...pose(this.stage.home), settings: {}, compute, timeLimit: SECONDS });
  }

  /** Cancels the job once it has a solution and runs on the CPU. */
  async toCpu(launching: Promise<Launched>): Promise<JobDetail> {
    const { id, ended } = await launching;
    const over = Promise.resolve(ended).then(() => true);
    while (!(await Promise.race([over, pause(POLL_MS, false)]))) {
      const { state, plan, best } = await this.jobs.catalogue.detail(id);
      if (state !== 'running' || plan.backend !== 'cpu' || best === null) continue;
      await this.jobs.stop(id, 'cancel');
      break;
    }
    return this.toEnd(launching);
  }

  async toEnd(launching: Promise<Launched>): Promise<JobDetail> {
    const { id, ended } = await launching;
    await ended;
    return this.jobs.catalogue.detail(id);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.jobs.close();
    this.stage[Symbol.dispose]();
  }
}

export async function jobFallsBack(
  pose: Posing,
  device: number,
  fault: Injection['fault'],
  reason: RegExp,
): Promise<void> {
  await using run = new Run({ fault, repeats: true });
  const { id, state, error, plan, best } = await run.toCpu(run.start(pose, { backend: 'auto', device }));
  assert.deepEqual({ state, error, backend: plan.backend }, { state: 'cancelled', error: null, backend: 'cpu' });
  assert.match(plan.cpuReason ?? '', reason);
  const objectives = run.jobs.catalogue.checkpoints(id).flatMap(({ summary }) => summary?.objective ?? []);
  assert.equal(best, Math[plan.sense](...objectives), 'a better solution was lost');
}

export async function jobResumes(pose: Posing, device: number, call = EARLY_CALL): Promise<void> {
  await using run = new Run({ fault: `trap:${call}`, repeats: false });
  const failed = await run.toEnd(run.start(pose, { backend: 'cuda', device }));
  assert.match(failed.error ?? `It was ${failed.state}.`, /^The GPU failed while .* can be resumed/);
  const { best: before } = failed;
  // With no checkpoint yet there is nothing to lose, so the fault has to come later.
  if (before === null) {
    await jobResumes(pose, device, 3 * call);
    return;
  }
  const { state, plan, best } = await run.toEnd(run.jobs.resume({ id: failed.id, seconds: RESUMED_SECONDS }));
  assert.deepEqual({ state, backend: plan.backend }, { state: 'finished', backend: 'cuda' });
  assert.equal(best, Math[plan.sense](before, best ?? NaN), 'a better solution was lost');
}
