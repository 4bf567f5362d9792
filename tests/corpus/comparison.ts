/** Recalculates a workbook that Excel saved, and compares each result with the one in the file. */
import { cellName, parseCellName, type Position } from '../../electron/api/grid.ts';
import { firstDifference } from '../../electron/workbook/checks/parity.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { Transaction } from '../../electron/workbook/document/transaction.ts';
import { importFile } from '../../electron/workbook/files/transfer.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { Boxes } from '../../electron/workbook/values/boxes.ts';
import { isError, type Scalar } from '../../electron/workbook/values/scalar.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { Recording, type RecordedSheet } from '../files/recording.ts';
import { missingFeatureIn } from './unsupported.ts';

const TOLERANCE = 1e-9;
const SPILL_REFERENCE = /ANCHORARRAY\(([$A-Z\d]+)\)/g;

export interface Comparison {
  /** How many formulas were compared. */
  compared: number;
  /** For each formula that was given Excel's value instead, the feature that it needs. */
  readonly missing: string[];
  /** What is wrong, by the formula's cell, as in `Sheet1!A1`. */
  readonly differences: Map<string, string>;
  /** Where the fast path and the reference first disagree. */
  disparity?: string;
}

/** Relative, but near zero what is left of a cancellation is compared absolutely. */
function agrees(ours: Scalar, excels: Scalar): boolean {
  if (typeof ours !== 'number' || typeof excels !== 'number') return ours === excels;
  return Math.abs(ours - excels) <= TOLERANCE * Math.max(Math.abs(excels), 1e-3);
}

const show = (value: Scalar): string => (isError(value) ? value.code : JSON.stringify(value));

/** Each formula with the cells that it fills: an array takes the saved values beside and below its first cell. */
function* formulasOf({ formulas, saved }: RecordedSheet): Generator<{ name: string; text: string; cells: Position[] }> {
  const unclaimed = new Set(Object.keys(saved).filter((name) => !(name in formulas)));
  for (const [name, { text, mode }] of Object.entries(formulas)) {
    const { row, column } = parseCellName(name)!;
    let { rows, columns } = typeof mode === 'object' ? mode : { rows: 1, columns: 1 };
    while (mode === 'dynamic' && unclaimed.has(cellName(row, column + columns))) columns++;
    while (mode === 'dynamic' && unclaimed.has(cellName(row + rows, column))) rows++;
    const cells = Array.from({ length: rows * columns }, (_, i) => ({
      row: row + (i % rows),
      column: column + Math.floor(i / rows),
    }));
    if (cells.length > 1) for (const cell of cells) unclaimed.delete(cellName(cell.row, cell.column));
    yield { name, text, cells };
  }
}

function recalculated(document: Document, fastPath: 'always' | 'never'): Workbook {
  const workbook = new Workbook(document, { backend: 'cpu', device: 0, fastPath });
  workbook.recalculate();
  return workbook;
}

/** A formula that needs what we lack is replaced by Excel's result, so that the formulas which read it still count. */
export async function compareWithExcel(path: string): Promise<Comparison> {
  const excel = new Recording();
  await readXlsx(path, excel);
  const { document } = await importFile(path);
  const missingFeature = missingFeatureIn(excel);
  const formulas = excel.sheets.flatMap((recorded) => {
    const sheet = document.findSheet(recorded.name)!;
    // A saved value does not spill, so `A1#` needs whatever A1 needs.
    const missingFrom = (text = ''): string | undefined =>
      missingFeature(text) ??
      [...text.matchAll(SPILL_REFERENCE)]
        .map(([, anchor]) => missingFrom(recorded.formulas[anchor!.replaceAll('$', '')]?.text))
        .find(Boolean);
    return [...formulasOf(recorded)].map(({ name, text, cells }) => ({
      sheet,
      name: `${recorded.name}!${name}`,
      text,
      missing: missingFrom(text),
      cells: cells.map((cell) => ({ ...cell, saved: recorded.saved[cellName(cell.row, cell.column)] ?? null })),
    }));
  });
  const comparison: Comparison = { compared: 0, missing: [], differences: new Map() };

  const lacking = formulas.filter(({ missing }) => missing !== undefined);
  if (lacking.length > 0) {
    // The file as a user gets it must recalculate too.
    recalculated(document, 'always')[Symbol.dispose]();
    const transaction = new Transaction(document, { undoable: false });
    for (const { sheet, cells, missing } of lacking) {
      comparison.missing.push(missing!);
      for (const { row, column, saved } of cells) {
        const value = new Boxes(document.texts, 1);
        value.set(0, saved);
        transaction.setValues(sheet, row, column, value);
      }
    }
    transaction.commit();
  }

  using reference = recalculated(document, 'never');
  using fast = recalculated(document, 'always');
  comparison.disparity = firstDifference(reference, fast);
  for (const { sheet, name, text, cells } of formulas.filter(({ missing }) => missing === undefined)) {
    comparison.compared++;
    for (const { row, column, saved } of cells) {
      const ours = reference.values.get(sheet, row, column);
      if (agrees(ours, saved)) continue;
      comparison.differences.set(name, `=${text} gives ${show(ours)} in ${cellName(row, column)}, not ${show(saved)}`);
      break;
    }
  }
  return comparison;
}
