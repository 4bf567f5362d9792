/** `Sheet1!A1=5`, as `recalc --set` and `edit` take it. */
import { parseAreaName } from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import { MAX_TEXT_LENGTH } from '../api/workbook.ts';
import { protectTables } from '../workbook/editing/data-tables.ts';
import { enter } from '../workbook/editing/entry.ts';
import { unquoteSheet } from '../workbook/formula/scanner.ts';
import { checkSheetName } from '../workbook/sheet-names.ts';
import type { Workbook } from '../workbook/workbook.ts';

const ASSIGNMENT = /^\s*(?:('(?:[^']|'')+'|[^!=]+)!)?([^=!]*)=(.*)$/s;

/** With no sheet named, it means the first. `place` says where the text came from, for a refusal. */
export function assign(workbook: Workbook, assignment: string, place: string, { addsSheets = false } = {}): void {
  try {
    const [, written, cells, text] = ASSIGNMENT.exec(assignment) ?? [];
    if (cells === undefined || text === undefined)
      throw new Refusal('It must look like Sheet1!A1=5 or Sheet1!B1==A1*2.');
    const area = parseAreaName(cells.trim());
    if (!area) throw new Refusal(`"${cells.slice(0, 40)}" is not a cell or a range.`);
    if (text.length > MAX_TEXT_LENGTH) throw new Refusal(`A cell holds up to ${MAX_TEXT_LENGTH} characters.`);

    const { document } = workbook;
    const name = written === undefined ? document.sheetNames.values().next().value! : unquoteSheet(written.trim());
    const sheet = document.findSheet(name);
    if (sheet === undefined && !addsSheets) throw new Refusal(`There is no sheet named "${name}".`);
    if (sheet === undefined) checkSheetName(document, name);
    workbook.transact((transaction) => {
      enter(transaction, sheet ?? transaction.addSheet(name), area, text);
      protectTables(transaction, workbook.model.graph);
    });
  } catch (error) {
    throw error instanceof Refusal ? error.within(place) : error;
  }
}
