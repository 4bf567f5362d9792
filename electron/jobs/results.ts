/** What can be learnt from a checkpoint with its problem at hand. */
import type { CheckpointRef, ExportFormat, Facts, Inspection, Row } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import type { JobKind, Problem } from './kind.ts';
import type { Problems } from './problems.ts';
import { StoredJob } from './stored-job.ts';

const INSPECTED_ROWS = 500;

export class Result {
  /** Sentences on the damaged checkpoints that were passed over. */
  readonly notes: string[] = [];
  readonly kind: JobKind;
  readonly summary: Facts;
  /** Reading it may take seconds, and the summary does not need it. */
  readonly #problem: () => Problem;
  readonly #solution: Uint8Array;
  /** The same for two jobs that solve the same problem. */
  readonly #identity: string;

  constructor(home: string, problems: Problems, { id, checkpoint: wanted }: CheckpointRef) {
    const job = StoredJob.find(home, id);
    const { kind, title, digest, problem, settings } = job.spec();
    const { number, objective, solution, plan, seconds, counters } = job.checkpoint(wanted, (damaged) =>
      this.notes.push(damageNote(id, damaged)),
    );
    const { sense, backend, cpuReason, facts } = plan;
    this.kind = problems.kind(kind);
    const isPosedByFile = !this.kind.titleOf;
    this.summary = {
      ...(objective !== null && { objective, ...this.kind.appraise?.(objective, { ...problem, ...counters }) }),
      sense,
      backend,
      ...(cpuReason !== null && { cpuReason }),
      job: id,
      checkpoint: number,
      [isPosedByFile ? 'file' : 'title']: title,
      seconds: Number(seconds.toFixed(3)),
      ...problem,
      ...facts,
      ...counters,
      ...(typeof settings.seed === 'number' && { seed: settings.seed }),
    };
    this.#problem = () => problems.ofJob(job);
    this.#solution = solution;
    this.#identity = JSON.stringify([kind, isPosedByFile && digest, problem]);
  }

  inspect(): Inspection {
    return this.#problem().inspect(this.#solution, INSPECTED_ROWS, this.summary);
  }

  compare(other: Result): string {
    if (other.#identity !== this.#identity) return 'They solve different problems.';
    return this.#problem().compare(this.#solution, other.#solution);
  }

  write(format: ExportFormat, more: Facts = {}): Iterable<string> {
    if (format === 'txt' && !this.kind.writesText) throw new Refusal('This result can be saved only as CSV or JSON.');
    return this.#problem().write(format, this.#solution, { ...this.summary, ...more });
  }

  rows(): readonly Row[] {
    return this.#problem().rows(this.#solution, this.summary);
  }
}

export const damageNote = (id: string, checkpoint: number): string =>
  `Checkpoint ${checkpoint} of job ${id} is damaged, so an earlier one is used in its place.`;
