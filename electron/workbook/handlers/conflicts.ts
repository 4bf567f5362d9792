import { nextConflict } from '../document/conflicts.ts';
import { describeConflict } from '../merging/settling.ts';
import type { Handlers } from './handlers.ts';

export const conflictHandlers = {
  'sheet.conflict': (cell, book) =>
    describeConflict(book.workbook.document, { ...cell, sheet: book.sheet(cell.sheet) }, book.editor.replica),
  'sheet.nextConflict'(cell, book) {
    const { document } = book.workbook;
    const next = nextConflict(document, { ...cell, sheet: book.sheet(cell.sheet) });
    return next ? { ...next, sheet: document.identities.sheets.nameOf(next.sheet) } : null;
  },
} satisfies Partial<Handlers>;
