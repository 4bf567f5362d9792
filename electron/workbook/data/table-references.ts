/** Renaming a table, and turning it into a range in the formulas that name it too. */
import { columnName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { idOfTable } from '../document/definitions.ts';
import { rewriteFormulas, type Site } from '../document/rewriting.ts';
import { columnOf, keyOfTable, type Table } from '../document/tables.ts';
import type { Transaction } from '../document/transaction.ts';
import { readFormula } from '../editing/entry.ts';
import type { Structured } from '../formula/expression.ts';
import { quoteSheet } from '../formula/printer.ts';
import { parseStructured, printStructured, replaceStructured } from '../formula/structured.ts';
import { replaceWords } from '../formula/words.ts';
import { formulaText } from '../inspection.ts';
import { foldCase } from '../values/coercion.ts';
import type { Workbook } from '../workbook.ts';
import { filterKeyOf, filtersOn, removeFilter } from './filters.ts';
import { checkSpelling } from './names.ts';
import { giveName } from './naming.ts';
import { isNameTaken } from './tables.ts';

/** The table's bare name is given to `replace` as a reference with no columns. */
function replaceUses(text: string, table: Table, site: Site, replace: (use: Structured) => string): string {
  const isTable = (name: string): boolean => foldCase(name) === foldCase(table.name);
  const named = replaceWords(text, ({ name, sheetName, isCalled, hasBrackets }) =>
    isTable(name) && sheetName === undefined && !isCalled && !hasBrackets
      ? replace({ type: 'structured', table: name, columns: [], sections: [] })
      : undefined,
  );
  return replaceStructured(named, (written) => {
    const use = parseStructured(written);
    // The optional parameter of a LAMBDA looks like a column.
    const isOwn = use?.table === '' && site.isInside && use.columns.every((column) => columnOf(table, column) >= 0);
    return use && (isOwn || isTable(use.table)) ? replace(use) : written;
  });
}

export function renameTable(transaction: Transaction, table: Table, name: string): void {
  const { document } = transaction;
  checkSpelling(name);
  if (foldCase(name) !== foldCase(table.name) && isNameTaken(document, name))
    throw new Refusal(`There is already a table or a name called ${name}.`);
  giveName(transaction, { id: idOfTable(keyOfTable(table)), name, scope: undefined });
}

export function convertTable(transaction: Transaction, { document, model }: Workbook, table: Table): void {
  const address = (use: Structured, site: Site): string => {
    const isThisRow = use.sections.includes('this row');
    const whole = printStructured({ ...use, table: table.name, sections: isThisRow ? [] : use.sections });
    const area = model.book.findRange(whole, { ...site, sheet: table.sheet })?.area;
    if (!area) return '#REF!';
    const corner = (row: number, column: number): string =>
      `$${columnName(column)}${isThisRow ? site.row + 1 : `$${row + 1}`}`;
    const corners = new Set([corner(area.top, area.left), corner(area.bottom, area.right)]);
    const isNamed = site.sheet !== table.sheet || site.isName;
    return (isNamed ? `${quoteSheet(model.book.sheetName(table.sheet))}!` : '') + [...corners].join(':');
  };
  rewriteFormulas(transaction, table, (formula, site) => {
    const text = formulaText(document, formula, site);
    const plain = replaceUses(text, table, site, (use) => address(use, site));
    if (plain === text || formula.template.saved) return undefined;
    const read = readFormula(document, site, `=${plain}`, formula.template.mode);
    return 'fault' in read ? undefined : read;
  });
  const filter = filtersOn(document, table.sheet).find(({ key }) => key === filterKeyOf(table));
  if (filter) removeFilter(transaction, filter);
  transaction.removeTable(table);
}
