/** Renaming a table and turning it into a range, both of which rewrite the formulas that name it. */
import { columnName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { rewriteFormulas, withPieces, type Site } from '../document/rewriting.ts';
import { columnOf, type Table } from '../document/tables.ts';
import type { Transaction } from '../document/transaction.ts';
import { readFormula } from '../editing/entry.ts';
import type { Structured } from '../formula/expression.ts';
import { quoteSheet } from '../formula/printer.ts';
import { parseStructured, printStructured, replaceStructured } from '../formula/structured.ts';
import { replaceWords } from '../formula/words.ts';
import { formulaText } from '../inspection.ts';
import { foldCase } from '../values/coercion.ts';
import type { Workbook } from '../workbook.ts';
import { dropFilter, filterKeyOf, filtersOn, removeFilter, setFilter, type Filter } from './filters.ts';
import { checkSpelling } from './names.ts';
import { isNameTaken } from './tables.ts';

const filterOf = ({ document }: Transaction, table: Table): Filter | undefined =>
  filtersOn(document, table.sheet).find(({ key }) => key === filterKeyOf(table));

/** The table's bare name is given to `replace` as a reference with no columns. */
function replaceUses(
  text: string,
  table: Table,
  site: Site,
  replace: (use: Structured, written: string) => string,
): string {
  const isTable = (name: string): boolean => foldCase(name) === foldCase(table.name);
  const named = replaceWords(text, ({ name, sheetName, isCalled }) =>
    isTable(name) && sheetName === undefined && !isCalled
      ? replace({ type: 'structured', table: name, columns: [], sections: [] }, name)
      : undefined,
  );
  return replaceStructured(named, (written) => {
    const use = parseStructured(written);
    // The optional parameter of a LAMBDA looks like a column.
    const isOwn = use?.table === '' && site.isInside && use.columns.every((column) => columnOf(table, column) >= 0);
    return use && (isOwn || isTable(use.table)) ? replace(use, written) : written;
  });
}

export function renameTable(transaction: Transaction, table: Table, name: string): void {
  const { document } = transaction;
  checkSpelling(name);
  if (foldCase(name) !== foldCase(table.name) && isNameTaken(document, name))
    throw new Refusal(`There is already a table or a name called ${name}.`);
  rewriteFormulas(transaction, table, (formula, site) =>
    withPieces(document, formula, (piece) =>
      replaceUses(piece, table, site, (use, written) => (use.table ? name + written.slice(use.table.length) : written)),
    ),
  );
  const [filter, renamed] = [filterOf(transaction, table), { ...table, name }];
  transaction.apply({ kind: 'defineTable', name: table.name, table: null });
  transaction.defineTable(renamed);
  if (!filter) return;
  dropFilter(transaction, filter);
  setFilter(transaction, { ...filter, key: filterKeyOf(renamed) });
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
  const filter = filterOf(transaction, table);
  if (filter) removeFilter(transaction, filter);
  transaction.apply({ kind: 'defineTable', name: table.name, table: null });
}
