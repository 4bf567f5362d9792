import { accessSync, constants, mkdirSync } from 'node:fs';
import { Refusal } from '../api/refusal.ts';
import { causeOf } from './file-faults.ts';

/** Makes the folder for drafts, jobs and settings if need be, and refuses one that cannot be written to. */
export function makeHome(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK | constants.X_OK);
  } catch (error) {
    const isFile = ['EEXIST', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
    const cause = isFile ? 'a file is in the way' : causeOf(error);
    throw new Refusal(`Cannot keep Warpsheet's data in ${home}: ${cause}, and WARPSHEET_HOME can name another folder.`);
  }
}
