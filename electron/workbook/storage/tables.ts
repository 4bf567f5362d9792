/** The tables of a .warp. Every row has a checksum over all its other columns. */
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { crc32 } from 'node:zlib';
import { APPLICATION_ID } from './header.ts';

interface Rows {
  meta: [key: 'workbook' | 'records' | 'snapshot', value: string];
  log: [id: number, lamport: number, replica: string, parents: string, time: number, part: Uint8Array];
  snapshot: [id: number, part: Uint8Array];
}
type Table = keyof Rows;

/** Part of the format, to the letter. */
const DEFINITIONS: Readonly<Record<Table, string>> = {
  meta: 'CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER) STRICT, WITHOUT ROWID',
  log: 'CREATE TABLE log (id INTEGER PRIMARY KEY, lamport INTEGER, replica TEXT, parents TEXT, time INTEGER, part BLOB, checksum INTEGER) STRICT',
  snapshot: 'CREATE TABLE snapshot (id INTEGER PRIMARY KEY, part BLOB, checksum INTEGER) STRICT',
};

function checksumOf(columns: readonly unknown[]): number {
  const part = columns.at(-1);
  return part instanceof Uint8Array
    ? crc32(part, crc32(JSON.stringify(columns.slice(0, -1))))
    : crc32(JSON.stringify(columns));
}

/** Reading throws a plain error, whose message is a clause, where a row is not as it was written. */
export class Tables {
  readonly database: DatabaseSync;
  readonly #inserts: Partial<Record<Table, StatementSync>> = {};

  constructor(database: DatabaseSync) {
    this.database = database;
  }

  create(): void {
    this.database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 1`);
    for (const definition of Object.values(DEFINITIONS)) this.database.exec(definition);
  }

  requireFormat(version: number): void {
    if (version > 1 && Number(this.database.prepare('PRAGMA user_version').get()?.user_version) < version)
      this.database.exec(`PRAGMA user_version = ${version}`);
  }

  /** A view or trigger in the place of our tables would run code of the file's choosing. */
  checkDefinitions(): void {
    const find = this.database.prepare('SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE');
    for (const [table, definition] of Object.entries(DEFINITIONS)) {
      const found = find.all(table);
      if (found.length !== 1 || found[0]?.sql !== definition)
        throw new Error(`the table ${table} is not as it should be`);
    }
  }

  atomically<T>(work: () => T): T {
    this.database.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.database.exec('COMMIT');
      return result;
    } finally {
      if (this.database.isTransaction) this.database.exec('ROLLBACK');
    }
  }

  put<T extends Table>(table: T, row: Rows[T]): void {
    this.#inserts[table] ??= this.database.prepare(`REPLACE INTO ${table} VALUES (${'?, '.repeat(row.length)}?)`);
    this.#inserts[table].run(...row, checksumOf(row));
  }

  meta(key: Rows['meta'][0]): string | undefined {
    const [row] = this.#select('meta', 'key = ?', key);
    return row?.[1];
  }

  /** The rows from `first` to `last`, none of which may be missing. */
  *numbered<T extends 'log' | 'snapshot'>(table: T, first: number, last: number): Generator<Rows[T]> {
    let next = first;
    for (const row of this.#select(table, 'id >= ? ORDER BY id', first)) {
      if (row[0] !== next || next > last) throw new Error(`row ${next} of the ${table} is out of place`);
      next++;
      yield row;
    }
    if (next !== last + 1) throw new Error(`row ${next} of the ${table} is missing`);
  }

  *#select<T extends Table>(table: T, condition: string, parameter: string | number): Generator<Rows[T]> {
    for (const row of this.database.prepare(`SELECT * FROM ${table} WHERE ${condition}`).iterate(parameter)) {
      const columns = Object.values(row);
      const checksum = columns.pop();
      if (checksum !== checksumOf(columns)) throw new Error(`a checksum in the table ${table} is wrong`);
      yield columns as Rows[T];
    }
  }
}
