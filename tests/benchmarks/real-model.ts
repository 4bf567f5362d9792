/**
 * Times the full recalculation of a real actuarial model, on the CPU. Loading and parsing are left out for every
 * engine, and each one's present value of net cash flows is checked against the one that Excel saved.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { WHOLE_SHEET, parseCellName } from '../../electron/api/grid.ts';
import { medianOf } from '../../electron/workbook/benchmarks/bench-sheet.ts';
import { checkAnswers } from '../../electron/workbook/benchmarks/workloads.ts';
import { FilledCells } from '../../electron/workbook/files/filled-cells.ts';
import { importFile } from '../../electron/workbook/files/transfer.ts';
import { inputAt } from '../../electron/workbook/inspection.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';

const SHARED = process.env.WARPSHEET_DATA ?? resolve(import.meta.dirname, '..', '..', '..', 'shared');
export const REAL_MODEL = resolve(SHARED, 'workbooks', 'lifelib', 'cash_value_sample.xlsx');
/** On the first sheet, as the file has them. */
const SAVED = { B18: 4957050.4283261849, C18: 50000000 };

interface Engine {
  recalculate(): void;
  get(row: number, column: number): unknown;
}

function timeEngine(engine: Engine): number {
  return medianOf(() => {
    const started = performance.now();
    engine.recalculate();
    const elapsed = performance.now() - started;
    checkAnswers(SAVED, (cell) => {
      const { row, column } = parseCellName(cell)!;
      return Number(engine.get(row, column));
    });
    return elapsed;
  });
}

async function open(): Promise<Workbook> {
  const workbook = new Workbook((await importFile(REAL_MODEL)).document, { backend: 'cpu', device: 0 });
  workbook.recalculate();
  return workbook;
}

/** What to type in each cell, by sheet, row and column. */
async function inputs(): Promise<Map<string, (string | number)[][]>> {
  using workbook = await open();
  const { document } = workbook;
  const sheets = new Map<string, (string | number)[][]>();
  for (const [sheet, name] of document.sheetNames) {
    const rows: (string | number)[][] = [];
    for (const { row, cells } of new FilledCells(workbook, sheet).rows(() => (_, column, value) => ({
      column,
      value,
    }))) {
      for (const { column, value } of cells) {
        const input = inputAt(document, { sheet, row, column });
        (rows[row] ??= [])[column] = typeof value === 'number' && !input.startsWith('=') ? value : input;
      }
    }
    sheets.set(name, rows);
  }
  return sheets;
}

export const REAL_MODEL_ENGINES = {
  async Warpsheet() {
    using workbook = await open();
    const sheets = [...workbook.document.sheetNames.keys()];
    let report = workbook.recalculate();
    const time = timeEngine({
      recalculate() {
        for (const sheet of sheets) workbook.model.changed.push({ sheet, area: WHOLE_SHEET });
        report = workbook.recalculate();
      },
      get: (row, column) => workbook.values.get(sheets[0]!, row, column),
    });
    const share = (100 * report.cellsBy.cpu) / report.cells;
    console.error(`${share.toFixed(1)}% of its ${report.cells} formula cells ran on the fast path.`);
    return time;
  },

  async HyperFormula() {
    const { HyperFormula } = await import('hyperformula');
    // It knows TRUE and FALSE only as functions.
    const spell = (input?: string | number) =>
      typeof input === 'string' && input.startsWith('=') ? input.replace(/\b(TRUE|FALSE)\b/g, '$1()') : (input ?? null);
    const sheets = [...(await inputs())].map(([name, rows]) => [
      name,
      Array.from(rows, (cells = []) => Array.from(cells, spell)),
    ]);
    const engine = HyperFormula.buildFromSheets(Object.fromEntries(sheets), {
      licenseKey: 'gpl-v3',
      useColumnIndex: true,
      useArrayArithmetic: true,
      smartRounding: false,
    });
    return timeEngine({
      recalculate: () => engine.evaluator.run(),
      get: (row, col) => engine.getCellValue({ sheet: 0, row, col }),
    });
  },

  async IronCalc() {
    const { Model, initSync } = await import('@ironcalc/wasm');
    initSync({ module: readFileSync(createRequire(import.meta.url).resolve('@ironcalc/wasm/wasm_bg.wasm')) });
    const model = new Model('Book', 'en', 'UTC', 'en');
    model.pauseEvaluation();
    const sheets = [...(await inputs())];
    sheets.forEach(([name], sheet) => {
      if (sheet > 0) model.newSheet();
      model.renameSheet(sheet, name);
    });
    sheets.forEach(([, rows], sheet) =>
      rows.forEach((cells, row) =>
        cells.forEach((input, column) => model.setUserInput(sheet, row + 1, column + 1, String(input))),
      ),
    );
    model.updateRangeStyle({ sheet: 0, row: 18, column: 2, width: 2, height: 1 }, 'num_fmt', '0.000000000000');
    return timeEngine({
      recalculate: () => model.evaluate(),
      get: (row, column) => model.getFormattedCellValue(0, row + 1, column + 1),
    });
  },
};
