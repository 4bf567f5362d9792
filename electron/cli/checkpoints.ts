/** The commands on a workbook's history. Those that only read work on a copy, so the file may be open elsewhere. */
import { basename } from 'node:path';
import { NOW, checkpointName, labelOf, type WorkbookCheckpoint } from '../api/checkpoints.ts';
import { Refusal } from '../api/refusal.ts';
import { counted, quoted } from '../platform/file-faults.ts';
import { finish } from '../platform/work.ts';
import type { Document } from '../workbook/document/document.ts';
import { Transaction } from '../workbook/document/transaction.ts';
import { Comparison } from '../workbook/history/comparison.ts';
import { planRestore } from '../workbook/history/restoring.ts';
import { runInSlices } from '../workbook/slices.ts';
import { WarpFile } from '../workbook/storage/warp-file.ts';
import { foldCase } from '../workbook/values/coercion.ts';
import { printable, report, table, withProgress, type OutputOptions } from './output.ts';

function find({ checkpoints, path }: WarpFile, text: string): WorkbookCheckpoint {
  const all = checkpoints.list();
  const found = all.find(({ id }) => id === text) ?? all.find(({ name }) => name && foldCase(name) === foldCase(text));
  if (!found) throw new Refusal(`${basename(path)} has no checkpoint ${quoted(text)}.`);
  return found;
}

const stateAt = (file: WarpFile, text: string): Document =>
  text === NOW ? file.document : finish(file.checkpoints.read(find(file, text).id, file.document));

const titleOf = (checkpoint: WorkbookCheckpoint): string => `${quoted(labelOf(checkpoint))} (${checkpoint.id})`;

export function list(path: string, options: OutputOptions): void {
  using file = WarpFile.openCopy(path);
  const checkpoints = file.checkpoints.list();
  const rows = checkpoints.map((one) => [one.id, new Date(one.time).toLocaleString('sv'), labelOf(one)]);
  report(options, checkpoints, () =>
    rows.length > 0 ? table([['Id', 'Time', 'Name'], ...rows]) : ['No checkpoints.'],
  );
}

export function name(path: string, typed: string, which: string, options: OutputOptions): void {
  const { data, error } = checkpointName.safeParse(typed);
  if (error) throw new Refusal(`Cannot name a checkpoint ${quoted(typed)}: ${error.issues[0]?.message}.`);
  using file = WarpFile.open(path);
  const { checkpoints } = file;
  const named = which === NOW ? checkpoints.take('request', data) : checkpoints.rename(find(file, which).id, data);
  report(options, named, () => [`Kept as ${titleOf(named)}.`]);
}

export function remove(path: string, which: string, options: OutputOptions): void {
  using file = WarpFile.open(path);
  const deleted = find(file, which);
  file.checkpoints.remove([deleted.id]);
  report(options, { deleted }, () => [`Deleted ${titleOf(deleted)}.`]);
}

export function diff(
  path: string,
  [from, to]: readonly [string, string],
  options: OutputOptions & { offset: number; limit: number },
): void {
  using file = WarpFile.openCopy(path);
  const page = finish(Comparison.of(stateAt(file, from), stateAt(file, to))).page(options.offset, options.limit);
  const { total, differences } = page;
  report(options, page, () => [
    ...differences.map(({ change, sheet, place, before, after }) => {
      const values = before || after ? `: ${before || '(nothing)'} -> ${after || '(nothing)'}` : '';
      return printable(`${change.padEnd(7)}  ${sheet === null ? '' : `${sheet}!`}${place}${values}`);
    }),
    `${differences.length < total ? `${counted(differences.length)} of ` : ''}${counted(total)} difference${total === 1 ? '' : 's'}.`,
  ]);
}

/** Values are not stored, so nothing is recalculated. */
export function restore(path: string, which: string, options: OutputOptions): void {
  using file = WarpFile.open(path);
  const restored = find(file, which);
  const { writes } = finish(planRestore(file.document, stateAt(file, restored.id)));
  const before = file.checkpoints.take('restore');
  const transaction = new Transaction(file.document, { undoable: false });
  for (const write of writes) write(transaction);
  if (!transaction.isEmpty) file.append(transaction.commit());
  report(options, { restored, before }, () => [
    `Restored ${titleOf(restored)}. What it replaced is kept as ${before.id}.`,
  ]);
}

export async function compact(path: string, options: OutputOptions & { dropAutomatic: boolean }): Promise<void> {
  using file = WarpFile.open(path);
  const { checkpoints } = file;
  if (options.dropAutomatic)
    checkpoints.remove(checkpoints.list().flatMap(({ id, name }) => (name === null ? id : [])));
  const sizes = await withProgress('Compacting', (onProgress) => runInSlices(file.compact(), { onProgress }));
  report(options, sizes, () => [`From ${counted(sizes.bytesBefore)} to ${counted(sizes.bytesAfter)} bytes.`]);
}
