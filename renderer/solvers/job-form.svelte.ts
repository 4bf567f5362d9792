import type { z } from 'zod';
import { QUEUE_FORM, queueServerIn, spread } from '../../electron/api/cluster.ts';
import type { ComputeOptions } from '../../electron/api/devices.ts';
import { MAX_SECONDS, type JobDetail } from '../../electron/api/jobs.ts';
import { figure } from '../controls/quantities.ts';
import { computeOf } from '../devices/device-choices.ts';

export type Fields<Name extends string = string> = Record<Name, string> & { timeLimit: string };
export type Problems<Name extends string> = Partial<Record<Name, string>>;

/** Commas count only between thousands, so that 1,5 is refused and not taken for 15. */
export function numberIn(typed: string): number | null {
  const text = typed.trim();
  if (text === '') return null;
  return Number(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(',', '') : text);
}

/** By the solver's own rule. Undefined if the value will do, or is left out. */
export function objectionToWhole(value: number | null, rule: z.ZodNumber): string | undefined {
  if (value === null || rule.safeParse(value).success) return undefined;
  return `Enter a whole number from ${figure(rule.minValue)} to ${figure(rule.maxValue)}.`;
}

/** The settings of a job as they are typed. An empty number is left to the solver. */
export abstract class JobForm<Name extends string = string> {
  fields: Fields<Name>;
  /** `auto`, `cpu`, `all`, `queue` or the like of `cuda:0`. It belongs to the machine, so no preset holds it. */
  device = $state('auto');
  /** Nor these. The URL may hold a password, so it is stored nowhere. */
  queue = $state('');
  tasks = $state('');
  readonly #first: Readonly<Fields<Name>>;

  constructor(first: Readonly<Fields<Name>>) {
    this.#first = first;
    this.fields = $state({ ...first });
  }

  /** Null stands for what is left to the solver. */
  abstract get settings(): Record<string, unknown>;
  abstract get problems(): Problems<Name>;
  /** Takes on a job's settings, all but the seed. */
  abstract adopt(job: JobDetail): void;

  get timeLimit(): number | undefined {
    return numberIn(this.fields.timeLimit) ?? undefined;
  }

  get timeProblem(): string | undefined {
    const { timeLimit = 1 } = this;
    if (timeLimit > 0 && timeLimit <= MAX_SECONDS) return undefined;
    return `Enter a number above 0 and up to ${figure(MAX_SECONDS)}.`;
  }

  get queueProblem(): string | undefined {
    return this.device === 'queue' && !queueServerIn(this.queue) ? QUEUE_FORM : undefined;
  }

  /** Whether the number of tasks is the user's to choose. */
  get takesTasks(): boolean {
    return this.compute.spread !== undefined;
  }

  get tasksProblem(): string | undefined {
    return this.takesTasks ? objectionToWhole(numberIn(this.tasks), spread.shape.tasks.unwrap()) : undefined;
  }

  get isValid(): boolean {
    return [this.timeProblem, this.queueProblem, this.tasksProblem, ...Object.values(this.problems)].every(
      (problem) => problem === undefined,
    );
  }

  get compute(): ComputeOptions {
    if (this.device !== 'all' && this.device !== 'queue') return computeOf(this.device);
    const tasks = spread.shape.tasks.safeParse(numberIn(this.tasks)).data;
    const where = this.device === 'all' ? { allGpus: true } : { queue: this.queue.trim() };
    return { ...computeOf('auto'), spread: { ...where, tasks } };
  }

  countChanged(names: readonly Name[]): number {
    return names.filter((name) => this.fields[name] !== this.#first[name]).length;
  }
}
