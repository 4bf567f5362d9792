/** Ising, QUBO and Max-Cut solves as a kind of job. A solution is stored as one byte for each variable. */
import type { ComputeOptions } from '../api/devices.ts';
import { solverSettings } from '../api/ising.ts';
import { readingOptions } from '../api/ising-job.ts';
import type { ExportFormat, Facts, Inspection, Plan, Row } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import type { JobKind, Problem, Search, Settings, Start } from '../jobs/kind.ts';
import { checked, settled } from '../jobs/options.ts';
import { counted } from '../platform/file-faults.ts';
import { capacity } from './capacity.ts';
import { loadModelBytes, readModel, type ModelFile } from './files/read-model.ts';
import { resultCsv, resultJson, resultRows, type Result } from './files/results.ts';
import { IsingSearch, planOf } from './job-search.ts';
import { readStartStates } from './job-starts.ts';
import { objectiveOf, valueOf, type Model } from './model.ts';
import { checkFit } from './solver.ts';

export const ISING_JOBS: JobKind = {
  fetch: loadModelBytes,
  parse: (input, title, reading, onProgress) =>
    new IsingProblem(readModel(input, title, { ...checked(readingOptions, reading), onProgress })),
  capacity: (compute, measure) => capacity(compute, { measure }),
};

class IsingProblem implements Problem {
  readonly facts: Facts;
  readonly notes: readonly string[];
  readonly #model: Model;

  constructor({ model, format, notes }: ModelFile) {
    this.facts = { problem: model.kind, format, variables: model.names.length };
    this.notes = notes;
    this.#model = model;
  }

  settle({ startFile, ...settings }: Settings, inherited?: Settings): Settings {
    if (typeof startFile === 'string') settings.startStates = readStartStates(startFile, this.#model);
    return settled(solverSettings, settings, inherited);
  }

  plan(stored: Settings, compute: ComputeOptions): Plan {
    const settings = checked(solverSettings, stored);
    const fit = checkFit(this.#model, settings, compute);
    if (!fit.fits) throw new Refusal(fit.reason);
    return planOf(fit.plan, settings.sense ?? this.#model.sense);
  }

  start(settings: Settings, compute: ComputeOptions, start: Start): Search {
    return new IsingSearch(this.#model, checked(solverSettings, settings), compute, start);
  }

  inspect(solution: Uint8Array, maxRows: number): Inspection {
    const model = this.#model;
    return {
      objective: objectiveOf(model, solution),
      heading: ['variable', 'value'],
      rows: model.names.slice(0, maxRows).map((name, index) => [name, valueOf(model, solution[index]!)]),
      count: model.names.length,
    };
  }

  compare(first: Uint8Array, second: Uint8Array): string {
    const { kind, names } = this.#model;
    const unequal = first.reduce((count, bit, index) => count + Number(bit !== second[index]), 0);
    // A cut is the same with its two sides swapped.
    const distance = kind === 'maxcut' ? Math.min(unequal, names.length - unequal) : unequal;
    if (distance === 0) return kind === 'maxcut' ? 'They are the same cut.' : 'They are the same assignment.';
    return `They differ in ${counted(distance)} of ${counted(names.length)} variables.`;
  }

  write(format: ExportFormat, solution: Uint8Array, summary: Facts): Iterable<string> {
    return (format === 'csv' ? resultCsv : resultJson)(this.#result(solution, summary));
  }

  rows(solution: Uint8Array, summary: Facts): Row[] {
    return [...resultRows(this.#result(solution, summary))];
  }

  #result(solution: Uint8Array, summary: Facts): Result {
    const model = this.#model;
    return { summary, names: model.names, values: Int8Array.from(solution, (bit) => valueOf(model, bit)) };
  }
}
