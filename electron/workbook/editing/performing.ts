/** Carries out the commands that need no plan, within a transaction. */
import { cellArea, cellCount, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Command, SheetArea } from '../../api/workbook.ts';
import { performChartCommand } from '../charts/charts.ts';
import { isDataCommand, performDataCommand } from '../data/commands.ts';
import { unmerge } from '../document/merges.ts';
import { moveSheet } from '../document/sheet-order.ts';
import type { Transaction } from '../document/transaction.ts';
import { editFormat, readFormatCode } from '../formatting/edits.ts';
import { keepingRowsFitted } from '../formatting/row-fit.ts';
import { settleConflicts } from '../merging/settling.ts';
import type { Region } from '../model/area-index.ts';
import { keepAnswer } from '../optimizing/keeping.ts';
import { storeModel } from '../optimizing/stored-model.ts';
import { checkSheetName, freeSheetName, sheetById } from '../sheet-names.ts';
import type { Workbook } from '../workbook.ts';
import { fill, pasteCells } from './copying.ts';
import { splitClipboard } from './clipboard.ts';
import { protectTableLines } from './data-tables.ts';
import { enter, pasteRows } from './entry.ts';
import { applyImpliedFormat } from './implied-format.ts';
import { moveCells } from './moving.ts';
import type { PlannedCommand } from './plan.ts';
import { deleteShownLines, shownParts } from './shown-rows.ts';
import { insertLines, linesArea } from './structure.ts';

/** Returns where the change can be seen. */
export function perform(
  transaction: Transaction,
  workbook: Workbook,
  command: Exclude<Command, { type: 'undo' | 'redo' } | PlannedCommand>,
): Region | undefined {
  const { document } = transaction;
  if (isDataCommand(command)) return performDataCommand(transaction, workbook, command);
  if (command.type === 'keepAnswer') return keepAnswer(transaction, command);
  if (command.type === 'addSheet') {
    if (command.name !== undefined) checkSheetName(document, command.name);
    return { sheet: transaction.addSheet(command.name ?? freeSheetName(document)), area: cellArea(0, 0) };
  }
  const sheet = sheetById(document, command.sheet);
  const regionOf = ({ sheet: id, area }: SheetArea): Region => ({ sheet: sheetById(document, id), area });
  const fitting = (selected: SheetArea, edit: () => Area): Region =>
    keepingRowsFitted(transaction, workbook.values, regionOf(selected), () => ({
      sheet,
      area: edit(),
    }));
  switch (command.type) {
    case 'enter':
      return fitting(command, () => {
        enter(transaction, sheet, command.area, command.text);
        if (command.impliesFormat) applyImpliedFormat(transaction, regionOf(command));
        return command.area;
      });
    case 'clear':
      return fitting(command, () => {
        for (const area of shownParts(document, regionOf(command))) transaction.setScalar(sheet, area, null);
        return command.area;
      });
    case 'fill':
      fill(transaction, regionOf(command), command.direction);
      return regionOf(command);
    case 'pasteText':
    case 'pasteTable': {
      const rows = command.type === 'pasteText' ? splitClipboard(command.text) : command.rows;
      return fitting({ ...command, area: cellArea(command.row, command.column) }, () => {
        const area = pasteRows(transaction, { ...command, sheet }, rows);
        if (cellCount(area) > 1) unmerge(transaction, sheet, area);
        return area;
      });
    }
    case 'pasteCells':
      return fitting(command, () =>
        pasteCells(transaction, workbook, regionOf(command.from), regionOf(command), command),
      );
    case 'moveCells':
      return {
        sheet,
        area: moveCells(transaction, workbook.model.graph, regionOf(command.from), { ...command, sheet }),
      };
    case 'insertLines':
      protectTableLines(workbook.model.graph, sheet, command);
      insertLines(transaction, sheet, command.axis, command.index, command.count);
      return { sheet, area: linesArea(command.axis, command.index, command.count) };
    case 'deleteLines':
      protectTableLines(workbook.model.graph, sheet, command);
      return { sheet, area: deleteShownLines(transaction, sheet, command) };
    case 'setNumberFormat':
      for (const area of shownParts(document, regionOf(command)))
        transaction.setNumberFormat(sheet, area, readFormatCode(command.format));
      return regionOf(command);
    case 'format':
      return editFormat(transaction, workbook, regionOf(command), command.edit);
    case 'setColumnWidth':
      transaction.setColumnWidth(sheet, command.left, command.right, command.pixels);
      return undefined;
    case 'addChart':
    case 'changeChart':
    case 'deleteChart':
      performChartCommand(transaction, workbook, command);
      return undefined;
    case 'setModel':
      storeModel(transaction, sheet, command.model);
      return undefined;
    case 'settleConflicts':
      settleConflicts(transaction, regionOf(command), command.edit);
      return cellCount(command.area) === 1 ? regionOf(command) : undefined;
    case 'renameSheet':
      checkSheetName(document, command.name, sheet);
      transaction.apply({ kind: 'nameSheet', sheet, name: command.name });
      return undefined;
    case 'moveSheet':
      moveSheet(transaction, sheet, command.before === null ? null : sheetById(document, command.before));
      return undefined;
    case 'deleteSheet':
      if (document.sheetNames.size === 1) throw new Refusal('A workbook needs at least one sheet.');
      transaction.apply({ kind: 'showSheet', sheet, visible: false });
      return { sheet, area: cellArea(0, 0) };
  }
}
