import type { BackendChoice, ComputeOptions } from '../../electron/api/devices.ts';
import { solverSettings } from '../../electron/api/ising.ts';
import type { JobDetail } from '../../electron/api/jobs.ts';
import { figure } from '../controls/quantities.ts';

const COUNTS = ['seed', 'reads', 'sweeps', 'sweepsPerBeta', 'rounds', 'maxNodes'] as const;
const NUMBERS = [...COUNTS, 'timeLimit', 'target', 'firstBeta', 'lastBeta'] as const;
type NumberField = (typeof NUMBERS)[number];

/** The solver's settings as they are typed. An empty number is left to the solver. */
export type Fields = Record<NumberField | 'algorithm' | 'schedule' | 'coefficients', string>;

export const AUTOMATIC: Readonly<Fields> = {
  ...(Object.fromEntries(NUMBERS.map((name) => [name, ''])) as Record<NumberField, string>),
  algorithm: 'auto',
  schedule: 'geometric',
  coefficients: 'any',
};

/** Commas count only between thousands, so that 1,5 is refused and not taken for 15. */
function numberIn(typed: string): number | null {
  const text = typed.trim();
  if (text === '') return null;
  return Number(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(',', '') : text);
}

/** By the solver's own rules. Undefined if the value will do. */
function objection(name: NumberField, value: number): string | undefined {
  const { shape } = solverSettings;
  if (name === 'target') return Number.isFinite(value) ? undefined : 'Enter a number.';
  if (name === 'firstBeta' || name === 'lastBeta') {
    return shape.betaRange.safeParse([value, value]).success ? undefined : 'Enter a number above 0.';
  }
  const rule = shape[name].unwrap();
  if (rule.safeParse(value).success) return undefined;
  if (name === 'timeLimit') return `Enter a number above 0 and up to ${figure(rule.maxValue)}.`;
  return `Enter a whole number from ${figure(rule.minValue)} to ${figure(rule.maxValue)}.`;
}

export class SettingsForm {
  fields = $state<Fields>({ ...AUTOMATIC });
  /** `auto`, `cpu` or the like of `cuda:0`. It belongs to the machine, so no preset holds it. */
  device = $state('auto');

  readonly #numbers = $derived(
    Object.fromEntries(NUMBERS.map((name) => [name, numberIn(this.fields[name])])) as Record<
      NumberField,
      number | null
    >,
  );

  readonly problems = $derived.by(() => {
    const problems: Partial<Record<NumberField, string>> = {};
    for (const name of NUMBERS) {
      const value = this.#numbers[name];
      if (value !== null) problems[name] = objection(name, value);
    }
    const { firstBeta, lastBeta } = this.#numbers;
    if (firstBeta === null && lastBeta !== null) problems.firstBeta = 'Enter both betas or neither.';
    if (firstBeta !== null && lastBeta === null) problems.lastBeta = 'Enter both betas or neither.';
    if (firstBeta !== null && lastBeta !== null && firstBeta > lastBeta) {
      problems.lastBeta ??= 'It must not be below the first.';
    }
    return problems;
  });

  readonly isValid = $derived(NUMBERS.every((name) => this.problems[name] === undefined));

  /** Null stands for what is left to the solver. */
  get settings(): Record<string, unknown> {
    const { timeLimit, firstBeta, lastBeta, ...numbers } = this.#numbers;
    const { algorithm, schedule, coefficients } = this.fields;
    const betaRange = firstBeta === null ? null : [firstBeta, lastBeta];
    return { ...numbers, algorithm, schedule, betaRange, exact: coefficients === 'exact' };
  }

  get timeLimit(): number | undefined {
    return this.#numbers.timeLimit ?? undefined;
  }

  get compute(): ComputeOptions {
    const [backend, device = 0] = this.device.split(':');
    return { backend: backend as BackendChoice, device: Number(device) };
  }

  /** Takes on a job's settings, all but the seed. */
  adopt({ settings }: JobDetail): void {
    const { betaRange, exact, algorithm, schedule, ...numbers } = solverSettings.parse(settings);
    const given: Partial<Record<NumberField, number>> = {
      ...numbers,
      seed: undefined,
      firstBeta: betaRange?.[0],
      lastBeta: betaRange?.[1],
    };
    this.fields = { ...AUTOMATIC, algorithm, schedule, coefficients: exact ? 'exact' : 'any' };
    for (const name of NUMBERS) this.fields[name] = String(given[name] ?? '');
  }
}
