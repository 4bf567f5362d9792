/** A .warp on disk. One process has it open at a time, and every edit is durable before `append` returns. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Operation } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { isSameFile, isWritable } from '../../platform/replace-file.ts';
import { checkHeader } from './header.ts';
import { appendToLog, loadDocument, replaceSnapshot, type Loaded, type OnProgress } from './history.ts';
import { checkPages, copyLive, guarded, hasWal, isSqliteError, lock, publish } from './sqlite.ts';
import { Tables } from './tables.ts';

/** Replaying fewer operations than this takes under a tenth of a second. */
const OPERATIONS_PER_SNAPSHOT = 1000;

/** Editing needs the folder too, for the write-ahead log. */
export const isEditable = (path: string): boolean => isWritable(path) && isWritable(dirname(realpathSync(path)));

export class WarpFile implements Disposable {
  readonly path: string;
  readonly #tables: Tables;
  #loaded: Loaded;
  #isBehind = false;
  /** A private copy is about to be thrown away, so it gets no snapshot. */
  readonly #isCopy: boolean;

  private constructor(path: string, tables: Tables, loaded: Loaded, { isCopy }: { isCopy: boolean }) {
    this.path = path;
    this.#tables = tables;
    this.#loaded = loaded;
    this.#isCopy = isCopy;
  }

  get document(): Document {
    return this.#loaded.document;
  }

  /** Whether the document has an operation that could not be saved. Nothing more is saved until `reload`. */
  get isBehind(): boolean {
    return this.#isBehind;
  }

  /** Writes a document's operations as a new file. Without `replace`, a file that is there is kept. */
  static write(path: string, document: Document, operations: readonly Operation[], { replace = true } = {}): void {
    const fill = (temporary: string): void => {
      using database = new DatabaseSync(temporary);
      database.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF');
      const tables = new Tables(database);
      tables.atomically(() => {
        tables.create();
        tables.put('meta', ['workbook', document.id]);
        let records = 0;
        for (const operation of operations) records = appendToLog(tables, records, document, operation);
      });
    };
    guarded('save', path, () => publish(path, { replace }, fill));
  }

  /**
   * Opens a file for editing; one that is refused is left as it is. `known` spares reading a file that has just been
   * written from that document.
   */
  static open(path: string, { known, onProgress }: { known?: Document; onProgress?: OnProgress } = {}): WarpFile {
    return guarded('open', path, () => {
      checkHeader(path);
      if (!isEditable(path)) throw new FileFault('it is read-only');
      // SQLite moves a write-ahead log into the file on closing, even if we then refuse what they hold.
      if (hasWal(path)) {
        using trial = WarpFile.openCopy(path, onProgress);
        checkPages(trial.#tables.database);
      }

      using onFailure = new DisposableStack();
      const tables = new Tables(onFailure.use(lock(path)));
      const loaded = known
        ? { document: known, records: Number(tables.meta('records')), sinceSnapshot: 0 }
        : loadDocument(tables, onProgress);
      if (!known) checkPages(tables.database);
      tables.database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      const file = new WarpFile(path, tables, loaded, { isCopy: false });
      file.#snapshotIfDue();
      onFailure.move();
      return file;
    });
  }

  /** Opens a private copy, whose edits are lost unless it is copied. The file may be read-only, or open elsewhere. */
  static openCopy(path: string, onProgress?: OnProgress): WarpFile {
    return guarded('open', path, () => {
      checkHeader(path);
      using onFailure = new DisposableStack();
      const folder = mkdtempSync(join(tmpdir(), 'warpsheet-'));
      const copy = join(folder, 'copy.warp');
      let tables: Tables;
      try {
        copyLive(path, copy);
        tables = new Tables(onFailure.use(lock(copy)));
        tables.database.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; ROLLBACK');
      } finally {
        // The open copy needs no name, and without one it is not left behind however this process ends.
        rmSync(folder, { recursive: true, force: true });
      }
      const file = new WarpFile(path, tables, loadDocument(tables, onProgress), { isCopy: true });
      onFailure.move();
      return file;
    });
  }

  /** Saves an operation that the document has just made. */
  append(operation: Operation): void {
    guarded('save', this.path, () => {
      if (this.#isBehind) throw new FileFault('an earlier edit could not be saved, so open it again');
      this.#isBehind = true;
      const { document, records, sinceSnapshot } = this.#loaded;
      const length = this.#tables.atomically(() => appendToLog(this.#tables, records, document, operation));
      this.#loaded = { document, records: length, sinceSnapshot: sinceSnapshot + 1 };
      this.#isBehind = false;
    });
  }

  /** Replaces `document` with what the file holds. */
  reload(): void {
    this.#loaded = guarded('open', this.path, () => loadDocument(this.#tables));
    this.#isBehind = false;
  }

  /** Writes one self-contained file. */
  copyTo(path: string): void {
    guarded('save', path, () => {
      if (isSameFile(path, this.path)) throw new FileFault('it is the workbook that is open');
      publish(path, { replace: true }, (temporary) => this.#tables.database.prepare('VACUUM INTO ?').run(temporary));
    });
  }

  [Symbol.dispose](): void {
    if (!this.#tables.database.isOpen) return;
    try {
      this.#snapshotIfDue();
    } finally {
      this.#tables.database.close();
    }
  }

  #snapshotIfDue(): void {
    const { document, records, sinceSnapshot } = this.#loaded;
    if (this.#isBehind || this.#isCopy || sinceSnapshot < OPERATIONS_PER_SNAPSHOT) return;
    try {
      this.#tables.atomically(() => replaceSnapshot(this.#tables, records, document));
      this.#loaded = { document, records, sinceSnapshot: 0 };
    } catch (error) {
      // A full disk must not keep the workbook from opening or closing. The log still has everything.
      if (!isSqliteError(error)) throw error;
    }
  }
}
