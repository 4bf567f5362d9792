/** What the dialogs for sorting, filters and names need to know. */
import { describeList, regionAround } from '../data/current-region.ts';
import { findFilter, listValues } from '../data/filtering.ts';
import { listNames } from '../data/names.ts';
import { sheetAreaOf } from '../sheet-names.ts';
import type { Handlers } from './handlers.ts';

export const dataHandlers = {
  'sheet.list': (selected, book) => book.pace('Finding the data', describeList(book.workbook, book.region(selected))),
  'sheet.region': ({ sheet, area }, book) =>
    book.pace('Finding the data', regionAround(book.workbook, book.sheet(sheet), area)),
  'sheet.filterValues'({ sheet, filter: key, column, search }, book) {
    const filter = findFilter(book.workbook.document, book.sheet(sheet), key);
    return book.pace('Listing values', listValues(book.workbook, filter, column, search));
  },
  'sheet.locate'({ sheet, name }, book) {
    const { document, model } = book.workbook;
    const range = model.book.findRange(name, { sheet: book.sheet(sheet), row: 0, column: 0 });
    return range ? sheetAreaOf(document, range) : null;
  },
  'workbook.names': (_, { workbook }) => listNames(workbook.document),
  'workbook.calculation': (_, { workbook: { document } }) => ({
    iteration: document.iteration,
    dates1904: document.dates1904,
  }),
} satisfies Partial<Handlers>;
