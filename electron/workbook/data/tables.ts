/** Making a table, and giving it a row of totals. */
import { isDateFormat } from 'numfmt';
import { areaName, cellArea, height, overlaps, width, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { idOfTable } from '../document/definitions.ts';
import type { Document } from '../document/document.ts';
import { mergesIn } from '../document/merges.ts';
import { holdsAnything, numberFormatAt } from '../document/reading.ts';
import { bodyOf, distinctNames, type Table } from '../document/tables.ts';
import type { Transaction } from '../document/transaction.ts';
import { checkFits, enter } from '../editing/entry.ts';
import { moveCells } from '../editing/moving.ts';
import { insertLines } from '../editing/structure.ts';
import { printStructured } from '../formula/structured.ts';
import type { Region } from '../model/area-index.ts';
import { dataTableIn } from '../model/data-tables.ts';
import { foldCase } from '../values/coercion.ts';
import type { Workbook } from '../workbook.ts';
import { addFilter } from './filtering.ts';
import { RANGE_FILTER, filtersOn, removeFilter, tablesOn } from './filters.ts';
import { giveName } from './naming.ts';
import { shownText } from './scanning.ts';

/** What Excel gives a new table. */
const USUAL_STYLE = 'TableStyleMedium2';
/** The numbers by which SUBTOTAL knows them, when it leaves out hidden rows. */
const [COUNTA, SUM] = [103, 109];

export function tableNamed(document: Document, name: string): Table {
  const table = document.tables.get(foldCase(name));
  if (!table) throw new Refusal(`There is no table named ${name}.`);
  return table;
}

export const isNameTaken = (document: Document, name: string): boolean =>
  document.tables.has(foldCase(name)) ||
  document.definedNames.some((each) => each.formula && foldCase(each.name) === foldCase(name));

/** What keeps a table from taking in the area, as the end of a sentence. */
export function obstacleIn({ document, model }: Workbook, { sheet, area }: Region): string | undefined {
  const table = tablesOn(document, sheet).find((each) => overlaps(each.area, area));
  if (table) return `overlap the table ${table.name}`;
  const [merged] = mergesIn(document, sheet, area);
  if (merged) return `hold the merged cells ${areaName(merged)}`;
  const whatIf = dataTableIn(model.graph, { sheet, area });
  if (whatIf) return `hold the data table ${areaName(whatIf.area)}`;
  const array = model.spills.placedOn(sheet).find((each) => overlaps(each, area));
  return array && `hold the array ${areaName(array)}`;
}

const rowBelow = (area: Area): Area => ({ ...area, top: area.bottom + 1, bottom: area.bottom + 1 });

const isVacant = (workbook: Workbook, region: Region): boolean =>
  !holdsAnything(workbook.document, region.sheet, region.area) && obstacleIn(workbook, region) === undefined;

/** Returns the area of the table. */
export function createTable(transaction: Transaction, workbook: Workbook, region: Region, hasHeader: boolean): Area {
  const { document, model, values } = workbook;
  const { sheet, area: given } = region;
  const obstacle = obstacleIn(workbook, region);
  if (obstacle) throw new Refusal(`A table cannot ${obstacle}.`);
  const titles = Array.from({ length: width(given) }, (_, i) => {
    const [row, column] = [given.top, given.left + i];
    const value = hasHeader ? values.get(sheet, row, column) : null;
    return shownText(value, numberFormatAt(document, sheet, row, column), document.dates1904);
  });
  for (const filter of filtersOn(document, sheet))
    if (filter.key === RANGE_FILTER && overlaps(filter.area, given)) removeFilter(transaction, filter);

  // A table has a header and at least one row below it.
  const needsRow = !hasHeader || height(given) === 1;
  const area = { ...given, bottom: given.bottom + Number(needsRow) };
  if (needsRow) {
    const below = { sheet, area: rowBelow(given) };
    checkFits(below.area);
    if (!isVacant(workbook, below))
      throw new Refusal(`The table needs one more row, and ${areaName(below.area)} is not empty.`);
  }
  if (!hasHeader) moveCells(transaction, model.graph, region, { sheet, row: given.top + 1, column: given.left });

  let number = 1;
  while (isNameTaken(document, `Table${number}`)) number++;
  const columns = distinctNames(titles);
  columns.forEach((column, i) => transaction.setScalar(sheet, cellArea(area.top, area.left + i), column));
  const name = `Table${number}`;
  const key = transaction.newKey(name);
  giveName(transaction, { id: idOfTable(key), name, scope: undefined });
  transaction.defineTable({ key, name, sheet, area, columns, hasHeader: true, hasTotals: false, style: USUAL_STYLE });
  addFilter(transaction, { sheet, area });
  return area;
}

/** The row totals the last column, or counts it if it has dates or no numbers. */
export function showTotals(transaction: Transaction, workbook: Workbook, table: Table, shown: boolean): Area {
  const { sheet, area, columns } = table;
  if (shown === table.hasTotals) return area;
  if (!shown) {
    if (height(area) === 1) throw new Refusal(`The totals are all that is left of ${table.name}.`);
    transaction.setScalar(sheet, { ...area, top: area.bottom }, null);
    transaction.defineTable({ ...table, area: { ...area, bottom: area.bottom - 1 }, hasTotals: false });
    return { ...area, top: area.bottom };
  }
  const last = { ...bodyOf(table), left: area.right };
  const format = numberFormatAt(transaction.document, sheet, area.bottom, area.right);
  const adds =
    height(last) > 0 && !isDateFormat(format ?? '') && workbook.values.read(sheet, last).doubles.some(Number.isFinite);
  const row = rowBelow(area);
  checkFits(row);
  if (!isVacant(workbook, { sheet, area: row })) insertLines(transaction, sheet, 'rows', row.top, 1);
  transaction.defineTable({ ...table, area: { ...area, bottom: row.top }, hasTotals: true });
  if (columns.length > 1) transaction.setScalar(sheet, cellArea(row.top, row.left), 'Total');
  const column = printStructured({ type: 'structured', table: '', columns: columns.slice(-1), sections: [] });
  const total = cellArea(row.top, row.right);
  enter(transaction, sheet, total, `=SUBTOTAL(${adds ? SUM : COUNTA},${column})`);
  transaction.setNumberFormat(sheet, total, adds ? format : null);
  return row;
}
