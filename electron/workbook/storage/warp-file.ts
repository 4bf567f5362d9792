/** A .warp on disk. One process has it open at a time, and every edit is durable before `append` returns. */
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Compaction } from '../../api/checkpoints.ts';
import type { Batch } from '../document/batch.ts';
import type { Operation } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { isSameFile, isWritable } from '../../platform/replace-file.ts';
import { finish } from '../../platform/work.ts';
import type { Steps } from '../slices.ts';
import { Checkpoints } from './checkpoints.ts';
import { compactLog, foldTail, type Mark } from './compaction.ts';
import { checkHeader } from './header.ts';
import { loadDocument, replaceSnapshot, type Loaded, type OnProgress } from './history.ts';
import { lengthOfLog, logBatch, logOperation } from './log.ts';
import { writeCopy, writeNew } from './new-file.ts';
import { Receipts } from './receipts.ts';
import { checkPages, guarded, hasWal, isSqliteError, lock, lockCopy, shrink, sizeOf } from './sqlite.ts';
import { Tables } from './tables.ts';

/** Replaying fewer rows than this takes under a tenth of a second. */
const ROWS_PER_SNAPSHOT = 1000;
/** So many rows with no checkpoint among them are compacted as they come, which bounds a long sitting's log. */
const ROWS_PER_FOLD = 4096;

/** Editing needs the folder too, for the write-ahead log. */
export const isEditable = (path: string): boolean => isWritable(path) && isWritable(dirname(realpathSync(path)));

export class WarpFile implements Disposable {
  readonly path: string;
  /** Tells it from other copies of the workbook. Save As keeps it. */
  readonly identity: string;
  readonly checkpoints: Checkpoints;
  readonly receipts: Receipts;
  readonly #tables: Tables;
  #loaded: Loaded;
  /** Where the rows start that have no snapshot or checkpoint among them. */
  #tail: Mark | undefined;
  #isBehind = false;
  /** A private copy is about to be thrown away, so it gets no snapshot. */
  readonly #isCopy: boolean;

  private constructor(path: string, tables: Tables, loaded: Loaded, { isCopy }: { isCopy: boolean }) {
    this.path = path;
    this.identity = new Map(tables.entries('meta')).get('copy') ?? loaded.document.id;
    this.checkpoints = new Checkpoints(path, tables);
    this.receipts = new Receipts(path, tables);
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

  get bytes(): number {
    return guarded('open', this.path, () => sizeOf(this.#tables.database));
  }

  /** Writes a document as a new file: its operations if they are given. Without `replace`, a file that is there is kept. */
  static write(
    path: string,
    document: Document,
    operations?: readonly Operation[],
    { replace = true, onProgress }: { replace?: boolean; onProgress?: OnProgress } = {},
  ): void {
    guarded('save', path, () => writeNew(path, document, operations, { replace, onProgress }));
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
      const records = known ? lengthOfLog(tables) : 0;
      const loaded = known ? { document: known, records, covered: records } : loadDocument(tables, onProgress);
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
      const tables = new Tables(onFailure.use(lockCopy(path)));
      const file = new WarpFile(path, tables, loadDocument(tables, onProgress), { isCopy: true });
      onFailure.move();
      return file;
    });
  }

  /** Saves an operation that the document has just made. */
  append(operation: Operation): void {
    this.#checkCurrent();
    this.#isBehind = true;
    this.#extend((records) => {
      this.receipts.noteAppended(operation.stamp);
      return logOperation(this.#tables, records, this.document, operation);
    });
    this.#isBehind = false;
    this.#foldIfDue();
  }

  /** Saves a batch that the document must take next. If it cannot be saved, nothing has changed. */
  appendBatch(parts: readonly Uint8Array[], batch?: Batch): void {
    this.#checkCurrent();
    this.#foldIfDue();
    if (parts.length > 0)
      this.#extend((records) => logBatch(this.#tables, records, parts, [...(batch?.changes ?? [])]));
  }

  /** Takes on the named checkpoints of a copy that has been merged into this one. */
  adoptCheckpoints(other: WarpFile): void {
    finish(this.checkpoints.adopt(other.checkpoints, this.document));
  }

  /** Nothing may be appended meanwhile. It changes the file only in its last step. */
  *compact(): Steps<Compaction> {
    this.#checkCurrent();
    const bytesBefore = this.bytes;
    this.#loaded = yield* compactLog(this.path, this.#tables, this.#loaded, this.checkpoints);
    this.#tail = undefined;
    guarded('save', this.path, () => shrink(this.#tables.database));
    return { bytesBefore, bytesAfter: this.bytes };
  }

  /** Replaces `document` with what the file holds. */
  reload(): void {
    this.#loaded = guarded('open', this.path, () => loadDocument(this.#tables));
    this.#isBehind = false;
  }

  /** Writes one self-contained file. A successor is where the workbook is to continue, so it keeps the `identity`. */
  copyTo(path: string, { isSuccessor = false } = {}): void {
    guarded('save', path, () => {
      if (isSameFile(path, this.path)) throw new FileFault('it is the workbook that is open');
      writeCopy(path, this.#tables, { isSuccessor });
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

  #checkCurrent(): void {
    guarded('save', this.path, () => {
      if (this.#isBehind) throw new FileFault('an earlier edit could not be saved, so open it again');
    });
  }

  #extend(write: (records: number) => number): void {
    const records = guarded('save', this.path, () =>
      this.#tables.atomically(() => {
        this.checkpoints.takeIfDue(this.#loaded.records);
        return write(this.#loaded.records);
      }),
    );
    this.#loaded = { ...this.#loaded, records };
  }

  /** Call while the document holds exactly the log. */
  #foldIfDue(): void {
    const { document, records } = this.#loaded;
    const tail = this.#tail && this.#tail.records >= this.checkpoints.lastPlace ? this.#tail : undefined;
    if (tail && records - tail.records < ROWS_PER_FOLD) return;
    if (tail) this.#loaded = { ...this.#loaded, records: foldTail(this.#tables, document, tail) ?? records };
    this.#tail = { records: this.#loaded.records, clocks: document.version.clocks };
  }

  #snapshotIfDue(): void {
    const { document, records, covered } = this.#loaded;
    if (this.#isBehind || this.#isCopy || records - covered < ROWS_PER_SNAPSHOT) return;
    try {
      this.#tables.atomically(() => replaceSnapshot(this.#tables, records, document));
      this.#loaded = { document, records, covered: records };
    } catch (error) {
      // A full disk must not keep the workbook from opening or closing. The log still has everything.
      if (!isSqliteError(error)) throw error;
    }
  }
}
