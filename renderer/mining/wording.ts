/** The words for what miners report. */
import { isPractice, type BudgetShare, type Rate } from '../../electron/api/mining-desk.ts';
import { MINER_ALGORITHMS } from '../../electron/api/mining.ts';
import type { Miner, YieldCause } from '../../electron/api/yielding.ts';
import { ALGORITHM_NAMES } from '../jobs/wording.ts';

export const MINER_ALGORITHM_NAMES = Object.fromEntries(MINER_ALGORITHMS.map((name) => [name, ALGORITHM_NAMES[name]]));

export const RATE_WORDS: Record<Rate, { readonly title: string; readonly meaning: string }> = {
  salts: { title: 'Salts a second', meaning: 'Problems tried, most of them by a short look only.' },
  jobs: { title: 'Jobs a second', meaning: 'Problems solved in full, with every read and sweep.' },
  hits: { title: 'Hits a second', meaning: 'Problems solved to below the target. A hit is not a reward.' },
};

/** Each with its colour in the theme, from the bottom of the chart. */
export const BUDGET_WORDS: Record<BudgetShare, { readonly meaning: string; readonly colour: string }> = {
  poll: { meaning: 'Waiting for the device, and reading its progress', colour: 'accent' },
  upload: { meaning: 'Drawing problems, and loading them into the device', colour: 'reference-0' },
  download: { meaning: 'Fetching reads from the device', colour: 'reference-3' },
  score: { meaning: 'Working out energies on the host', colour: 'reference-2' },
  consumer: { meaning: 'Waiting for the coordinator to take results', colour: 'reference-1' },
  throttle: { meaning: 'Paused, or giving way', colour: 'reference-4' },
  spin: { meaning: 'Waiting for work', colour: 'muted' },
  unaccounted: { meaning: 'The rest, such as speaking the protocol', colour: 'border' },
};

export const CAUSE_NAMES: Record<YieldCause, string> = {
  edit: 'Sheet edit',
  job: 'Solver job',
  load: 'Other load',
  newcomer: 'New program',
  look: 'Measuring',
  memory: 'Memory',
  temperature: 'Temperature',
  user: 'Computer in use',
};

export const nameOf = (miner: Miner): string => (isPractice(miner) ? 'Practice' : miner.status.label);

export const perSecond = (rate: number): string =>
  rate.toLocaleString('en', rate < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

export const percent = (share: number): string =>
  share.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });

/** Takes milliseconds since 1970. */
export const timeOfDay = (time: number): string =>
  new Date(time).toLocaleTimeString(undefined, {
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    hourCycle: 'h23',
  });
