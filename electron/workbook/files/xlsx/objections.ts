/** What Excel would call damage and throw away, though it works here. Each objection is the end of a sentence. */
import { tokenize, tokenTypes } from '@borgar/fx/xlsx';
import { overlaps } from '../../../api/grid.ts';
import { counted } from '../../../platform/file-faults.ts';
import type { ExportedCell, SheetSource } from '../exchange.ts';
import { EXCEL_FORMULA_LENGTH, EXCEL_NESTING, EXCEL_QUOTED_LENGTH, EXCEL_ROWS, EXCEL_TEXT_LENGTH } from './excel.ts';

/** Texts and sheet names, which are skipped, or a reference whose row has seven digits or more. */
const LONG_ROW_NUMBERS = /"[^"]*"|'[^']*'|(?<![\w.])(?:\$?[A-Z]{1,3}\$?|(?<=:)\$?)(\d{7,})(?![\w.!(])/gi;

function objectionToTokens(text: string): string | undefined {
  /** How many calls are open inside each open bracket. */
  const depths = [0];
  let isCall = false;
  for (const { type, value } of tokenize(text)) {
    if (type === tokenTypes.STRING && value.slice(1, -1).replaceAll('""', '"').length > EXCEL_QUOTED_LENGTH)
      return `has more than Excel's ${EXCEL_QUOTED_LENGTH} characters between quotes`;
    if (value === '(') depths.push((depths.at(-1) ?? 0) + Number(isCall));
    else if (value === ')') depths.pop();
    // The outermost call is not a level of nesting.
    if (depths.at(-1)! > EXCEL_NESTING + 1) return `nests more than Excel's ${EXCEL_NESTING} levels of functions`;
    isCall = type === tokenTypes.FUNCTION;
  }
  return undefined;
}

/** Spares nearly every formula the tokenizer. */
const mayObject = (text: string): boolean =>
  text.length > 3 * EXCEL_NESTING &&
  (text.split('(').length > EXCEL_NESTING || text.lastIndexOf('"') - text.indexOf('"') > EXCEL_QUOTED_LENGTH);

export function formulaObjection(text: string): string | undefined {
  if (text.length > EXCEL_FORMULA_LENGTH) return `is longer than Excel's ${counted(EXCEL_FORMULA_LENGTH)} characters`;
  if (/\d{7}/.test(text) && text.matchAll(LONG_ROW_NUMBERS).some(([, row]) => Number(row) > EXCEL_ROWS))
    return `refers past Excel's last row, ${counted(EXCEL_ROWS)}`;
  return mayObject(text) ? objectionToTokens(text) : undefined;
}

export function cellObjection({ value, formula }: ExportedCell): string | undefined {
  if (typeof value === 'string' && value.length > EXCEL_TEXT_LENGTH) {
    return `holds more than Excel's ${counted(EXCEL_TEXT_LENGTH)} characters`;
  }
  const objection = formula && formulaObjection(formula.text);
  return objection && `has a formula that ${objection}`;
}

/** Replicas that could not see each other may have made them. */
export function sheetObjection({ tables = [] }: SheetSource): string | undefined {
  for (const [place, { name, area }] of tables.entries()) {
    const other = tables.slice(place + 1).find((table) => overlaps(table.area, area));
    if (other) return `has the tables ${name} and ${other.name} in the same cells, so convert one to a range first`;
  }
  return undefined;
}
