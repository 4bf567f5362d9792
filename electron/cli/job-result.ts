import { extname } from 'node:path';
import { EXPORT_FORMATS, type CheckpointRef, type ExportFormat, type JobDetail } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { JOB_KINDS } from '../app/job-kinds.ts';
import type { Jobs } from '../jobs/jobs.ts';
import { Problems } from '../jobs/problems.ts';
import { Result } from '../jobs/results.ts';
import { quoted, refusalFor, refusingFaults } from '../platform/file-faults.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { Replacement, replaceFile } from '../platform/replace-file.ts';
import { printable, stream, type OutputOptions } from './output.ts';

export interface ResultOptions extends OutputOptions {
  readonly out?: string;
}

export function loadResult(checkpoint: CheckpointRef): Result {
  const result = new Result(warpsheetHome(), new Problems(JOB_KINDS), checkpoint);
  for (const note of result.notes) console.error(note);
  return result;
}

export function formatOf(path: string): ExportFormat {
  const format = EXPORT_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`);
  if (!format) throw new Refusal(`Cannot save ${quoted(path)}: its name must end in .csv or .json.`);
  return format;
}

/** So that a long search does not end in a file that cannot be written. */
export function checkOut({ out }: ResultOptions): void {
  if (out === undefined) return;
  formatOf(out);
  try {
    new Replacement(out)[Symbol.dispose]();
  } catch (error) {
    throw refusalFor('save', out, error);
  }
}

export const saveResult = (path: string, content: Iterable<string>): Promise<void> =>
  refusingFaults('save', path, () => replaceFile(path, content));

export const factLines = (facts: Readonly<Record<string, unknown>>): string[] =>
  Object.entries(facts).map(([name, value]) => printable(`${name.padEnd(14)}${String(value)}`));

export async function printResult(jobs: Jobs, job: JobDetail, { out, json }: ResultOptions): Promise<void> {
  const { id, state, stopped, notes } = job;
  const result = loadResult({ id });
  const ending = { state, ...(stopped !== null && { stopped }) };
  const more = { ...ending, notes: notes.join(' ') };
  const written = async (format: ExportFormat): Promise<Iterable<string>> =>
    (await jobs.write({ id, format, more })) ?? result.write(format, more);
  if (out !== undefined) await saveResult(out, await written(formatOf(out)));
  if (json) return stream(await written('json'));
  console.log(factLines({ ...result.summary, ...ending }).join('\n'));
  if (out === undefined) console.error(`"warpsheet jobs export ${id}" prints the solution.`);
}
