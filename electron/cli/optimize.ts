import { basename, extname, resolve } from 'node:path';
import type { ComputeOptions } from '../api/devices.ts';
import type { NewJob } from '../api/jobs.ts';
import { MODEL_EXPORT_FORMATS, OPTIMIZE_KIND, type Answer, type OptimizeSettings } from '../api/optimize-job.ts';
import { DECISION_KINDS, type Constraint, type DecisionKind, type Objective } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { JOB_KINDS } from '../app/job-kinds.ts';
import { Problems } from '../jobs/problems.ts';
import { enterValues, runsOf } from '../optimize/decisions.ts';
import type { Reading } from '../optimize/job.ts';
import { References } from '../optimize/references.ts';
import { quoted } from '../platform/file-faults.ts';
import { isSameFile } from '../platform/replace-file.ts';
import { readDetached, type Detached } from '../workbook/detached.ts';
import { formatOf } from '../workbook/files/transfer.ts';
import { Workbook } from '../workbook/workbook.ts';
import { followNew } from './follow.ts';
import { checkWritable, saveResult } from './job-result.ts';
import { printable, report, type OutputOptions } from './output.ts';
import { saveWorkbook } from './recalc.ts';

export interface OptimizeOptions
  extends ComputeOptions, OutputOptions, Partial<OptimizeSettings>, Partial<Record<DecisionKind, string[]>> {
  readonly maximize?: Objective;
  readonly minimize?: Objective;
  readonly target?: Objective;
  readonly allDifferent?: string[];
  readonly subjectTo?: Constraint[];
  readonly allowNegative?: boolean;
  readonly sheet?: string;
  readonly time?: number;
  readonly out?: string;
  readonly export?: string;
}

function modelOf(options: OptimizeOptions): Reading['model'] {
  const { sheet, maximize, minimize, target, allDifferent = [], subjectTo = [], allowNegative } = options;
  const decisions = [
    ...DECISION_KINDS.flatMap((kind) => (options[kind] ?? []).map((cells) => ({ cells, kind }))),
    // Naming cells as continuous adds them, and leaves them any stricter kind that they have.
    ...allDifferent
      .filter((cells) => !options.continuous?.includes(cells))
      .map((cells) => ({ cells, kind: 'continuous' as const })),
  ];
  return {
    sheet,
    objective: maximize ?? minimize ?? target,
    decisions: decisions.length > 0 ? decisions : undefined,
    constraints: [...subjectTo, ...allDifferent.map((left) => ({ left, relation: 'allDifferent' as const }))],
    nonNegative: allowNegative ? false : undefined,
  };
}

async function exportModel(request: NewJob, path: string, options: OutputOptions): Promise<void> {
  const format = MODEL_EXPORT_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`);
  if (!format) throw new Refusal(`Cannot save ${quoted(basename(path))}: its name must end in .lp or .qubo.`);
  const { problem } = await new Problems(JOB_KINDS).fetch(request);
  for (const note of problem.notes) console.error(printable(note));
  await saveResult(path, problem.writeModel!(format));
  report(options, { format, path, ...problem.facts }, () => [printable(`Saved the model as ${path}.`)]);
}

async function saveAnswer(input: Detached, { cells }: Answer, out: string): Promise<void> {
  const names = Object.keys(cells);
  if (names.length === 0) {
    console.error(printable(`There is no solution, so ${basename(out)} was not written.`));
    process.exitCode ??= 1;
    return;
  }
  using workbook = new Workbook(input.document, { backend: 'cpu', device: 0, journal: input.journal });
  const references = new References(workbook, undefined);
  const places = names.flatMap((name) => references.cells(name));
  enterValues(workbook, runsOf(places), Object.values(cells));
  const sheet = /\.[ct]sv$/i.test(out) ? input.document.sheetNames.get(places[0]!.sheet) : undefined;
  for (const note of await saveWorkbook(input, workbook, out, sheet)) console.error(printable(note));
}

export async function optimize(file: string, options: OptimizeOptions): Promise<void> {
  const { backend, device, engine, seed, time, out, json } = options;
  const request = {
    kind: OPTIMIZE_KIND,
    path: resolve(file),
    reading: { model: modelOf(options) },
    settings: { engine, seed },
    compute: { backend, device },
    timeLimit: time,
  };
  if (options.export !== undefined) return exportModel(request, options.export, options);
  if (out === undefined) return followNew(request, { json });

  formatOf('save', out);
  if (isSameFile(out, file))
    throw new Refusal(`Cannot save ${basename(out)}: it is the input, which optimize leaves as it is.`);
  checkWritable(out);
  // Read now, so that the answer goes into the workbook that it is for.
  using input = await readDetached(file, {});
  await followNew(request, { json, onAnswer: (answer) => saveAnswer(input, answer, out) });
}
