import { extname } from 'node:path';
import { EXPORT_FORMATS, type CheckpointRef, type ExportFormat, type JobDetail } from '../api/jobs.ts';
import { OPTIMIZE_KIND, type Answer } from '../api/optimize-job.ts';
import { Refusal } from '../api/refusal.ts';
import { JOB_KINDS } from '../app/job-kinds.ts';
import type { Jobs } from '../jobs/jobs.ts';
import type { JobKind } from '../jobs/kind.ts';
import { Problems } from '../jobs/problems.ts';
import { Result } from '../jobs/results.ts';
import { quoted, refusalFor, refusingFaults } from '../platform/file-faults.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { Replacement, replaceFile } from '../platform/replace-file.ts';
import { answerLines } from './answer-lines.ts';
import { printable, stream, type OutputOptions } from './output.ts';

export interface ResultOptions extends OutputOptions {
  readonly out?: string;
  /** Told of the answer of an optimisation, before that is printed. */
  readonly onAnswer?: (answer: Answer) => Promise<void>;
}

export function loadResult(checkpoint: CheckpointRef): Result {
  const result = new Result(warpsheetHome(), new Problems(JOB_KINDS), checkpoint);
  for (const note of result.notes) console.error(note);
  return result;
}

/** A kind that writes text does so under any other name. */
export function formatOf(path: string, { writesText }: JobKind): ExportFormat {
  const format = EXPORT_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`) ?? 'txt';
  if (format !== 'txt' || writesText) return format;
  throw new Refusal(`Cannot save ${quoted(path)}: its name must end in .csv or .json.`);
}

/** So that a long search does not end in a file that cannot be written. */
export function checkOut({ out }: ResultOptions, kind: string): void {
  if (out === undefined) return;
  formatOf(out, new Problems(JOB_KINDS).kind(kind));
  checkWritable(out);
}

export function checkWritable(out: string): void {
  try {
    new Replacement(out)[Symbol.dispose]();
  } catch (error) {
    throw refusalFor('save', out, error);
  }
}

export const saveResult = (path: string, content: Iterable<string>): Promise<void> =>
  refusingFaults('save', path, () => replaceFile(path, content));

export function factLines(facts: Readonly<Record<string, unknown>>): string[] {
  const width = Math.max(14, ...Object.keys(facts).map(({ length }) => length + 1));
  return Object.entries(facts).map(([name, value]) => printable(`${name.padEnd(width)}${String(value)}`));
}

export async function printResult(jobs: Jobs, job: JobDetail, { out, json, onAnswer }: ResultOptions): Promise<void> {
  const { id, state, stopped, notes } = job;
  const result = loadResult({ id });
  const ending = { state, ...(stopped !== null && { stopped }) };
  const more = { ...ending, notes: notes.join(' ') };
  const written = async (format: ExportFormat): Promise<Iterable<string>> =>
    (await jobs.write({ id, format, more })) ?? result.write(format, more);
  if (out !== undefined) await saveResult(out, await written(formatOf(out, result.kind)));
  if (job.kind === OPTIMIZE_KIND) {
    const text = [...(await written('json'))].join('');
    const answer = JSON.parse(text) as Answer;
    await onAnswer?.(answer);
    const { status, objective, engine = 'none' } = answer;
    const facts = { status, objective: objective ?? 'none', engine, backend: job.backend, job: id };
    return stream(json ? [text] : [...factLines(facts), ...answerLines(answer)].map((line) => `${line}\n`));
  }
  if (json) return stream(await written('json'));
  console.log(factLines({ ...result.summary, ...ending }).join('\n'));
  if (out === undefined) console.error(`"warpsheet jobs export ${id}" prints the solution.`);
}
