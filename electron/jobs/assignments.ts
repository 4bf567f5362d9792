/** The ways in which a process comes by its job: afresh, as a branch of another, or by resuming or recovering it. */
import type { ComputeOptions } from '../api/devices.ts';
import type { Branch, Continuation, NewJob, Plan } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import type { Checkpoint } from './checkpoints.ts';
import { computeOf, faultNotes } from './gpu-faults.ts';
import type { Problem, Settings } from './kind.ts';
import type { Problems } from './problems.ts';
import { Recorder } from './recorder.ts';
import { damageNote } from './results.ts';
import { pruneJobs } from './retention.ts';
import type { Assignment } from './runner.ts';
import { StoredJob, firstStatus, type Spec } from './stored-job.ts';

/** Each is a process, waiting or not. */
const MAX_LIVE_JOBS = 32;
/** For going on with a job that has ended and never had a time limit. */
const DEFAULT_EXTENSION_SECONDS = 10;

export type Assigned = Assignment & { readonly job: StoredJob; readonly notes: readonly string[] };

export async function startJob(home: string, problems: Problems, { path, ...request }: NewJob): Promise<Assigned> {
  const { title, input, digest, problem } = await problems.fetch({ path, ...request });
  const settings = problem.settle(request.settings);
  const { facts, notes } = problem;
  const plan = planFor(title, problem, settings, request.compute);
  const spec = {
    ...request,
    settings,
    title,
    createdAt: Date.now(),
    digest,
    problem: facts,
    notes,
    plan,
    parent: null,
  };
  const status = firstStatus(spec, 'queued');
  const { job, lock } = makeJob(home, (job) => job.create(spec, input, status));
  return {
    job,
    lock,
    problem,
    settings,
    plan,
    status,
    notes,
    from: {},
    recorder: new Recorder(job.checkpoints, undefined),
  };
}

export function branchJob(home: string, problems: Problems, request: Branch): Assigned {
  const parent = StoredJob.find(home, request.id);
  const inherited = parent.spec();
  const notes = new Set<string>();
  const checkpoint = parent.checkpoint(request.checkpoint, noteDamage(parent, notes));
  const state = parent.checkpoints.stateAt(checkpoint.number, noteDamage(parent, notes));

  const input = parent.input();
  const problem = problems.ofJob(parent);
  const settings = problem.settle(request.settings, inherited.settings);
  const compute = request.compute ?? parent.status().compute;
  const plan = planFor(inherited.title, problem, settings, compute);
  if (plan.sense !== inherited.plan.sense) throw new Refusal('A branch cannot seek the opposite of its job.');
  const spec: Spec = {
    ...inherited,
    settings,
    compute,
    plan,
    timeLimit: request.seconds ?? inherited.timeLimit ?? DEFAULT_EXTENSION_SECONDS,
    createdAt: Date.now(),
    parent: { id: parent.id, checkpoint: checkpoint.number },
  };
  const status = { ...firstStatus(spec, 'queued'), timeLimit: checkpoint.seconds + spec.timeLimit!, extended: true };
  const { job, lock } = makeJob(home, (job) => {
    const { number, ...content } = checkpoint;
    job.checkpoints.add({ ...content, reason: 'branch', savedAt: spec.createdAt }, state && (() => state));
    job.create(spec, input, status);
  });
  const recorder = new Recorder(job.checkpoints, checkpoint);
  return { job, lock, problem, settings, plan, status, recorder, notes: [...notes], from: { best: checkpoint, state } };
}

/** An earlier checkpoint winds back the search alone: the job keeps its best, its history and its clock. */
export const resumeJob = (home: string, problems: Problems, request: Continuation): Assigned =>
  takeUp(home, problems, request, (job, newest) => continued(job, request, newest));

/** Goes on with a job whose last process lost its GPU, unless it was stopped in between. */
export const recoverJob = (home: string, problems: Problems, id: string): Assigned =>
  takeUp(home, problems, { id }, (job) => {
    const status = job.status();
    if (status.state === 'queued') return status;
    throw new Refusal(`Job ${id} was ${status.state} while it recovered from a failure of the GPU.`);
  });

function takeUp(
  home: string,
  problems: Problems,
  request: Continuation,
  statusOf: (job: StoredJob, newest: Checkpoint | undefined) => Assignment['status'],
): Assigned {
  const job = StoredJob.find(home, request.id);
  const spec = job.spec();
  using onFailure = new DisposableStack();
  const lock = onFailure.use(job.lock());
  checkRoom(home);
  const notes = new Set<string>();
  const newest = job.checkpoints.newest(noteDamage(job, notes));
  const best = request.checkpoint === undefined ? newest : job.checkpoint(request.checkpoint);
  const state = job.checkpoints.stateAt(request.checkpoint ?? Infinity, noteDamage(job, notes));

  const problem = problems.ofJob(job);
  const status = statusOf(job, newest);
  for (const note of faultNotes(status.faults).slice(-1)) notes.add(note);
  const { settings } = spec;
  const plan = planFor(spec.title, problem, settings, computeOf(status));
  onFailure.move();
  const recorder = new Recorder(job.checkpoints, newest);
  return { job, lock, problem, settings, plan, status, recorder, notes: [...notes], from: { best, state } };
}

/** A job that was cut short gets the rest of its time, and one that has had it all gets as much again. */
function continued(job: StoredJob, request: Continuation, newest: Checkpoint | undefined): Assignment['status'] {
  const status = job.status();
  const spent = newest?.seconds ?? 0;
  const isSpent =
    status.state === 'finished' || newest?.reason === 'finished' || spent >= (status.timeLimit ?? Infinity);
  const more = request.seconds ?? (isSpent ? (job.spec().timeLimit ?? DEFAULT_EXTENSION_SECONDS) : undefined);
  return {
    ...status,
    compute: request.compute ?? status.compute,
    faults: [],
    timeLimit: more === undefined ? status.timeLimit : spent + more,
    extended: status.extended || isSpent,
  };
}

/** A kind's refusal speaks of the problem, and this names its file. */
function planFor(title: string, problem: Problem, settings: Settings, compute: ComputeOptions): Plan {
  try {
    return problem.plan(settings, compute);
  } catch (error) {
    throw error instanceof Refusal ? error.within(`Cannot solve ${title}`) : error;
  }
}

function makeJob(home: string, write: (job: StoredJob) => void): Pick<Assigned, 'job' | 'lock'> {
  checkRoom(home);
  pruneJobs(home);
  using onFailure = new DisposableStack();
  const job = onFailure.adopt(StoredJob.reserve(home), (job) => job.delete());
  const lock = onFailure.use(job.lock());
  write(job);
  onFailure.move();
  return { job, lock };
}

function checkRoom(home: string): void {
  if (StoredJob.all(home).filter((job) => job.isListening).length < MAX_LIVE_JOBS) return;
  throw new Refusal(`There are already ${MAX_LIVE_JOBS} jobs running, queued or paused, which is the limit.`);
}

const noteDamage = (job: StoredJob, notes: Set<string>) => (number: number) =>
  void notes.add(damageNote(job.id, number));
