/** Recalculates a workbook that Excel saved, and compares each result with the one in the file. */
import { cellArea, cellName, contains, parseCellName, type Position } from '../../electron/api/grid.ts';
import { firstDifference } from '../../electron/workbook/checks/parity.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { formulaAt } from '../../electron/workbook/document/reading.ts';
import { FilledCells } from '../../electron/workbook/files/filled-cells.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { someNode } from '../../electron/workbook/formula/expression.ts';
import type { Place } from '../../electron/workbook/formula/scanner.ts';
import { inputAt } from '../../electron/workbook/inspection.ts';
import { propagate } from '../../electron/workbook/recalc/propagation.ts';
import { isError, type Scalar } from '../../electron/workbook/values/scalar.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { Recording, type RecordedSheet } from '../files/recording.ts';

const TOLERANCE = 1e-9;
const UNREPEATABLE = ['NOW', 'TODAY', 'RAND', 'RANDBETWEEN', 'RANDARRAY'];

export interface Comparison {
  /** How many formulas were compared. */
  compared: number;
  /** How many were not, since they follow from the clock or from chance, or keep another workbook's value. */
  setAside: number;
  /** What is wrong, by the formula's cell, as in `Sheet1!A1`. */
  readonly differences: Map<string, string>;
  /** Where the fast path and the reference first disagree. */
  disparity?: string;
  /** The formulas and values that are not the same after the workbook is saved as .xlsx and opened. */
  readonly lostInRoundTrip: string[];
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
  const workbook = new Workbook(document, { backend: 'cpu', device: 0, fastPath, clock: () => new Date(2026, 0, 15) });
  workbook.recalculate();
  return workbook;
}

/** Tells the cells that use the clock or chance, or read such cells. */
function unrepeatableIn({ model }: Workbook): (cell: Place) => boolean {
  const sources = [...model.graph.volatile].filter(({ calculation }) =>
    someNode(calculation.expression, (node) => node.type === 'call' && UNREPEATABLE.includes(node.name)),
  );
  const dirty = propagate(model, sources, () => Infinity).filter((node) => 'group' in node);
  return ({ sheet, row, column }) =>
    dirty.some(
      ({ group, areas }) => group.sheet === sheet && areas.some((area) => contains(area, cellArea(row, column))),
    );
}

/** The two have different documents, so their texts have different ids and their bits cannot be compared. */
function* changedValues(before: Workbook, after: Workbook): Generator<string> {
  for (const [sheet, name] of before.document.sheetNames) {
    const [was, is] = [before, after].map((workbook) => {
      const rows = new FilledCells(workbook, sheet).rows(
        () => (row, column, value) => [cellName(row, column), value] as const,
      );
      return new Map(rows.flatMap(({ cells }) => cells));
    });
    for (const cell of new Set([...was!.keys(), ...is!.keys()])) {
      const [old = null, now = null] = [was!.get(cell), is!.get(cell)];
      if (old !== now) yield `${name}!${cell} ${show(old)} became ${show(now)}`;
    }
  }
}

/** `copy` is a free path for an .xlsx. */
export async function compareWithExcel(path: string, copy: string): Promise<Comparison> {
  const excel = new Recording();
  await readXlsx(path, excel);
  const { document } = await importFile(path);
  using reference = recalculated(document, 'never');
  using fast = recalculated(document, 'always');
  await exportFile(fast, copy);
  using reopened = recalculated((await importFile(copy)).document, 'always');

  const comparison: Comparison = {
    compared: 0,
    setAside: 0,
    differences: new Map(),
    disparity: firstDifference(reference, fast),
    lostInRoundTrip: [...changedValues(fast, reopened)],
  };
  const isUnrepeatable = unrepeatableIn(reference);
  for (const recorded of excel.sheets) {
    const sheet = document.findSheet(recorded.name)!;
    for (const { name, text, cells } of formulasOf(recorded)) {
      const [label, own] = [`${recorded.name}!${name}`, { sheet, ...cells[0]! }];
      const [before, after] = [inputAt(document, own), inputAt(reopened.document, own)];
      if (before !== after) comparison.lostInRoundTrip.push(`${label} ${before} became ${after}`);
      if (isUnrepeatable(own) || formulaAt(document, own)?.template.saved) {
        comparison.setAside++;
        continue;
      }
      comparison.compared++;
      for (const { row, column } of cells) {
        const [ours, saved] = [reference.values.get(sheet, row, column), recorded.saved[cellName(row, column)] ?? null];
        if (agrees(ours, saved)) continue;
        comparison.differences.set(
          label,
          `=${text} gives ${show(ours)} in ${cellName(row, column)}, not ${show(saved)}`,
        );
        break;
      }
    }
  }
  return comparison;
}
