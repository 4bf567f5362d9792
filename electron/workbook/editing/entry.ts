/** Turns what a user types or pastes into cells. */
import { isValidFormat } from 'numfmt';
import { WHOLE_SHEET, cellArea, cellCount, cellName, contains, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { MAX_TEXT_LENGTH, type TableCell } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { numberFormatAt } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { counted } from '../../platform/file-faults.ts';
import type { ArrayMode } from '../files/exchange.ts';
import { someNode, type Expression } from '../formula/expression.ts';
import type { Formula } from '../formula/formula.ts';
import { scanFormula, type Place } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { inputAt } from '../inspection.ts';
import { Boxes } from '../values/boxes.ts';
import { epochOf, readInput } from '../values/display.ts';
import { enterTable } from './data-tables.ts';
import { Runs } from './runs.ts';
import { shownParts } from './shown-rows.ts';

/** Two gigabytes of values. */
const MAX_FILLED_CELLS = 2 ** 28;
/** Text is read cell by cell, the blanks that square up its rows included. */
export const MAX_PASTED_CELLS = 2 ** 25;

export function checkFits(area: Area, filled = cellCount(area), limit = MAX_FILLED_CELLS): void {
  if (!contains(WHOLE_SHEET, area)) throw new Refusal('That would run past the edge of the sheet.');
  if (filled > limit) {
    throw new Refusal(`That would fill ${counted(filled)} cells at once, and the limit is ${counted(limit)}.`);
  }
}

function wrongArgumentCount(expression: Expression): string | undefined {
  let fault: string | undefined;
  someNode(expression, (node) => {
    const definition = node.type === 'call' ? FUNCTIONS.get(node.name) : undefined;
    if (node.type !== 'call' || !definition) return false;
    const { fewest, most } = definition;
    const count = node.operands.length;
    const bound = count < fewest ? fewest : most;
    if (count < fewest || count > most) {
      const qualifier = fewest === most ? '' : count < fewest ? 'at least ' : 'at most ';
      fault = `${node.name} takes ${qualifier}${bound} argument${bound === 1 ? '' : 's'}, not ${count}`;
    }
    return fault !== undefined;
  });
  return fault;
}

export const isFormula = (text: string): boolean => text.length > 1 && text.startsWith('=');

export function readFormula(
  document: Document,
  own: Place,
  text: string,
  mode: ArrayMode = 'dynamic',
): Formula | { fault: string } {
  const { pieces, references, foreignSheets } = scanFormula(text.slice(1), own, document.findSheet);
  const template = document.templates.get(pieces, mode);
  const fault =
    foreignSheets[0] === undefined
      ? (template.fault ?? wrongArgumentCount(template.expression))
      : `there is no sheet named "${foreignSheets[0]}"`;
  return fault === undefined ? { template, references } : { fault };
}

export function enter(transaction: Transaction, sheet: number, area: Area, text: string): void {
  const { document } = transaction;
  const own = { sheet, row: area.top, column: area.left };
  // An imported formula may hold what cannot be typed, such as its array mode.
  if (cellCount(area) === 1 && text === inputAt(document, own)) return;
  if (text !== '') checkFits(area);
  if (enterTable(transaction, sheet, area, text)) return;
  // One cell is meant even if it is hidden, as when its address was typed.
  const parts = cellCount(area) === 1 ? [area] : shownParts(document, { sheet, area });
  if (isFormula(text)) {
    const formula = readFormula(document, own, text);
    if ('fault' in formula)
      throw new Refusal(`The formula in ${cellName(own.row, own.column)} cannot be read: ${formula.fault}.`);
    for (const part of parts) transaction.setFormula(sheet, part, formula);
    return;
  }
  const code = numberFormatAt(document, sheet, area.top, area.left);
  const { value, format } = readInput(text, code, document.dates1904);
  for (const part of parts) {
    transaction.setScalar(sheet, part, value);
    if (format !== undefined && code === null) transaction.setNumberFormat(sheet, part, format);
  }
}

function readTableCell(cell: TableCell, code: string | null, dates1904: boolean): ReturnType<typeof readInput> {
  if (cell.text !== '' && (cell.isText ?? cell.text.startsWith("'"))) return { value: cell.text };
  const typed = readInput(cell.text, code, dates1904);
  const format = cell.format !== undefined && isValidFormat(cell.format) ? cell.format : typed.format;
  const value = cell.number === undefined ? typed.value : cell.number - epochOf(format, dates1904);
  return { value, format: typeof value === 'number' ? format : undefined };
}

/** Plain fields are read as if they were typed, but a formula that cannot be read stays text. */
export function pasteRows(
  transaction: Transaction,
  { sheet, row: top, column: left }: Place,
  rows: readonly (readonly (string | TableCell)[])[],
): Area {
  const { document } = transaction;
  const columns = rows.reduce((widest, fields) => Math.max(widest, fields.length), 0);
  const area = { top, left, bottom: top + rows.length - 1, right: left + columns - 1 };
  checkFits(area, cellCount(area), MAX_PASTED_CELLS);
  rows.forEach((fields, i) => {
    const long = fields.findIndex((field) => (typeof field === 'string' ? field : field.text).length > MAX_TEXT_LENGTH);
    if (long < 0) return;
    throw new Refusal(
      `The text for ${cellName(top + i, left + long)} is longer than ${counted(MAX_TEXT_LENGTH)} characters.`,
    );
  });

  for (let column = left; column <= area.right; column++) {
    const values = new Boxes(document.texts, rows.length);
    const formulas: [row: number, formula: Formula][] = [];
    const formats = new Runs<string>();
    rows.forEach((fields, i) => {
      const [row, field] = [top + i, fields[column - left] ?? ''];
      const code = numberFormatAt(document, sheet, row, column);
      const { value, format } =
        typeof field === 'string'
          ? readInput(field, code, document.dates1904)
          : readTableCell(field, code, document.dates1904);
      values.set(i, value);
      const bringsFormat = typeof field !== 'string' && field.format !== undefined;
      if (format !== undefined && (code === null || bringsFormat)) formats.add(cellArea(row, column), format);
      const formula =
        typeof field === 'string' && isFormula(field) && readFormula(document, { sheet, row, column }, field);
      if (formula && 'template' in formula) formulas.push([row, formula]);
    });
    transaction.setValues(sheet, top, column, values);
    for (const [row, formula] of formulas) transaction.setFormula(sheet, cellArea(row, column), formula);
    for (const run of formats) transaction.setNumberFormat(sheet, run.area, run.content);
  }
  return area;
}
