/** What a campaign knows for certain of its tasks. It is the job's state, and the only copy that counts. */
import { z } from 'zod';
import type { Facts, Sense } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { isBetter } from '../ising/model.ts';
import type { Start } from '../jobs/kind.ts';
import { fromFrame, plainBytes, toFrame } from './frames.ts';
import { checkpoint, finding, type Finding } from './protocol.ts';

const MARK = Buffer.from('campaign 1\n');

const task = checkpoint.extend({
  among: z.int(),
  /** Seconds of an earlier run that do not count against the present limit. */
  credit: z.number(),
  best: finding.optional(),
  worker: z.string().nullable(),
  stopped: z.string().nullable(),
  fault: z.string().nullable(),
});
export type Task = z.infer<typeof task>;

const content = z.object({ tasks: z.array(task), isFixed: z.boolean(), handovers: z.int(), refusals: z.int() });

export const isLedger = (state: Uint8Array | undefined): boolean =>
  state !== undefined && MARK.equals(state.subarray(0, MARK.length));

export const isOpen = ({ stopped, fault }: Task): boolean => stopped === null && fault === null;

export class Ledger {
  readonly tasks: Task[] = [];
  /** Whether the number of tasks was given, and does not follow the slots. */
  isFixed = false;
  /** How often a task has gone on from another worker's checkpoint. */
  handovers = 0;
  refusals = 0;
  readonly #sense: Sense;
  /** That of an ordinary search, which becomes the first task's. */
  readonly #firstState: Uint8Array | undefined;

  constructor(sense: Sense, { state }: Start) {
    this.#sense = sense;
    if (!state) return;
    if (!isLedger(state)) {
      this.#firstState = plainBytes(state);
      return;
    }
    const saved = content.safeParse(fromFrame(state.subarray(MARK.length))).data;
    if (!saved) throw new Refusal('The saved state is damaged.');
    Object.assign(this, saved);
    if (!this.tasks.some(isOpen)) this.#reopen();
    for (const task of this.tasks) task.fault = null;
  }

  /** The task with the best result. */
  get leader(): Task | undefined {
    let leader: Task | undefined;
    for (const task of this.tasks) if (task.best && this.improves(task.best, leader?.best)) leader = task;
    return leader;
  }

  /** What the average task has had of its limit. */
  get meanSeconds(): number {
    return this.tasks.reduce((sum, { seconds, credit }) => sum + seconds - credit, 0) / Math.max(1, this.tasks.length);
  }

  improves({ objective }: Pick<Finding, 'objective'>, best: Pick<Finding, 'objective'> | undefined): boolean {
    return !best || isBetter(this.#sense, objective, best.objective);
  }

  growTo(count: number): void {
    while (this.tasks.length < count) {
      const state = this.tasks.length === 0 ? this.#firstState : undefined;
      const untouched = { seconds: 0, fraction: 0, credit: 0, counters: {}, worker: null, stopped: null, fault: null };
      this.tasks.push({ among: count, state, ...untouched });
    }
  }

  /** A task's counters are those of its last checkpoint, so work that was lost and done again counts once. */
  totals(names: readonly string[]): Facts {
    const total = (name: string): number =>
      this.tasks.reduce((sum, { counters }) => sum + (typeof counters[name] === 'number' ? counters[name] : 0), 0);
    return Object.fromEntries(names.map((name) => [name, total(name)]));
  }

  save(): Uint8Array {
    const { tasks, isFixed, handovers, refusals } = this;
    return Buffer.concat([MARK, toFrame({ tasks, isFixed, handovers, refusals })]);
  }

  /** A campaign that goes on after its end gives each task the same time, however early it had ended. */
  #reopen(): void {
    const { meanSeconds } = this;
    for (const task of this.tasks)
      Object.assign(task, { stopped: null, fraction: 0, credit: task.seconds - meanSeconds });
  }
}
