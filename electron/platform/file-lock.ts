/** Locks that the system lets go of when their process ends, however it ends. Node has none, so SQLite takes them. */
import { DatabaseSync } from 'node:sqlite';

const BUSY = 5;
const CANNOT_OPEN = 14;

const codeOf = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff;

/** Creates the file, which stays empty. Undefined if the lock is still another's after `patienceMs`. */
export function tryLock(path: string, patienceMs = 0): Disposable | undefined {
  const database = new DatabaseSync(path, { timeout: patienceMs });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return database;
  } catch (error) {
    database.close();
    if (codeOf(error) === BUSY) return undefined;
    throw error;
  }
}

/** Any number of processes can ask at once without seeing each other as the holder. */
export function isLocked(path: string): boolean {
  try {
    using database = new DatabaseSync(path, { readOnly: true });
    database.exec('PRAGMA schema_version');
    return false;
  } catch (error) {
    if (codeOf(error) === BUSY) return true;
    if (codeOf(error) === CANNOT_OPEN) return false;
    throw error;
  }
}
