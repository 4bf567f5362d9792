import { existsSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import type { ComputeOptions } from '../api/devices.ts';
import { cellName } from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import type { RecalculationReport } from '../api/workbook.ts';
import { settleBackend } from '../devices/inventory.ts';
import type { Operation } from '../workbook/document/changes.ts';
import type { Document } from '../workbook/document/document.ts';
import type { CsvReadOptions } from '../workbook/files/csv/reader.ts';
import { filledRows } from '../workbook/files/exporter.ts';
import { exportFile, formatOf, importFile } from '../workbook/files/transfer.ts';
import { quoteSheet } from '../workbook/formula/printer.ts';
import { WarpFile } from '../workbook/storage/warp-file.ts';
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

/** A workbook that can be edited and saved elsewhere, with its own file left alone. */
interface Input extends Disposable {
  readonly document: Document;
  readonly notes: readonly string[];
  readonly journal: (operation: Operation) => void;
  saveAsWarp(path: string): void;
}

async function readInput(path: string, options: CsvReadOptions): Promise<Input> {
  if (formatOf('open', path) === 'warp') {
    const copy = WarpFile.openCopy(path, options.onProgress);
    return {
      document: copy.document,
      notes: [],
      journal: (operation) => copy.append(operation),
      saveAsWarp: (target) => copy.copyTo(target),
      [Symbol.dispose]: () => copy[Symbol.dispose](),
    };
  }
  const { document, operation, notes } = await importFile(path, options);
  const operations = [operation];
  return {
    document,
    notes,
    journal: (edit) => operations.push(edit),
    saveAsWarp: (target) => WarpFile.write(target, document, operations),
    [Symbol.dispose]: () => undefined,
  };
}

function* cellsOf(
  workbook: Workbook,
  sheet: number,
  describe: (name: string, value: Scalar) => string,
): Generator<string> {
  for (const { cells } of filledRows(
    workbook,
    sheet,
    () => (row, column, value) => describe(cellName(row, column), value),
  ))
    yield* cells;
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

export async function recalc(path: string, options: RecalcOptions): Promise<void> {
  const { out } = options;
  settleBackend(options);
  const outFormat = out === undefined ? undefined : formatOf('save', out);
  if (out !== undefined && existsSync(out) && existsSync(path) && realpathSync(out) === realpathSync(path)) {
    throw new Refusal(`Cannot save ${basename(out)}: it is the input, which recalc leaves as it is.`);
  }

  using input = await withProgress(`Reading ${basename(path)}`, (onProgress) =>
    readInput(path, { ...options, onProgress }),
  );
  using workbook = new Workbook(input.document, { ...options, journal: input.journal });
  for (const assignment of options.set)
    assign(workbook, assignment, `Cannot set ${JSON.stringify(assignment.slice(0, 60))} in ${basename(path)}`);
  const recalculation = await withProgress('Recalculating', (onProgress) =>
    workbook.recalculateInSlices({ onProgress }),
  );

  const notes = [...input.notes];
  if (out !== undefined) {
    if (outFormat === 'warp') input.saveAsWarp(out);
    else
      notes.push(
        ...(await withProgress(`Writing ${basename(out)}`, (onProgress) =>
          exportFile(workbook, out, { sheet: options.sheet, onProgress }),
        )),
      );
  }

  const cycles = listCycles(workbook);
  const { cpuReason } = workbook;
  if (options.json)
    await stream(asJson(workbook, { backend: recalculation.backend, cpuReason, recalculation, cycles, notes }));
  else if (out === undefined) await stream(asLines(workbook));
  const remarks = [...notes, ...cycles.map((cells) => `Circular reference: ${cells.join(' -> ')}.`)];
  if (!options.json)
    remarks.push([describe(recalculation), options.backend === 'auto' ? cpuReason : ''].join(' ').trim());
  for (const remark of remarks) console.error(printable(remark));
}
