/** Writes whole files, each beside its place and then moved into it. */
import { randomUUID } from 'node:crypto';
import { DatabaseSync } from 'node:sqlite';
import type { Operation } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { encodeSince } from './batch.ts';
import type { OnProgress } from './history.ts';
import { logBatch, logOperation } from './log.ts';
import { publish } from './sqlite.ts';
import { Tables } from './tables.ts';

function fill(temporary: string, work: (tables: Tables) => void): void {
  using database = new DatabaseSync(temporary);
  database.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF');
  const tables = new Tables(database);
  tables.atomically(() => work(tables));
}

/** So that an edit which waits for one copy of a workbook is not made in another. */
const nameCopy = (tables: Tables): void => tables.put('meta', ['copy', randomUUID()]);

export function writeNew(
  path: string,
  document: Document,
  operations: readonly Operation[] | undefined,
  { replace, onProgress }: { replace: boolean; onProgress?: OnProgress },
): void {
  publish(path, { replace }, (temporary) =>
    fill(temporary, (tables) => {
      tables.create();
      tables.put('meta', ['workbook', document.id]);
      nameCopy(tables);
      // The first operation is the import, beside which the others are small.
      if (operations)
        operations.reduce(
          (records, operation, i) =>
            logOperation(tables, records, document, operation, i === 0 ? onProgress : undefined),
          0,
        );
      else logBatch(tables, 0, encodeSince(document), document.structure);
    }),
  );
}

export function writeCopy(path: string, source: Tables, { isSuccessor }: { isSuccessor: boolean }): void {
  publish(path, { replace: true }, (temporary) => {
    source.database.prepare('VACUUM INTO ?').run(temporary);
    if (!isSuccessor) fill(temporary, nameCopy);
  });
}
