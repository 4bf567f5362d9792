/** Carries out the commands on lists, tables, names and the way of calculating. */
import { z } from 'zod';
import type { Command } from '../../api/workbook.ts';
import { itemKind } from '../document/items.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Plan } from '../editing/plan.ts';
import type { Region } from '../model/area-index.ts';
import { sheetById } from '../sheet-names.ts';
import type { Steps } from '../slices.ts';
import type { Workbook } from '../workbook.ts';
import { addFilter, checkColumn, findFilter, planFilter, withCondition } from './filtering.ts';
import { removeFilter } from './filters.ts';
import { defineName, deleteName, scopeById } from './names.ts';
import { planSort } from './sorting.ts';
import { convertTable, renameTable } from './table-references.ts';
import { createTable, showTotals, tableNamed } from './tables.ts';

export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;

/** Random numbers follow from a document's operations, so new ones take an operation, which writes this. */
const RECALCULATION = itemKind('recalculation', z.null());

export function planDataCommand(
  workbook: Workbook,
  command: CommandOf<'sort' | 'filterColumn' | 'reapplyFilter' | 'clearFilter'>,
): Steps<Plan> {
  const sheet = sheetById(workbook.document, command.sheet);
  if (command.type === 'sort') return planSort(workbook, { sheet, area: command.area }, command);
  const filter = findFilter(workbook.document, sheet, command.filter);
  if (command.type === 'reapplyFilter') return planFilter(workbook, filter);
  if (command.type === 'clearFilter') return planFilter(workbook, { ...filter, conditions: new Map() });
  checkColumn(filter, command.column);
  return planFilter(workbook, withCondition(filter, command.column, command.condition));
}

function setCalculation(transaction: Transaction, { iteration, dates1904 }: CommandOf<'setCalculation'>): void {
  const { document } = transaction;
  if (iteration?.limit !== document.iteration?.limit || iteration?.tolerance !== document.iteration?.tolerance)
    transaction.apply({ kind: 'setIteration', iteration });
  if (dates1904 !== document.dates1904) transaction.apply({ kind: 'setDates1904', enabled: dates1904 });
}

function recalculate(transaction: Transaction, { document, model }: Workbook): void {
  const [sheet] = document.sheetNames.keys();
  if (model.graph.volatile.size > 0) transaction.setItem(RECALCULATION, sheet!, '', { data: null, regions: [] });
}

export type DataCommand = CommandOf<(typeof DATA_COMMANDS)[number]>;

const DATA_COMMANDS = [
  'addFilter',
  'removeFilter',
  'createTable',
  'renameTable',
  'showTotals',
  'convertTable',
  'defineName',
  'deleteName',
  'setCalculation',
  'recalculate',
] as const;

export const isDataCommand = (command: Command): command is DataCommand =>
  (DATA_COMMANDS as readonly string[]).includes(command.type);

/** Returns where to look to see it. */
export function performDataCommand(
  transaction: Transaction,
  workbook: Workbook,
  command: DataCommand,
): Region | undefined {
  const { document } = workbook;
  switch (command.type) {
    case 'addFilter': {
      const sheet = sheetById(document, command.sheet);
      addFilter(transaction, { sheet, area: command.area });
      return { sheet, area: { ...command.area, bottom: command.area.top } };
    }
    case 'removeFilter':
      removeFilter(transaction, findFilter(document, sheetById(document, command.sheet), command.filter));
      return undefined;
    case 'createTable': {
      const sheet = sheetById(document, command.sheet);
      return { sheet, area: createTable(transaction, workbook, { sheet, area: command.area }, command.hasHeader) };
    }
    case 'renameTable':
      renameTable(transaction, tableNamed(document, command.table), command.name);
      return undefined;
    case 'showTotals': {
      const table = tableNamed(document, command.table);
      return { sheet: table.sheet, area: showTotals(transaction, workbook, table, command.shown) };
    }
    case 'convertTable':
      convertTable(transaction, workbook, tableNamed(document, command.table));
      return undefined;
    case 'defineName':
      defineName(transaction, command);
      return undefined;
    case 'deleteName':
      deleteName(transaction, scopeById(document, command.scope), command.name);
      return undefined;
    case 'setCalculation':
      setCalculation(transaction, command);
      return undefined;
    case 'recalculate':
      recalculate(transaction, workbook);
      return undefined;
  }
}
