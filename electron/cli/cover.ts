import { basename, resolve } from 'node:path';
import { standingOf, titleOf } from '../api/covering-job.ts';
import type { Cell } from '../api/covering.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type { NewJob } from '../api/jobs.ts';
import { boundFacts, knownBounds } from '../covering/bounds/bounds.ts';
import { loadCodeBytes, readCode, wordText } from '../covering/code-file.ts';
import { verify, type Verdict } from '../covering/verifier/verify.ts';
import type { Settings } from '../jobs/kind.ts';
import { counted } from '../platform/file-faults.ts';
import { followNew } from './follow.ts';
import { factLines, type ResultOptions } from './job-result.ts';
import { printable, report, withProgress, type OutputOptions } from './output.ts';

export interface SearchOptions extends ComputeOptions, ResultOptions {
  readonly time?: number;
  readonly start?: string;
}

export function search(
  posed: Pick<NewJob, 'kind' | 'reading'>,
  settings: Settings,
  options: SearchOptions,
): Promise<void> {
  const { backend, device, spread, time, start } = options;
  const path = start === undefined ? undefined : resolve(start);
  return followNew({ ...posed, path, settings, compute: { backend, device, spread }, timeLimit: time }, options);
}

function complaint({ goal, multiplicity, axes }: Cell, { uncovered, overcovered, examples }: Verdict): string {
  const faults = goal === 'covering' ? uncovered : overcovered;
  const times = multiplicity === 1 ? 'once' : `${multiplicity} times`;
  const shortfall = multiplicity === 1 ? 'uncovered' : `covered fewer than ${times}`;
  const fault = goal === 'covering' ? shortfall : `covered more than ${times}`;
  return `is no ${goal}: ${counted(faults)} ${faults === 1 ? 'point is' : 'points are'} ${fault}, such as ${wordText(examples[0]!, axes)}`;
}

export async function verifyFile(file: string, cell: Cell, options: OutputOptions): Promise<void> {
  const { words, notes } = readCode(await loadCodeBytes(file), file, cell);
  for (const note of notes) console.error(note);
  const verdict = await withProgress('Verifying', (onProgress) => {
    for (const check = verify(cell, words); ;) {
      const { done, value } = check.next();
      if (done) return value;
      onProgress(value);
    }
  });
  const table = boundFacts(knownBounds(cell));
  const standing = verdict.valid ? standingOf(words.length, table) : undefined;
  const { examples, ...facts } = {
    cell: titleOf(cell),
    ...verdict,
    ...table,
    ...(standing && { standing }),
    backend: 'cpu',
  };
  report(options, { ...facts, examples, notes }, () =>
    factLines(
      verdict.valid ? facts : { ...facts, examples: examples.map((point) => wordText(point, cell.axes)).join(', ') },
    ),
  );
  if (verdict.valid) return;
  console.error(printable(`${basename(file)} ${complaint(cell, verdict)}.`));
  process.exitCode = 1;
}
