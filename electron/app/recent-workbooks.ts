import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { RecentWorkbook } from '../api/contract.ts';
import { Refusal } from '../api/refusal.ts';
import type { WorkbookState } from '../api/workbook.ts';
import { makeHome } from '../platform/home.ts';
import { isRunning } from '../platform/processes.ts';

const MAX_SAVED_FILES = 12;

interface Row {
  path: string;
  title: string;
  draft: number;
  opened_at: number;
}

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS recent (
    path TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    draft INTEGER NOT NULL,
    edited INTEGER NOT NULL,
    opened_at INTEGER NOT NULL,
    holder INTEGER
  ) STRICT`;

/** SQLITE_CORRUPT and SQLITE_NOTADB. */
const DAMAGE_CODES = [11, 26];

/** A damaged list is set aside, so that it cannot keep the app from starting. The drafts are still in their folder. */
function openList(path: string): DatabaseSync {
  const database = new DatabaseSync(path, { timeout: 5000 });
  try {
    database.exec(`${SCHEMA}; SELECT * FROM recent`);
    return database;
  } catch (error) {
    database.close();
    if (!DAMAGE_CODES.includes((error as { errcode: number }).errcode)) throw error;
    renameSync(path, `${path}.damaged`);
    return openList(path);
  }
}

/**
 * The workbooks that were open lately. A draft with edits stays listed until it is saved or discarded, since this list
 * is the only way back to it. It is SQLite because a window and any number of servers may share one home.
 */
export class RecentWorkbooks {
  readonly #database: DatabaseSync;

  constructor(home: string) {
    makeHome(home);
    this.#database = openList(join(home, 'recent.db'));
  }

  /** Newest first, without the files that have gone. */
  list(): RecentWorkbook[] {
    const rows = this.#database.prepare('SELECT * FROM recent ORDER BY opened_at DESC').all() as unknown as Row[];
    return rows
      .filter((row) => existsSync(row.path))
      .map(({ path, title, draft, opened_at }) => ({ path, title, draft: draft === 1, openedAt: opened_at }));
  }

  /** A file that we did not see being `created` may hold anything, so it counts as edited. */
  noteOpened({ path, title, draft }: WorkbookState, { created }: { created: boolean }): void {
    this.#database
      .prepare(
        `INSERT INTO recent (path, title, draft, edited, opened_at, holder) VALUES (?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET title = excluded.title, opened_at = excluded.opened_at, holder = excluded.holder`,
      )
      .run(path, title, Number(draft), Number(!created), Date.now(), process.pid);
    this.#database.exec(`
      DELETE FROM recent WHERE path IN (
        SELECT path FROM recent WHERE NOT draft ORDER BY opened_at DESC LIMIT -1 OFFSET ${MAX_SAVED_FILES}
      )`);
  }

  noteEdited(path: string): void {
    this.#database.prepare('UPDATE recent SET edited = 1 WHERE path = ?').run(path);
  }

  /** Keeps other processes from discarding `path` until it is released or this one ends. */
  claim(path: string): void {
    if (!this.#isHeldElsewhere(path)) this.#setHolder(path, process.pid);
  }

  release(path: string): void {
    if (!this.#isHeldElsewhere(path)) this.#setHolder(path, null);
  }

  /** The drafts that hold nothing but what they were made from, and that no other process has open. */
  untouchedDrafts(): string[] {
    const rows = this.#database.prepare('SELECT path FROM recent WHERE draft AND NOT edited').all();
    return rows.map(({ path }) => path as string).filter((path) => !this.#isHeldElsewhere(path));
  }

  /** Deletes the file too. Does nothing unless `path` is a listed draft. */
  discardDraft(path: string): void {
    if (this.#isHeldElsewhere(path)) throw new Refusal('This workbook is open in another Warpsheet window or server.');
    const { changes } = this.#database.prepare('DELETE FROM recent WHERE path = ? AND draft').run(path);
    if (changes) for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  }

  close(): void {
    this.#database.close();
  }

  #setHolder(path: string, pid: number | null): void {
    this.#database.prepare('UPDATE recent SET holder = ? WHERE path = ?').run(pid, path);
  }

  #isHeldElsewhere(path: string): boolean {
    const holder = this.#database.prepare('SELECT holder FROM recent WHERE path = ?').get(path)?.holder;
    return typeof holder === 'number' && holder !== process.pid && isRunning(holder);
  }
}
