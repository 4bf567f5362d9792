import { basename, resolve } from 'node:path';
import type { ComputeOptions } from '../api/devices.ts';
import type { ReadingOptions } from '../api/ising-job.ts';
import type { SolverSettings } from '../api/ising.ts';
import { Refusal } from '../api/refusal.ts';
import type { Settings } from '../jobs/kind.ts';
import { isSameFile } from '../platform/replace-file.ts';
import { followNew } from './follow.ts';
import type { ResultOptions } from './job-result.ts';

export type SolverFlags = Partial<Omit<SolverSettings, 'sense' | 'timeLimit' | 'startStates'>> & {
  readonly start?: string;
};

export interface SolveOptions extends ComputeOptions, ResultOptions, ReadingOptions {
  readonly time?: number;
}

export const settingsOf = ({ start, ...flags }: SolverFlags): Settings =>
  start === undefined ? flags : { ...flags, startFile: resolve(start) };

export async function solve(file: string, flags: SolverFlags, options: SolveOptions): Promise<void> {
  const { backend, device, spread, format, problem, sense, decimalMark, time, out } = options;
  if (out !== undefined && isSameFile(file, out)) throw new Refusal(`Cannot save ${basename(out)}: it is the model.`);
  const request = {
    kind: 'ising',
    path: resolve(file),
    reading: { format, problem, sense, decimalMark },
    settings: settingsOf(flags),
    compute: { backend, device, spread },
    timeLimit: time,
  };
  await followNew(request, options);
}
