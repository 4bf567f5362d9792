/** A replica that has been away takes a million scattered edits, each an operation of its own, from four others. */
import { cellArea } from '../../api/grid.ts';
import { Author } from '../authoring.ts';
import { createDocument } from '../creation.ts';
import { countConflicts } from '../document/conflicts.ts';
import { Document } from '../document/document.ts';
import { Transaction } from '../document/transaction.ts';
import { Random } from '../numeric/random.ts';
import { encodeSince, readBatch } from '../storage/batch.ts';
import { Workbook } from '../workbook.ts';
import { quantile, type Benchmark } from './bench-sheet.ts';

export const SCATTER = { rows: 100_000, columns: 20, authors: 4, edits: 1_000_000 };
const CELLS = SCATTER.rows * SCATTER.columns;

/** In no order. An author types into a cell only once, so no edit is superseded and all of them travel. */
export function* editsBy(author: number): Generator<{ row: number; column: number; value: number }> {
  const random = new Random(author + 1);
  const isTaken = new Uint8Array(CELLS);
  for (let left = SCATTER.edits / SCATTER.authors; left > 0;) {
    const cell = random.between(0, CELLS - 1);
    if (isTaken[cell]) continue;
    isTaken[cell] = 1;
    left--;
    yield { row: cell % SCATTER.rows, column: Math.floor(cell / SCATTER.rows), value: cell + (author + 1) / 10 };
  }
}

/** Throws unless each edited cell has a value that was typed into it. Returns how many had more than one. */
export function checkScatter(get: (row: number, column: number) => unknown): number {
  const [writers, matches] = [new Uint8Array(CELLS), new Uint8Array(CELLS)];
  for (let author = 0; author < SCATTER.authors; author++) {
    for (const { row, column, value } of editsBy(author)) {
      writers[column * SCATTER.rows + row]!++;
      if (get(row, column) === value) matches[column * SCATTER.rows + row] = 1;
    }
  }
  if (writers.some((count, cell) => count > 0 && !matches[cell]))
    throw new Error('A cell has a value that nobody typed');
  return writers.reduce((contested, count) => contested + Number(count > 1), 0);
}

export function checkCaughtUp({ document, values }: Workbook): void {
  const sheet = document.findSheet('Sheet1')!;
  if (checkScatter((row, column) => values.get(sheet, row, column)) !== countConflicts(document))
    throw new Error('A conflict was not kept');
}

export function replicaOf(id: string, snapshot: readonly Uint8Array[]): Document {
  const document = new Document(id);
  document.take(readBatch(document, snapshot));
  return document;
}

/** One batch from each author, who has edited a replica of `origin` without seeing the others. */
export const scatteredBatches = (origin: Document): Uint8Array[][] =>
  Array.from({ length: SCATTER.authors }, (_, author) => {
    const document = replicaOf(origin.id, encodeSince(origin));
    const sheet = document.findSheet('Sheet1')!;
    for (const { row, column, value } of editsBy(author)) {
      const transaction = new Transaction(document, { undoable: false });
      transaction.setScalar(sheet, cellArea(row, column), value);
      transaction.commit();
    }
    return encodeSince(document, origin.version.clocks);
  });

/** From the bytes until a formula for each row, which reads all of it, is current. */
export const catchUpRate: Benchmark = (compute) => {
  const { document: origin } = createDocument('Sheet1', (transaction, sheet) => {
    const sum = Array.from('ABCDEFGHIJKLMNOPQRST', (column) => `${column}1`).join('+');
    new Author(transaction, sheet).type(`U1:U${SCATTER.rows}`, `=${sum}`);
  });
  const batches = scatteredBatches(origin);
  const runs = Array.from({ length: 3 }, () => {
    using workbook = new Workbook(replicaOf(origin.id, encodeSince(origin)), compute);
    workbook.recalculate();
    const started = performance.now();
    for (const parts of batches) workbook.take(readBatch(workbook.document, parts));
    const { backend } = workbook.recalculate();
    const seconds = (performance.now() - started) / 1000;
    checkCaughtUp(workbook);
    for (let row = 0; row < SCATTER.rows; row += 997) {
      const get = (column: number): number =>
        Number(workbook.values.get(workbook.document.findSheet('Sheet1')!, row, column));
      const sum = Array.from({ length: SCATTER.columns }, (_, column) => get(column)).reduce((a, b) => a + b);
      if (get(SCATTER.columns) !== sum) throw new Error(`Row ${row + 1} has the wrong sum`);
    }
    return { seconds, backend };
  });
  const seconds = quantile(
    runs.map((run) => run.seconds),
    0.5,
  );
  return { value: SCATTER.edits / seconds, backend: runs[0]!.backend };
};
