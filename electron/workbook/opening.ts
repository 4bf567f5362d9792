/** Reads a workbook from where it comes, and finds it a file to be saved in. */
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { WorkbookOrigin } from '../api/workbook.ts';
import { createDocument } from './creation.ts';
import { detach, detachWhole, readDetached, type Detached } from './detached.ts';
import type { Document } from './document/document.ts';
import { startDraft, titleOf } from './drafts.ts';
import { createExample, exampleTitle } from './example.ts';
import { formatOf } from './files/transfer.ts';
import type { OnProgress } from './storage/history.ts';
import { WarpFile, isEditable } from './storage/warp-file.ts';
import { download } from './sync/download.ts';

/** Disposing of it before `keep` leaves nothing behind. */
export interface Opening extends Disposable {
  readonly document: Document;
  readonly notes: readonly string[];
  /** Hands over the file that edits go to. A draft is written only now. */
  keep(onProgress: OnProgress): WarpFile;
}

const asDraft = (title: string, workbook: Detached, notes = workbook.notes): Opening => ({
  document: workbook.document,
  notes,
  keep: (onProgress) => startDraft(title, workbook, onProgress),
  [Symbol.dispose]: () => workbook[Symbol.dispose](),
});

function inPlace(file: WarpFile): Opening {
  const unlessKept = new DisposableStack();
  unlessKept.use(file);
  return {
    document: file.document,
    notes: [],
    keep: () => {
      unlessKept.move();
      return file;
    },
    [Symbol.dispose]: () => unlessKept.dispose(),
  };
}

export async function beginOpening(
  origin: WorkbookOrigin,
  progressOf: (label: string) => OnProgress,
): Promise<Opening> {
  if (origin.kind === 'blank') return asDraft('Untitled', detach(createDocument()));
  if (origin.kind === 'example') return asDraft(exampleTitle(origin.name), detach(createExample(origin.name)));
  if (origin.kind === 'link') {
    const { document, title } = await download(origin.link, progressOf('Fetching the workbook'));
    return asDraft(title, detachWhole(document));
  }
  const path = resolve(origin.path);
  const onProgress = progressOf(`Reading ${basename(path)}`);
  if (formatOf('open', path) !== 'warp')
    return asDraft(titleOf(path), await readDetached(path, { ...origin.csv, onProgress }));
  if (!existsSync(path) || isEditable(path)) return inPlace(WarpFile.open(path, { onProgress }));
  const note = `${basename(path)} is read-only, so this is a draft copy of it.`;
  return asDraft(titleOf(path), await readDetached(path, { onProgress }), [note]);
}
