import type { Row } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { MAX_PASTE_LENGTH, type WorkbookState } from '../api/workbook.ts';
import type { Workspace } from './workspace.ts';

/** The apostrophe keeps text from being read as a number, a date or a formula. */
const asTyped = (value: Row[number]): string =>
  typeof value === 'string' ? `"'${value.replaceAll('"', '""')}"` : String(value ?? '');

function freeName({ sheets }: WorkbookState): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'Result' : `Result ${number}`;
    if (!sheets.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase())) return name;
  }
}

/** Puts the rows in a new sheet of the open workbook, and gives that sheet's id. */
export async function addResultSheet(workspace: Workspace, rows: readonly Row[]): Promise<string> {
  const text = rows.map((row) => row.map(asTyped).join('\t')).join('\n');
  if (text.length > MAX_PASTE_LENGTH) throw new Refusal('This result is too large for a sheet; export it as CSV.');
  const name = freeName(workspace.workbook.state);
  const { state } = await workspace.edit({ command: { type: 'addSheet', name } });
  const sheet = state.sheets.find((sheet) => sheet.name === name)!.id;
  await workspace.edit({ command: { type: 'pasteText', sheet, row: 0, column: 0, text } });
  return sheet;
}
