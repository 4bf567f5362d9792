import { basename } from 'node:path';
import type { ComputeOptions } from '../api/devices.ts';
import { cellName } from '../api/grid.ts';
import { Refusal, isGpuFailure } from '../api/refusal.ts';
import type { RecalculationReport } from '../api/workbook.ts';
import { settleBackend } from '../devices/inventory.ts';
import { readDetached, type Detached } from '../workbook/detached.ts';
import type { CsvReadOptions } from '../workbook/files/csv/reader.ts';
import { FilledCells } from '../workbook/files/filled-cells.ts';
import { isSameFile } from '../platform/replace-file.ts';
import { exportFile, formatOf } from '../workbook/files/transfer.ts';
import { quoteSheet } from '../workbook/formula/printer.ts';
import { toText } from '../workbook/values/coercion.ts';
import { isError, type Scalar } from '../workbook/values/scalar.ts';
import { Workbook } from '../workbook/workbook.ts';
import { assign } from './assignment.ts';
import { printable, stream, withProgress, type OutputOptions } from './output.ts';

export interface RecalcOptions
  extends ComputeOptions, OutputOptions, Pick<CsvReadOptions, 'dateOrder' | 'decimalMark'> {
  readonly set: readonly string[];
  readonly out?: string;
  readonly sheet?: string;
}

const MAX_LISTED_CYCLES = 100;

function* cellsOf(
  workbook: Workbook,
  sheet: number,
  describe: (name: string, value: Scalar) => string,
): Generator<string> {
  const rows = new FilledCells(workbook, sheet).rows(
    () => (row, column, value) => describe(cellName(row, column), value),
  );
  for (const { cells } of rows) yield cells.join('');
}

function* asJson(workbook: Workbook, summary: object): Generator<string> {
  yield `${JSON.stringify(summary).slice(0, -1)},"sheets":[`;
  let sheets = 0;
  for (const [sheet, name] of workbook.document.sheetNames) {
    yield `${sheets++ > 0 ? ',' : ''}{"name":${JSON.stringify(name)},"cells":{`;
    let cells = 0;
    yield* cellsOf(
      workbook,
      sheet,
      (cell, value) =>
        `${cells++ > 0 ? ',' : ''}"${cell}":${JSON.stringify(isError(value) ? { error: value.code } : value)}`,
    );
    yield '}}';
  }
  yield ']}\n';
}

function* asLines(workbook: Workbook): Generator<string> {
  for (const [sheet, name] of workbook.document.sheetNames) {
    const prefix = quoteSheet(name);
    yield* cellsOf(
      workbook,
      sheet,
      (cell, value) => `${prefix}!${cell}\t${isError(value) ? value.code : printable(toText(value))}\n`,
    );
  }
}

function listCycles({ document, recalculator }: Workbook): string[][] {
  return recalculator.cycles
    .list(MAX_LISTED_CYCLES)
    .map(({ cells }) =>
      cells.map(({ sheet, row, column }) => `${quoteSheet(document.sheetNames.get(sheet)!)}!${cellName(row, column)}`),
    );
}

const describe = ({ cells, milliseconds, backend }: RecalculationReport): string =>
  `Recalculated ${cells.toLocaleString('en')} ${cells === 1 ? 'cell' : 'cells'} in ${milliseconds.toFixed(1)} ms on the ${backend === 'cuda' ? 'GPU' : 'CPU'}.`;

/** Refuses before any work is done. */
function checkOutput(path: string, { out, sheet }: RecalcOptions): void {
  const format = out === undefined ? undefined : formatOf('save', out);
  if (sheet !== undefined && format !== 'csv' && format !== 'tsv')
    throw new Refusal('--sheet chooses the sheet to save, so it needs --out with a .csv or .tsv.');
  if (out !== undefined && isSameFile(out, path))
    throw new Refusal(`Cannot save ${basename(out)}: it is the input, which recalc leaves as it is.`);
}

/** Returns notes on what was left out. */
export async function saveWorkbook(
  input: Detached,
  workbook: Workbook,
  out: string,
  sheet?: string,
): Promise<string[]> {
  return withProgress(`Writing ${basename(out)}`, (onProgress) => {
    if (formatOf('save', out) !== 'warp') return exportFile(workbook, out, { sheet, onProgress });
    input.saveAsWarp(out, onProgress);
    return [];
  });
}

export async function recalc(path: string, options: RecalcOptions): Promise<void> {
  settleBackend(options);
  checkOutput(path, options);
  const output = { hasBegun: false };
  try {
    await attempt(path, options, output);
  } catch (error) {
    if (!isGpuFailure(error)) throw error;
    if (options.backend !== 'auto' || output.hasBegun)
      throw new Refusal(error.message).within(`Cannot recalculate ${basename(path)}`);
    // A fault poisons only CUDA, and the input is as it was.
    await attempt(path, { ...options, backend: 'cpu', cpuReason: error.message }, output);
  }
}

async function attempt(path: string, options: RecalcOptions, output: { hasBegun: boolean }): Promise<void> {
  const { out } = options;
  using input = await withProgress(`Reading ${basename(path)}`, (onProgress) =>
    readDetached(path, { ...options, onProgress }),
  );
  using workbook = new Workbook(input.document, { ...options, journal: input.journal });
  for (const assignment of options.set)
    assign(workbook, assignment, `Cannot set ${JSON.stringify(assignment.slice(0, 60))} in ${basename(path)}`);
  const recalculation = await withProgress('Recalculating', (onProgress) =>
    workbook.recalculateInSlices({ onProgress }),
  );

  const notes = [...input.notes];
  if (out !== undefined) notes.push(...(await saveWorkbook(input, workbook, out, options.sheet)));

  const cycles = listCycles(workbook);
  const { cpuReason } = workbook;
  const { dates1904 } = workbook.document;
  const summary = { backend: recalculation.backend, cpuReason, recalculation, dates1904, cycles, notes };
  output.hasBegun = true;
  if (options.json) await stream(asJson(workbook, summary));
  else if (out === undefined) await stream(asLines(workbook));
  const remarks = [...notes, ...cycles.map((cells) => `Circular reference: ${cells.join(' -> ')}.`)];
  if (!options.json)
    remarks.push(
      [describe(recalculation), options.backend === 'auto' ? cpuReason : options.cpuReason].join(' ').trim(),
    );
  for (const remark of remarks) console.error(printable(remark));
}
