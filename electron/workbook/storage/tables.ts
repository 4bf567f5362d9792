/** The tables of a .warp. Every row has a checksum over all its other columns. */
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { crc32 } from 'node:zlib';
import { APPLICATION_ID } from './header.ts';

export interface Rows {
  meta: [key: 'workbook' | 'copy' | 'records' | 'snapshot', value: string];
  log: [id: number, lamport: number, replica: string, parents: string, time: number, part: Uint8Array];
  snapshot: [id: number, part: Uint8Array];
  checkpoint: [key: string, value: string];
  checkpoint_part: [id: number, part: Uint8Array];
  receipt: [key: string, value: string];
}
type Table = keyof Rows;
type KeyedTable = 'meta' | 'checkpoint' | 'receipt';
export type NumberedTable = Exclude<Table, KeyedTable>;

const keyed = (table: KeyedTable): string =>
  `CREATE TABLE ${table} (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER) STRICT, WITHOUT ROWID`;

/** Part of the format, to the letter. */
const DEFINITIONS: Readonly<Record<Table, string>> = {
  meta: keyed('meta'),
  log: 'CREATE TABLE log (id INTEGER PRIMARY KEY, lamport INTEGER, replica TEXT, parents TEXT, time INTEGER, part BLOB, checksum INTEGER) STRICT',
  snapshot: 'CREATE TABLE snapshot (id INTEGER PRIMARY KEY, part BLOB, checksum INTEGER) STRICT',
  checkpoint: keyed('checkpoint'),
  checkpoint_part: 'CREATE TABLE checkpoint_part (id INTEGER PRIMARY KEY, part BLOB, checksum INTEGER) STRICT',
  receipt: keyed('receipt'),
};
/** The others are made when they get their first row. */
const REQUIRED: readonly Table[] = ['meta', 'log', 'snapshot'];

/** Rows are read this many at a time, so that a reader which pauses or gives up leaves no statement running. */
const PAGE_ROWS = 32;

function checksumOf(columns: readonly unknown[]): number {
  const part = columns.at(-1);
  return part instanceof Uint8Array
    ? crc32(part, crc32(JSON.stringify(columns.slice(0, -1))))
    : crc32(JSON.stringify(columns));
}

/** Undefined if it is not as it was written. */
function intact(row: object): unknown[] | undefined {
  const columns: unknown[] = Object.values(row);
  return columns.pop() === checksumOf(columns) ? columns : undefined;
}

function checked<T extends Table>(table: T, row: object): Rows[T] {
  const columns = intact(row);
  if (!columns) throw new Error(`a checksum in the table ${table} is wrong`);
  return columns as Rows[T];
}

/** Reading throws a plain error, whose message is a clause, where a row is not as it was written. */
export class Tables {
  readonly database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(database: DatabaseSync) {
    this.database = database;
  }

  create(): void {
    this.database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 1`);
    for (const table of REQUIRED) this.database.exec(DEFINITIONS[table]);
  }

  requireFormat(version: number): void {
    if (version > 1 && Number(this.database.prepare('PRAGMA user_version').get()?.user_version) < version)
      this.database.exec(`PRAGMA user_version = ${version}`);
  }

  /** A view or trigger in the place of our tables would run code of the file's choosing. */
  checkDefinitions(): void {
    for (const table of Object.keys(DEFINITIONS) as Table[]) {
      const found = this.#definitionsOf(table);
      if (found.length === 0 && !REQUIRED.includes(table)) continue;
      if (found.length !== 1 || found[0] !== DEFINITIONS[table])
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
    if (!this.#exists(table)) this.database.exec(DEFINITIONS[table]);
    this.#prepared(`REPLACE INTO ${table} VALUES (${'?, '.repeat(row.length)}?)`).run(...row, checksumOf(row));
  }

  get<T extends KeyedTable>(table: T, key: Rows[T][0]): string | undefined {
    const row = this.#exists(table) && this.#prepared(`SELECT * FROM ${table} WHERE key = ?`).get(key);
    return row ? checked(table, row)[1] : undefined;
  }

  /** Damaged rows are passed over. */
  entries(table: KeyedTable): [key: string, value: string][] {
    const rows = this.#exists(table) ? this.#prepared(`SELECT * FROM ${table}`).all() : [];
    return rows.map(intact).filter((row) => row !== undefined) as Rows[KeyedTable][];
  }

  remove<T extends KeyedTable>(table: T, key: Rows[T][0]): void {
    if (this.#exists(table)) this.#prepared(`DELETE FROM ${table} WHERE key = ?`).run(key);
  }

  /** The rows from `first` to `last`, none of which may be missing. */
  *numbered<T extends NumberedTable>(table: T, first: number, last: number): Generator<Rows[T]> {
    for (let next = first; next <= last;) {
      const end = Math.min(next + PAGE_ROWS - 1, last);
      const page = this.#exists(table)
        ? this.#prepared(`SELECT * FROM ${table} WHERE id BETWEEN ? AND ? ORDER BY id`).all(next, end)
        : [];
      for (const row of page) {
        if (row.id !== next) break;
        next++;
        yield checked(table, row);
      }
      if (next <= end) throw new Error(`row ${next} of the ${table} is missing`);
    }
  }

  /** Of the last row, or 0. */
  lastNumber(table: NumberedTable): number {
    return this.#exists(table) ? Number(this.#prepared(`SELECT max(id) AS id FROM ${table}`).get()?.id) : 0;
  }

  removeNumbered(table: NumberedTable, first = 1, last = Number.MAX_SAFE_INTEGER): void {
    if (this.#exists(table)) this.#prepared(`DELETE FROM ${table} WHERE id BETWEEN ? AND ?`).run(first, last);
  }

  #exists(table: Table): boolean {
    return REQUIRED.includes(table) || this.#definitionsOf(table).length > 0;
  }

  #definitionsOf(table: Table): unknown[] {
    const find = this.#prepared('SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE');
    return find.all(table).map(({ sql }) => sql);
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.database.prepare(sql)));
    return statement;
  }
}
