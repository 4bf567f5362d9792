/** Turns what a user types or pastes into cells. */
import { WHOLE_SHEET, cellArea, cellCount, cellName, contains, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { MAX_TEXT_LENGTH } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { numberFormatAt } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { splitClipboard } from '../files/clipboard.ts';
import { someNode, type Expression } from '../formula/expression.ts';
import type { Formula } from '../formula/formula.ts';
import { scanFormula, type Place } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { inputAt } from '../inspection.ts';
import { Boxes } from '../values/boxes.ts';
import { readInput } from '../values/display.ts';

/** Two gigabytes of values. */
const MAX_FILLED_CELLS = 2 ** 28;

export function checkFits(area: Area, filled = cellCount(area)): void {
  if (!contains(WHOLE_SHEET, area)) throw new Refusal('That would run past the edge of the sheet.');
  if (filled > MAX_FILLED_CELLS) {
    throw new Refusal(
      `One edit can fill up to ${MAX_FILLED_CELLS.toLocaleString('en')} cells, and this one has ${filled.toLocaleString('en')}.`,
    );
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

/** `text` has no leading `=`. */
function readFormula(document: Document, own: Place, text: string): Formula {
  const { pieces, references, foreignSheets } = scanFormula(text, own, document.findSheet);
  const template = document.templates.get(pieces, 'dynamic');
  const fault =
    foreignSheets[0] === undefined
      ? (template.fault ?? wrongArgumentCount(template.expression))
      : `there is no sheet named "${foreignSheets[0]}"`;
  if (fault !== undefined)
    throw new Refusal(`The formula in ${cellName(own.row, own.column)} cannot be read: ${fault}.`);
  return { template, references };
}

export function enter(transaction: Transaction, sheet: number, area: Area, text: string): void {
  const { document } = transaction;
  const own = { sheet, row: area.top, column: area.left };
  // An imported formula may hold what cannot be typed, such as its array mode.
  if (cellCount(area) === 1 && text === inputAt(document, own)) return;
  if (text !== '') checkFits(area);
  if (text.length > 1 && text.startsWith('=')) {
    transaction.setFormula(sheet, area, readFormula(document, own, text.slice(1)));
    return;
  }
  const code = numberFormatAt(document, sheet, area.top, area.left);
  const { value, format } = readInput(text, code, document.dates1904);
  transaction.setScalar(sheet, area, value);
  if (format !== undefined && code === null) transaction.setNumberFormat(sheet, area, format);
}

/** Tab-separated text is read as if it were typed, but a formula that cannot be read stays text. */
export function pasteText(transaction: Transaction, { sheet, row: top, column: left }: Place, text: string): Area {
  const { document } = transaction;
  const rows = splitClipboard(text);
  const columns = rows.reduce((widest, fields) => Math.max(widest, fields.length), 0);
  const area = { top, left, bottom: top + rows.length - 1, right: left + columns - 1 };
  checkFits(area);

  for (let column = left; column <= area.right; column++) {
    const values = new Boxes(document.texts, rows.length);
    const formulas: [row: number, formula: Formula][] = [];
    const formats: { area: Area; format: string }[] = [];
    rows.forEach((fields, i) => {
      const [row, field] = [top + i, fields[column - left] ?? ''];
      if (field.length > MAX_TEXT_LENGTH)
        throw new Refusal(`The text for ${cellName(row, column)} is longer than ${MAX_TEXT_LENGTH} characters.`);
      const code = numberFormatAt(document, sheet, row, column);
      const { value, format } = readInput(field, code, document.dates1904);
      values.set(i, value);
      const last = formats.at(-1);
      if (format !== undefined && code === null) {
        if (last?.format === format && last.area.bottom === row - 1) last.area = { ...last.area, bottom: row };
        else formats.push({ area: cellArea(row, column), format });
      }
      try {
        if (field.startsWith('=')) formulas.push([row, readFormula(document, { sheet, row, column }, field.slice(1))]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    });
    transaction.setValues(sheet, top, column, values);
    for (const [row, formula] of formulas) transaction.setFormula(sheet, cellArea(row, column), formula);
    for (const run of formats) transaction.setNumberFormat(sheet, run.area, run.format);
  }
  return area;
}
