import { basename } from 'node:path';
import { Refusal } from '../../api/refusal.ts';
import type { WorkbookState } from '../../api/workbook.ts';
import { isSameFile } from '../../platform/replace-file.ts';
import { exportFile, formatOf } from '../files/transfer.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
import { WarpFile } from '../storage/warp-file.ts';

/** The workbook continues in the new file. */
export function saveAs(book: OpenWorkbook, path: string): WorkbookState {
  if (formatOf('save', path) !== 'warp')
    throw new Refusal(`Cannot save ${basename(path)}: Save As needs a name that ends in .warp.`);
  if (!isSameFile(path, book.file.path)) {
    book.file.copyTo(path, { isSuccessor: true });
    const saved = WarpFile.open(path, { known: book.file.document });
    book.file[Symbol.dispose]();
    book.file = saved;
  }
  return book.state();
}

export async function saveCopy(book: OpenWorkbook, path: string): Promise<void> {
  if (formatOf('save', path) === 'warp') {
    book.file.copyTo(path);
    return;
  }
  const onProgress = book.work.progressOf(`Writing ${basename(path)}`);
  const notes = await book.work.whileCancellable('The copy was not saved.', (signal) =>
    exportFile(book.workbook, path, { onProgress, signal }),
  );
  book.notes = [...new Set([...book.notes, ...notes])];
}
