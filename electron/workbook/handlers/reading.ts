/** The requests that change nothing. */
import { proposeSum } from '../editing/auto-sum.ts';
import { copyForOthers } from '../editing/clipboard.ts';
import { find } from '../editing/finding.ts';
import { findEdge } from '../editing/navigation.ts';
import { sheetLayout } from '../formatting/sheet-layout.ts';
import { describeCell, describeNames } from '../inspection.ts';
import { explain } from '../recalc/explanation.ts';
import type { Handlers } from './handlers.ts';

export const readingHandlers = {
  'workbook.state': (_, book) => book.state(),
  'workbook.trace': (_, { workbook }) => explain(workbook.document, workbook.recalculator.trace),
  'sheet.view': (request, book) => book.view(request),
  'sheet.layout': ({ sheet }, book) => sheetLayout(book.workbook.document, book.sheet(sheet)),
  'sheet.cell': (cell, book) => describeCell(book.workbook, { ...cell, sheet: book.sheet(cell.sheet) }),
  'sheet.edge': (cell, book) => findEdge(book.workbook, { ...cell, sheet: book.sheet(cell.sheet) }, cell.direction),
  'sheet.copy': ({ sheet, area }, book) => copyForOthers(book.workbook, book.sheet(sheet), area),
  'sheet.autoSum': (selected, book) => proposeSum(book.workbook, book.region(selected)),
  'sheet.find': ({ sheet, row, column, query, backwards }, book) =>
    book.pace('Searching', find(book.workbook, query, { sheet: book.sheet(sheet), row, column }, backwards)),
  'sheet.names': ({ sheet }, book) => describeNames(book.workbook.document, book.sheet(sheet)),
} satisfies Partial<Handlers>;
