import { solverSettings } from '../../electron/api/ising.ts';
import type { JobDetail } from '../../electron/api/jobs.ts';
import { JobForm, numberIn, objectionToWhole, type Fields, type Problems } from './job-form.svelte.ts';
import type { Preset } from './presets.svelte.ts';

const COUNTS = ['seed', 'reads', 'sweeps', 'sweepsPerBeta', 'rounds', 'maxNodes'] as const;
const BETAS = ['firstBeta', 'lastBeta'] as const;
const NUMBERS = [...COUNTS, ...BETAS, 'target'] as const;
export const ADVANCED = [...COUNTS, ...BETAS, 'schedule', 'coefficients'] as const;

export type NumberField = (typeof NUMBERS)[number];
type Name = NumberField | 'algorithm' | 'schedule' | 'coefficients';

const AUTOMATIC: Readonly<Fields<Name>> = {
  ...(Object.fromEntries(NUMBERS.map((name) => [name, ''])) as Record<NumberField, string>),
  timeLimit: '',
  algorithm: 'auto',
  schedule: 'geometric',
  coefficients: 'any',
};

export const ISING_PRESETS: readonly Preset[] = [
  { name: 'Automatic', fields: AUTOMATIC },
  { name: 'Quick look', fields: { ...AUTOMATIC, timeLimit: '1' } },
  { name: 'Thorough', fields: { ...AUTOMATIC, timeLimit: '300' } },
];

export class IsingForm extends JobForm<Name> {
  constructor() {
    super(AUTOMATIC);
  }

  get problems(): Problems<Name> {
    const { shape } = solverSettings;
    const numbers = this.#numbers;
    const { target, firstBeta, lastBeta } = numbers;
    const problems: Problems<Name> = {};
    for (const name of COUNTS) problems[name] = objectionToWhole(numbers[name], shape[name].unwrap());
    if (!Number.isFinite(target ?? 0)) problems.target = 'Enter a number.';
    if (firstBeta === null && lastBeta === null) return problems;
    for (const name of BETAS) {
      const beta = numbers[name];
      if (beta === null) problems[name] = 'Enter both betas or neither.';
      else if (!shape.betaRange.safeParse([beta, beta]).success) problems[name] = 'Enter a number above 0.';
    }
    if ((firstBeta ?? 0) > (lastBeta ?? Infinity)) problems.lastBeta ??= 'It must not be below the first.';
    return problems;
  }

  get settings(): Record<string, unknown> {
    const { firstBeta, lastBeta, ...numbers } = this.#numbers;
    const { algorithm, schedule, coefficients } = this.fields;
    const betaRange = firstBeta === null ? null : [firstBeta, lastBeta];
    return { ...numbers, algorithm, schedule, betaRange, exact: coefficients === 'exact' };
  }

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

  get #numbers(): Record<NumberField, number | null> {
    const entries = NUMBERS.map((name) => [name, numberIn(this.fields[name])]);
    return Object.fromEntries(entries) as Record<NumberField, number | null>;
  }
}
