/** A workbook that has not been given a place yet is saved under WARPSHEET_HOME, as "Title 1a2b3c4d.warp". */
import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { warpsheetHome } from '../platform/paths.ts';
import { refusalFor } from './files/faults.ts';

const MAX_TITLE_LENGTH = 50;

const draftsFolder = (): string => join(warpsheetHome(), 'drafts');

export const isDraft = (path: string): boolean => dirname(path) === draftsFolder();

export function titleOf(path: string): string {
  const stem = basename(path, extname(path));
  return isDraft(path) ? stem.replace(/ [\da-f]{8}$/, '') : stem;
}

export function newDraftPath(title: string): string {
  const path = join(
    draftsFolder(),
    `${title.slice(0, MAX_TITLE_LENGTH).toWellFormed()} ${randomBytes(4).toString('hex')}.warp`,
  );
  try {
    mkdirSync(draftsFolder(), { recursive: true });
  } catch (error) {
    throw refusalFor('save', path, error);
  }
  return path;
}
