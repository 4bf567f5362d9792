/** A workbook that has not been given a place yet is saved under WARPSHEET_HOME, as "Title 1a2b3c4d.warp". */
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { warpsheetHome } from '../platform/paths.ts';
import type { Detached } from './detached.ts';
import { isTemporary } from '../platform/replace-file.ts';
import type { OnProgress } from './storage/history.ts';
import { guarded } from './storage/sqlite.ts';
import { WarpFile } from './storage/warp-file.ts';

const MAX_TITLE_LENGTH = 50;
/** A temporary file that has not grown for this long has no writer. */
const ABANDONED_AFTER_MS = 10 * 60_000;

const draftsFolder = (): string => join(warpsheetHome(), 'drafts');

export const isDraft = (path: string): boolean => dirname(path) === draftsFolder();

export function titleOf(path: string): string {
  const stem = basename(path, extname(path));
  return isDraft(path) ? stem.replace(/ [\da-f]{8}$/, '') : stem;
}

/** An open is cancelled by killing its process, which may then be halfway through a draft. */
function clearAbandoned(folder: string): void {
  for (const name of readdirSync(folder).filter(isTemporary)) {
    const path = join(folder, name);
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - changed > ABANDONED_AFTER_MS) rmSync(path, { force: true });
  }
}

export function startDraft(title: string, workbook: Detached, onProgress: OnProgress): WarpFile {
  const folder = draftsFolder();
  // A replica's title comes from its host.
  const stem = title
    .slice(0, MAX_TITLE_LENGTH)
    .toWellFormed()
    .replace(/[/\\\p{Cc}]/gu, '_');
  const path = join(folder, `${stem} ${randomBytes(4).toString('hex')}.warp`);
  guarded('save', path, () => {
    mkdirSync(folder, { recursive: true });
    clearAbandoned(folder);
  });
  try {
    workbook.saveAsWarp(path, onProgress);
    return WarpFile.open(path, { known: workbook.document });
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}
