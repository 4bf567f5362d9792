/** Optimising a workbook as a kind of job. Its input is a snapshot, so the workbook may change or go meanwhile. */
import { z } from 'zod';
import type { ComputeOptions } from '../api/devices.ts';
import type { ExportFormat, Facts, Inspection, Plan, Row } from '../api/jobs.ts';
import { optimizeSettings, type Answer } from '../api/optimize-job.ts';
import { optimizationModel, type OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { rowsAsCsv } from '../ising/files/results.ts';
import type { JobKind, Problem, Search, Settings, Start } from '../jobs/kind.ts';
import { checked, settled } from '../jobs/options.ts';
import { counted, quoted } from '../platform/file-faults.ts';
import { readDetached } from '../workbook/detached.ts';
import type { Document } from '../workbook/document/document.ts';
import { quboText } from './anneal/qubo-file.ts';
import { answerAt, tableOf } from './answer.ts';
import { DerivingSearch, provisionalPlan } from './deriving-search.ts';
import { chooseEngine, polynomialsOf } from './engines.ts';
import { lpText } from './highs/lp-file.ts';
import { pointIn } from './incumbent.ts';
import { Posed } from './posed.ts';
import { savedModel } from './saved-model.ts';
import { ModelSearch, planOf } from './search.ts';
import { takeSnapshot } from './snapshot.ts';

/** A model that takes longer than this to derive goes on with that in its job. */
const PLANNING_MS = 500;

/** With no decisions, the rest amends the workbook's own model. */
const reading = z.object({ model: optimizationModel.partial() });
export type Reading = z.infer<typeof reading>;

function completed(document: Document, { decisions, constraints = [], ...rest }: Reading['model']): OptimizationModel {
  const { sheet, objective = null, nonNegative } = rest;
  if (decisions) return { sheet, objective, decisions, constraints, nonNegative: nonNegative ?? true };
  const saved = savedModel(document, sheet);
  if (!saved) {
    const where = sheet === undefined ? 'It' : `The sheet ${quoted(sheet)}`;
    throw new Refusal(`${where} has no saved model, and no cells to change were named.`);
  }
  return {
    ...saved,
    objective: objective ?? saved.objective,
    constraints: [...saved.constraints, ...constraints],
    nonNegative: nonNegative ?? saved.nonNegative,
  };
}

export const OPTIMIZE_JOBS: JobKind = {
  async fetch(path) {
    using file = await readDetached(path, {});
    return takeSnapshot(file.document);
  },
  parse(input, name, options) {
    try {
      const { model } = checked(reading, options);
      return new ModelProblem(new Posed(input, (document) => completed(document, model)));
    } catch (error) {
      throw error instanceof Refusal ? error.within(`Cannot optimise ${name}`) : error;
    }
  },
};

class ModelProblem implements Problem {
  readonly facts: Facts;
  readonly notes: readonly string[];
  readonly #posed: Posed;

  constructor(posed: Posed) {
    const { task, checks, goal, notes } = posed.resolved;
    this.facts = {
      ...(goal && { objectiveCell: task.nameOf(goal) }),
      firstDecision: task.nameOf(task.variables[0]!.place),
      variables: task.variables.length,
      constraints: checks.length + task.permutations.length,
    };
    this.notes = notes;
    this.#posed = posed;
  }

  settle(settings: Settings, inherited?: Settings): Settings {
    return settled(optimizeSettings, settings, inherited);
  }

  plan(settings: Settings, compute: ComputeOptions): Plan {
    const [posed, { engine }] = [this.#posed, checked(optimizeSettings, settings)];
    if (!posed.deriveFor(PLANNING_MS)) return provisionalPlan(posed, compute);
    return planOf(posed, chooseEngine(posed, engine, compute), compute);
  }

  start(settings: Settings, compute: ComputeOptions, start: Start): Search {
    const Course = this.#posed.deriveFor(0) ? ModelSearch : DerivingSearch;
    return new Course(this.#posed, checked(optimizeSettings, settings), compute, start);
  }

  inspect(solution: Uint8Array, maxRows: number, summary: Facts): Inspection {
    const answer = this.#answerAt(solution, summary);
    const [heading, ...rows] = tableOf(answer);
    const verdict = `Checked again in the sheet. ${answer.verdict}`;
    return { objective: answer.objective, heading, rows: rows.slice(0, maxRows), count: rows.length, verdict };
  }

  compare(first: Uint8Array, second: Uint8Array): string {
    const [left, right] = [pointIn(first), pointIn(second)];
    const { length } = left.filter((value, index) => value !== right[index]);
    if (length === 0) return 'They give every cell the same value.';
    return `They differ in ${counted(length)} of ${counted(left.length)} cells.`;
  }

  write(format: ExportFormat, solution: Uint8Array, summary: Facts): Iterable<string> {
    const answer = this.#answerAt(solution, summary);
    if (format === 'json') return [JSON.stringify({ ...summary, ...answer }, null, 2), '\n'];
    const table = tableOf(answer);
    return rowsAsCsv(() => table.values(), table.length, table[0].length);
  }

  rows(solution: Uint8Array, summary: Facts): Row[] {
    const answer = this.#answerAt(solution, summary);
    const { status, objective, verdict, reason } = answer;
    return [...Object.entries({ status, objective, verdict, reason }), [], ...tableOf(answer)];
  }

  writeModel(format: string): Iterable<string> {
    const posed = this.#posed;
    const programme = polynomialsOf(posed, 'The model cannot be exported');
    return format === 'lp' ? lpText(posed.task, programme) : quboText(posed.boundedTask, programme);
  }

  #answerAt(solution: Uint8Array, summary: Facts): Answer {
    return answerAt(this.#posed, pointIn(solution), summary);
  }
}
