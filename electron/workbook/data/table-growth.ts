/** A table takes in what is written directly below it or to its right, in the same step of undo. */
import { cellArea, cellCount, contains, height, overlaps, subtract, width, type Area } from '../../api/grid.ts';
import { formatsIn, styleAt } from '../document/formats.ts';
import { formulaAt, holdsAnything } from '../document/reading.ts';
import { headerText } from '../document/table-headers.ts';
import { bodyOf, distinctNames, type Table } from '../document/tables.ts';
import type { Transaction } from '../document/transaction.ts';
import { sameFormula } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';
import { tablesOn } from './filters.ts';
import { RECORD_ASPECTS } from './sorting.ts';
import { obstacleIn } from './tables.ts';

/** A column whose first and last old rows have one formula is taken to be filled with it. */
function continueFormulas(transaction: Transaction, table: Table, added: Area): void {
  const { document } = transaction;
  const { sheet } = table;
  const old = height(bodyOf(table)) > 0 ? subtract(bodyOf(table), added) : [];
  if (old.length === 0) return;
  for (let column = table.area.left; column <= table.area.right; column++) {
    const cells = { ...added, left: column, right: column };
    const [first, last] = [old[0]!.top, old.at(-1)!.bottom].map((row) => formulaAt(document, { sheet, row, column }));
    if (first && last && sameFormula(first, last) && !holdsAnything(document, sheet, cells))
      transaction.setFormula(sheet, cells, last);
  }
}

export function fillInsertedRows(transaction: Transaction, { sheet, area }: Region): void {
  for (const table of tablesOn(transaction.document, sheet))
    if (overlaps(bodyOf(table), area)) continueFormulas(transaction, table, area);
}

/** New rows get the formats of the last. */
function continueFormats(transaction: Transaction, { sheet, ...table }: Table, added: Area): void {
  const { document } = transaction;
  const body = bodyOf(table);
  if (height(body) === 0) return;
  for (let column = body.left; column <= body.right; column++) {
    const cells = { ...added, left: column, right: column };
    const own = styleAt(document, { sheet, row: added.top, column });
    // Typing 5% or a date suggests a format, which the column's own overrules.
    const aspects = RECORD_ASPECTS.filter((aspect) => aspect === 'number' || own[aspect] === undefined);
    for (const { aspect, value } of [...formatsIn(document, sheet, cellArea(body.bottom, column), aspects)])
      transaction.setFormat(sheet, cells, aspect, value);
  }
}

function widened(transaction: Transaction, table: Table, added: Area): Table {
  const wider = { ...table, area: { ...table.area, right: added.right } };
  const places = Array.from({ length: width(added) }, (_, i) => table.columns.length + i);
  const titles = places.map((place) => (table.hasHeader ? headerText(transaction, wider, place) : undefined));
  const columns = distinctNames([...table.columns, ...titles]);
  for (const place of table.hasHeader ? places : [])
    transaction.setScalar(table.sheet, cellArea(wider.area.top, wider.area.left + place), columns[place]!);
  return { ...wider, columns };
}

/** A formula typed into an empty column is that column's, as in Excel. */
function fillColumn(transaction: Transaction, table: Table, cell: Area): void {
  const { document } = transaction;
  const { sheet } = table;
  const column = { ...bodyOf(table), left: cell.left, right: cell.left };
  const formula = contains(bodyOf(table), cell) && formulaAt(document, { sheet, row: cell.top, column: cell.left });
  if (formula && !subtract(column, cell).some((rest) => holdsAnything(document, sheet, rest)))
    transaction.setFormula(sheet, column, formula);
}

export function growTables(transaction: Transaction, workbook: Workbook, written: Region, isTyped: boolean): void {
  const { document } = transaction;
  const { sheet, area } = written;
  /** It leaves alone what was there before, and a line that stays empty. */
  const canTakeIn = (added: Area, firstLine: Area): boolean =>
    overlaps(area, firstLine) &&
    holdsAnything(document, sheet, firstLine) &&
    !subtract(added, area).some((rest) => holdsAnything(document, sheet, rest)) &&
    obstacleIn(workbook, { sheet, area: added }) === undefined;

  for (const original of tablesOn(document, sheet)) {
    let table = original;
    const below = { ...table.area, top: table.area.bottom + 1, bottom: area.bottom };
    if (!table.hasTotals && canTakeIn(below, { ...below, bottom: below.top })) {
      continueFormulas(transaction, table, below);
      continueFormats(transaction, table, below);
      table = { ...table, area: { ...table.area, bottom: below.bottom } };
    }
    const beside = { ...table.area, left: table.area.right + 1, right: area.right };
    if (canTakeIn(beside, { ...beside, right: beside.left })) table = widened(transaction, table, beside);
    if (table !== original) transaction.defineTable(table);
    if (isTyped && cellCount(area) === 1) fillColumn(transaction, table, area);
  }
}
