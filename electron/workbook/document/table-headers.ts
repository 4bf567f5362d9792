/** Keeps the names of a table's columns the same as its header cells, in the operation that changes those. */
import { cellArea } from '../../api/grid.ts';
import { parseStructured, printStructured, replaceStructured } from '../formula/structured.ts';
import { foldCase, toText } from '../values/coercion.ts';
import { isError } from '../values/scalar.ts';
import { holdsAnything, piecesIn } from './reading.ts';
import { rewriteFormulas, withPieces } from './rewriting.ts';
import { columnOf, distinctNames, type Table } from './tables.ts';
import type { Transaction } from './transaction.ts';

/** For each column, whether the transaction wrote its header or inserted it. */
function touchedColumns({ document, changes }: Transaction, { sheet, area, columns }: Table): boolean[] {
  const { lines } = document.sheet(sheet);
  const header = lines.rows.at(area.top).index;
  const runs = changes.flatMap((change) => {
    if (!('sheet' in change) || change.sheet !== sheet) return [];
    if (change.kind === 'insertLines' && change.axis === 'columns') return change;
    const writesHeader = change.kind === 'cells' && change.row <= header && header < change.row + change.rows;
    return writesHeader ? { first: change.column, count: change.columns } : [];
  });
  if (runs.length === 0) return [];
  const keys = columns.map((_, i) => lines.columns.at(area.left + i).index);
  return keys.map((key) => runs.some(({ first, count }) => first <= key && key < first + count));
}

/** Undefined for a blank, and for what cannot be a name. */
export function headerText({ document }: Transaction, { sheet, area }: Table, place: number): string | undefined {
  const [piece] = piecesIn(document, sheet, cellArea(area.top, area.left + place));
  const value = piece?.kind === 'scalar' ? piece.value : piece?.kind === 'values' ? piece.values.get(0) : null;
  return value === null || isError(value) ? undefined : toText(value);
}

/** Has the text of a formula call the table's columns by these names, whichever of their names it used. */
export function withColumnNames(text: string, table: Table, names: readonly string[], isInside: boolean): string {
  return replaceStructured(text, (written) => {
    const reference = parseStructured(written);
    if (!reference || !(reference.table ? foldCase(reference.table) === foldCase(table.name) : isInside))
      return written;
    const columns = reference.columns.map((column) => {
      const place = columnOf(table, column);
      const name = names[place] ?? column;
      return name === table.columns[place] && foldCase(name) === foldCase(column) ? column : name;
    });
    return columns.some((column, i) => column !== reference.columns[i])
      ? printStructured({ ...reference, columns })
      : written;
  });
}

function renameInFormulas(transaction: Transaction, table: Table, names: readonly string[]): void {
  rewriteFormulas(transaction, table, (formula, { isInside }) =>
    withPieces(transaction.document, formula, (piece) => withColumnNames(piece, table, names, isInside)),
  );
}

/** As in Excel, a blank or repeated header gets a name of its own, and clearing all of a table removes it. */
export function followHeaders(transaction: Transaction): void {
  const { document } = transaction;
  for (const table of document.tables.values()) {
    const { sheet, area, columns } = table;
    const touched = table.hasHeader ? touchedColumns(transaction, table) : [];
    if (!touched.includes(true)) continue;
    if (!holdsAnything(document, sheet, area)) {
      transaction.removeTable(table);
      continue;
    }
    const typed = columns.map((column, i) => (touched[i] ? headerText(transaction, table, i) : column));
    const names = distinctNames(typed);
    names.forEach((column, i) => {
      if (column !== typed[i]) transaction.setScalar(sheet, cellArea(area.top, area.left + i), column);
    });
    if (names.some((column, i) => column !== columns[i])) renameInFormulas(transaction, table, names);
    transaction.defineTable({ ...table, columns: names });
  }
}
