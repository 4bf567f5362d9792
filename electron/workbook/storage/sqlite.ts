/** SQLite files: locking them, copying them, putting them in place, and their errors in plain words. */
import { chmodSync, constants, copyFileSync, existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { FileFault, refusalFor } from '../../platform/file-faults.ts';
import { Replacement } from '../../platform/replace-file.ts';
import { readStart } from './header.ts';

/** Long enough for a process that was just killed to let go. */
const LOCK_WAIT_MS = 1000;
const WAL_HEADER_BYTES = 32;
const COPY_ATTEMPTS = 50;

const BUSY = 5;
const MALFORMED = 'it is damaged (its structure is broken, or it is cut short)';
/** By SQLite's result code: the extended one, or else the primary one. */
const CAUSES: Partial<Record<number, string>> = {
  [BUSY]: 'it is open in another window or program',
  7: 'there is not enough memory',
  8: 'it is read-only',
  10: 'the disk reported an error',
  13: 'the disk is full',
  14: 'the file or its folder cannot be written',
  778: 'the disk would take no more, so it may be full',
};

export const isSqliteError = (error: unknown): error is Error & { errcode: number } =>
  error instanceof Error && 'errcode' in error;

export const faultOf = (error: { errcode: number }): FileFault =>
  new FileFault(CAUSES[error.errcode] ?? CAUSES[error.errcode & 0xff] ?? MALFORMED, { cause: error });

/** Turns the faults of SQLite and of the file system into a refusal. */
export function guarded<T>(verb: 'open' | 'save', path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw refusalFor(verb, path, isSqliteError(error) ? faultOf(error) : error);
  }
}

/** The write-ahead log, which is there while the file is open, and after its process has died. */
const walOf = (path: string): string => `${existsSync(path) ? realpathSync(path) : path}-wal`;

export const hasWal = (path: string): boolean => existsSync(walOf(path));

/** Keeps all other processes out until it is closed. It writes nothing. */
export function lock(path: string): DatabaseSync {
  using onFailure = new DisposableStack();
  // SQLite would take a relative path that begins with "file:" for a URI.
  const database = onFailure.use(new DatabaseSync(resolve(path), { timeout: LOCK_WAIT_MS }));
  database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK');
  onFailure.move();
  return database;
}

/** Writing to a file whose pages are misfiled could overwrite what is still whole. */
export function checkPages(database: DatabaseSync): void {
  if (database.prepare('PRAGMA quick_check(1)').get()?.quick_check !== 'ok') throw new FileFault(MALFORMED);
}

/** As the file will be once it is closed. */
export const sizeOf = (database: DatabaseSync): number =>
  Number(
    database.prepare('SELECT page_count * page_size AS size FROM pragma_page_count, pragma_page_size').get()?.size,
  );

/** Gives unused pages back to the disk, in one transaction. */
export function shrink(database: DatabaseSync): void {
  database.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
}

/** Copies a file that another process may be writing, without locking or changing it. */
function copyLive(source: string, copy: string): void {
  const wal = walOf(source);
  const ifPresent = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  };
  const copyWritable = (from: string, to: string): void => {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    chmodSync(to, 0o600);
  };
  // The two copies belong together unless the owner meanwhile moved the log into the file, or began it afresh.
  const generation = (): string =>
    `${statSync(source).mtimeMs} ${ifPresent(() => readStart(wal, WAL_HEADER_BYTES).toString('hex')) ?? ''}`;

  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = generation();
    copyWritable(source, copy);
    rmSync(walOf(copy), { force: true });
    ifPresent(() => copyWritable(wal, walOf(copy)));
    if (generation() === before) return;
  }
  throw new FileFault('another program is changing it too quickly for it to be read');
}

/** Opens a copy of a file that may be read-only, or open elsewhere. */
export function lockCopy(path: string): DatabaseSync {
  using onFailure = new DisposableStack();
  const folder = mkdtempSync(join(tmpdir(), 'warpsheet-'));
  try {
    const copy = join(folder, 'copy.warp');
    copyLive(path, copy);
    const database = onFailure.use(lock(copy));
    database.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; ROLLBACK');
    onFailure.move();
    return database;
  } finally {
    // The open copy needs no name, and without one it is not left behind however this process ends.
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A write-ahead log must not outlive its file, or it would be applied to the next one of that name. */
function retire(path: string): void {
  if (!hasWal(path)) return;
  try {
    if (existsSync(path)) lock(path).close();
  } catch (error) {
    // A damaged file may be replaced, but not an open one.
    if (!isSqliteError(error) || (error.errcode & 0xff) === BUSY) throw error;
  }
  rmSync(walOf(path), { force: true });
}

/** Has `write` make a database in a temporary file, and puts that at `path`. */
export function publish(path: string, { replace }: { replace: boolean }, write: (temporary: string) => void): void {
  using replacement = new Replacement(path);
  write(replacement.temporary);
  {
    // Switched now, the file need not change when it is opened.
    using database = lock(replacement.temporary);
    database.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL');
  }
  const { target } = replacement;
  if (replace || (hasWal(target) && !existsSync(target))) retire(target);
  if (replace) replacement.commit();
  else replacement.commitUnlessTaken();
}
