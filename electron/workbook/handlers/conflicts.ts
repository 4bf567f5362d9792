import { basename } from 'node:path';
import { Refusal } from '../../api/refusal.ts';
import { isSameFile } from '../../platform/replace-file.ts';
import { countConflicts, nextConflict } from '../document/conflicts.ts';
import { newsFrom, openForMerge } from '../merging/copies.ts';
import { describeConflict } from '../merging/settling.ts';
import type { Handlers } from './handlers.ts';

export const conflictHandlers = {
  async 'workbook.merge'({ path }, book) {
    const { file } = book;
    book.checkEditable();
    if (isSameFile(path, file.path))
      throw new Refusal(`Cannot merge ${basename(path)}: it is the workbook that is open.`);
    using other = openForMerge(path, book.work.progressOf(`Reading ${basename(path)}`));
    const news = newsFrom(other, file);
    if (news) {
      file.checkpoints.take('merge');
      await book.takeIn(news.parts, news.batch);
    }
    file.adoptCheckpoints(other);
    return { changed: news !== undefined, conflicts: countConflicts(file.document) };
  },
  'sheet.conflict': (cell, book) =>
    describeConflict(book.workbook.document, { ...cell, sheet: book.sheet(cell.sheet) }, book.editor.replica),
  'sheet.nextConflict'(cell, book) {
    const { document } = book.workbook;
    const next = nextConflict(document, { ...cell, sheet: book.sheet(cell.sheet) });
    return next ? { ...next, sheet: document.identities.sheets.nameOf(next.sheet) } : null;
  },
} satisfies Partial<Handlers>;
