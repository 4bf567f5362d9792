/** A .warp on disk. One process has it open at a time, and every edit is durable before `append` returns. */
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdtempSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  chmodSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Operation } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { FileFault, refusalFor } from '../files/faults.ts';
import { atomically, createTables, insertOperation, loadDocument, replaceSnapshot } from './database.ts';
import { checkHeader } from './header.ts';

type OnProgress = (fraction: number) => void;

/** Replaying fewer operations than this takes under a tenth of a second. */
const OPERATIONS_PER_SNAPSHOT = 1000;
/** Long enough for a process that was just killed to let go. */
const LOCK_WAIT_MS = 1000;

/** By SQLite's primary result code. */
const SQLITE_CAUSES: Partial<Record<number, string>> = {
  5: 'it is open in another window or program',
  8: 'it is read-only',
  10: 'the disk reported an error',
  13: 'the disk is full',
  14: 'the file or its folder cannot be written',
};

function guarded<T>(verb: 'open' | 'save', path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error && 'errcode' in error)) throw refusalFor(verb, path, error);
    const cause = SQLITE_CAUSES[Number(error.errcode) & 0xff] ?? `it is damaged (${error.message})`;
    throw refusalFor(verb, path, new FileFault(cause, { cause: error }));
  }
}

function flushToDisk(path: string): void {
  const file = openSync(path, 'r');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

function lock(path: string): DatabaseSync {
  const database = new DatabaseSync(path, { timeout: LOCK_WAIT_MS });
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
    atomically(database, () => undefined);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Has `write` make a database beside `path`, and then puts it in place. A failure leaves an existing file whole. */
function putInPlace(path: string, replace: boolean, write: (temporary: string) => void): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.warpsheet-${randomUUID()}.tmp`);
  try {
    closeSync(openSync(temporary, 'wx'));
    write(temporary);
    if (existsSync(target)) chmodSync(temporary, statSync(target).mode);
    flushToDisk(temporary);
    if (!replace && existsSync(target)) return;
    // A write-ahead log means that the old file is open, or was when its process died. It must not outlive that file.
    if (existsSync(target) && existsSync(`${target}-wal`)) lock(target).close();
    rmSync(`${target}-wal`, { force: true });
    renameSync(temporary, target);
    flushToDisk(dirname(target));
  } finally {
    rmSync(temporary, { force: true });
  }
}

export class WarpFile implements Disposable {
  readonly path: string;
  readonly #database: DatabaseSync;
  #document: Document;
  /** Minus infinity while the document must not be saved as a snapshot. */
  #sinceSnapshot: number;
  #afterClose: (() => void) | undefined;

  private constructor(path: string, database: DatabaseSync, document: Document, sinceSnapshot: number) {
    this.path = path;
    this.#database = database;
    this.#document = document;
    this.#sinceSnapshot = sinceSnapshot;
  }

  get document(): Document {
    return this.#document;
  }

  /** Writes a document's operations as a new file. Without `replace`, one that appears there meanwhile is kept. */
  static write(path: string, document: Document, operations: readonly Operation[], { replace = true } = {}): void {
    guarded('save', path, () => {
      putInPlace(path, replace, (temporary) => {
        using database = new DatabaseSync(temporary);
        database.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF');
        createTables(database, document);
        atomically(database, () => {
          for (const operation of operations) insertOperation(database, document, operation);
        });
      });
    });
  }

  /** Opens a file for editing. `known` spares reading it: it must be the document that the file holds. */
  static open(path: string, { known, onProgress }: { known?: Document; onProgress?: OnProgress } = {}): WarpFile {
    return guarded('open', path, () => {
      checkHeader(path);
      accessSync(path, constants.W_OK);
      const database = lock(path);
      try {
        const { document, replayed } = known ? { document: known, replayed: 0 } : loadDocument(database, onProgress);
        const file = new WarpFile(path, database, document, replayed);
        file.#snapshotIfDue();
        return file;
      } catch (error) {
        database.close();
        throw error;
      }
    });
  }

  /** Opens a private copy, which is deleted on disposal. The file itself may be read-only, or open elsewhere. */
  static openCopy(path: string, onProgress?: OnProgress): WarpFile {
    return guarded('open', path, () => {
      checkHeader(path);
      const source = realpathSync(path);
      const folder = mkdtempSync(join(tmpdir(), 'warpsheet-'));
      const copy = join(folder, 'copy.warp');
      const remove = (): void => {
        rmSync(folder, { recursive: true, force: true });
      };
      try {
        // If its owner moved the log into the file meanwhile, the two copies do not belong together.
        for (
          let copied = -1n, changed;
          copied !== (changed = statSync(source, { bigint: true }).mtimeNs);
          copied = changed
        ) {
          rmSync(`${copy}-wal`, { force: true });
          copyFileSync(source, copy, constants.COPYFILE_FICLONE);
          chmodSync(copy, 0o600);
          if (existsSync(`${source}-wal`)) copyFileSync(`${source}-wal`, `${copy}-wal`);
        }
        using opened = new DisposableStack();
        const database = opened.use(lock(copy));
        const file = new WarpFile(copy, database, loadDocument(database, onProgress).document, -Infinity);
        file.#afterClose = remove;
        opened.move();
        return file;
      } catch (error) {
        remove();
        throw error;
      }
    });
  }

  /** If this fails, the document is ahead of the file: `reload` it. */
  append(operation: Operation): void {
    const before = this.#sinceSnapshot;
    this.#sinceSnapshot = -Infinity;
    guarded('save', this.path, () => {
      atomically(this.#database, () => {
        insertOperation(this.#database, this.#document, operation);
      });
    });
    this.#sinceSnapshot = before + 1;
  }

  /** Replaces `document` with what the file holds. */
  reload(): void {
    ({ document: this.#document, replayed: this.#sinceSnapshot } = guarded('open', this.path, () =>
      loadDocument(this.#database),
    ));
  }

  /** Writes one self-contained file. */
  copyTo(path: string): void {
    guarded('save', path, () => {
      if (this.isAt(path)) throw new FileFault('it is the workbook that is open');
      putInPlace(path, true, (temporary) => this.#database.prepare('VACUUM INTO ?').run(temporary));
    });
  }

  isAt(path: string): boolean {
    return existsSync(path) && existsSync(this.path) && realpathSync(path) === realpathSync(this.path);
  }

  [Symbol.dispose](): void {
    if (!this.#database.isOpen) return;
    this.#snapshotIfDue();
    this.#database.close();
    this.#afterClose?.();
  }

  #snapshotIfDue(): void {
    if (this.#sinceSnapshot < OPERATIONS_PER_SNAPSHOT) return;
    try {
      atomically(this.#database, () => {
        replaceSnapshot(this.#database, this.#document);
      });
      this.#sinceSnapshot = 0;
    } catch (error) {
      // A full disk must not keep the workbook from opening or closing. The log still has everything.
      if (!(error instanceof Error && 'errcode' in error)) throw error;
    }
  }
}
