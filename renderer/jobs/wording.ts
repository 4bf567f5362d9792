/** The words for what jobs report. */
import { METRIC_NAMES } from '../../electron/api/covering-job.ts';
import type { Backend } from '../../electron/api/devices.ts';
import type { Algorithm, Tier } from '../../electron/api/ising.ts';
import type { Facts } from '../../electron/api/jobs.ts';
import type { ModelFormat, Problem } from '../../electron/api/model-files.ts';
import { bytes, compact, figure } from '../controls/quantities.ts';

export const BACKEND_NAMES: Record<Backend, string> = { cpu: 'CPU', cuda: 'GPU' };
export const PROBLEM_NAMES: Record<Problem, string> = { maxcut: 'Max-Cut', qubo: 'QUBO', ising: 'Ising' };
export const TIER_NAMES: Record<Tier, string> = { shared: 'Sparse, on chip', spill: 'Sparse', dense: 'Dense' };
export const ALGORITHM_NAMES: Record<Algorithm, string> = {
  sa: 'Simulated annealing',
  gibbs: 'Gibbs sampling',
  msa: 'Multi-spin annealing',
  pt: 'Parallel tempering',
};
export const FORMAT_NAMES: Record<ModelFormat, string> = {
  gset: 'Gset',
  'biqmac-sparse': 'Biq Mac sparse',
  qbsolv: 'qbsolv',
  'dimod-coo': 'dimod COO',
  'dimod-json': 'dimod JSON',
  'csv-edges': 'CSV edge list',
  'csv-matrix': 'CSV matrix',
};

export const STOP_REASONS: Partial<Record<string, string>> = {
  target: 'Reached its target',
  time: 'Used up its time',
  rounds: 'Ran all its rounds',
  converged: 'Stopped improving',
  bound: 'Reached the lower bound',
  proved: 'Proved the best',
  tasks: 'Ended all its tasks',
  optimal: 'Proved the best',
  feasible: 'Met every constraint',
  infeasible: 'Proved infeasible',
  unbounded: 'Proved unbounded',
};

/** "sweepsPerBeta" becomes "Sweeps per beta". */
export const inWords = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

const VALUE_NAMES: Partial<Record<string, Partial<Record<string, string>>>> = {
  problem: PROBLEM_NAMES,
  format: FORMAT_NAMES,
  algorithm: ALGORITHM_NAMES,
  tier: TIER_NAMES,
  metric: METRIC_NAMES,
  engine: { highs: 'HiGHS' },
};

const MEMORY_NAMES: Partial<Record<string, string>> = {
  bytes: 'Memory',
  hostBytes: 'Host memory',
  deviceBytes: 'GPU memory',
};

function factInWords(name: string, value: string | number): [term: string, value: string] {
  if (name === 'queue') return ['Queue', String(value)];
  if (typeof value === 'string') {
    // A cell's name or a sentence stands as it is.
    return [inWords(name), VALUE_NAMES[name]?.[value] ?? (/^[a-z][^!]*$/.test(value) ? inWords(value) : value)];
  }
  if (name === 'groupOrder') return ['Order of latest group', figure(value)];
  const memory = MEMORY_NAMES[name];
  if (memory !== undefined) return [memory, bytes(value)];
  return [inWords(name), name === 'seed' ? String(value) : name === 'updates' ? compact(value) : figure(value)];
}

/** A fact that is not known here, such as one of another kind of job, is shown under its own name. */
export const factsInWords = (facts: Facts): Record<string, string> =>
  Object.fromEntries(Object.entries(facts).map(([name, value]) => factInWords(name, value)));

export const seeksCodes = (kind: string): boolean => kind === 'covering' || kind === 'cells';

export const objectiveName = (kind: string): string => (seeksCodes(kind) ? 'Words' : 'Objective');
