import type { View, ViewRequest } from '../../api/workbook.ts';
import { describeModels } from '../../optimize/fields.ts';
import { tryAnswer } from '../../optimize/trial.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
import { modelFile } from '../optimizing/model-file.ts';
import { restoreStamp, storeStamp } from '../storage/log.ts';
import type { Handlers } from './handlers.ts';

export const optimizingHandlers = {
  'workbook.models': (_, { workbook }) => describeModels(workbook),
  async 'workbook.tryAnswer'({ sheet, basis, cells }, book) {
    const trial = await book.archive.tryOut((copy) =>
      tryAnswer(copy.workbook, copy.sheet(sheet), basis.map(restoreStamp), cells),
    );
    return { ...trial, basis: book.workbook.document.heads.map(storeStamp) };
  },
  'sheet.modelFile'({ format, ...selected }, book) {
    book.checkEditable();
    return book.pace('Reading the range', modelFile(book.workbook, book.region(selected), format));
  },
} satisfies Partial<Handlers>;

/** A view of the copy, with the cells marked that differ from the workbook's. A blank that becomes 0 does not. */
export function viewChanges(copy: OpenWorkbook, book: OpenWorkbook, request: ViewRequest): View {
  const view = copy.view(request);
  const sheet = copy.sheet(request.sheet);
  const cells = view.cells.map((cell) => {
    const [after, before] = [copy, book].map(({ workbook }) => workbook.values.get(sheet, cell.row, cell.column) ?? 0);
    return after === before ? cell : { ...cell, changed: true as const };
  });
  return { ...view, cells };
}
