/** Carries out the contract's commands on a workbook, and keeps their history. */
import { isValidFormat } from 'numfmt';
import { cellArea } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Command, SheetArea } from '../../api/workbook.ts';
import type { Change } from '../document/changes.ts';
import { sparingOthers } from '../document/inverse.ts';
import type { Transaction } from '../document/transaction.ts';
import { sheetById } from '../inspection.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';
import { fill, pasteCells } from './copying.ts';
import { enter, pasteText } from './entry.ts';
import { moveCells } from './moving.ts';
import { checkSheetName, freeSheetName, insertLines, linesArea } from './structure.ts';

const MAX_UNDO_STEPS = 1000;

interface Step {
  readonly changes: readonly Change[];
  /** Where to look to see it. */
  readonly region: Region | undefined;
}

export class Editor {
  readonly #workbook: Workbook;
  #undoable: readonly Step[] = [];
  #redoable: readonly Step[] = [];
  /** Puts back the document and the history as they were before the last command. */
  #retract: (() => void) | undefined;

  constructor(workbook: Workbook) {
    this.#workbook = workbook;
  }

  get canUndo(): boolean {
    return this.#undoable.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoable.length > 0;
  }

  /** Returns where the change can be seen. The workbook still has to be recalculated. */
  execute(command: Command): SheetArea | undefined {
    const [undoable, redoable] = [this.#undoable, this.#redoable];
    const replayed = command.type === 'undo' ? undoable.at(-1) : command.type === 'redo' ? redoable.at(-1) : undefined;
    let region = replayed?.region;
    const changes = this.#workbook.transact((transaction) => {
      if (command.type === 'undo' || command.type === 'redo') this.#replay(transaction, replayed?.changes ?? []);
      else region = this.#perform(transaction, command);
    });

    const step = changes.length > 0 ? [{ changes, region }] : [];
    if (command.type === 'undo') [this.#undoable, this.#redoable] = [undoable.slice(0, -1), [...redoable, ...step]];
    else if (command.type === 'redo')
      [this.#undoable, this.#redoable] = [[...undoable, ...step], redoable.slice(0, -1)];
    else if (changes.length > 0) [this.#undoable, this.#redoable] = [[...undoable, ...step].slice(-MAX_UNDO_STEPS), []];
    this.#retract = () => {
      this.#workbook.transact((transaction) => {
        this.#replay(transaction, changes);
      });
      [this.#undoable, this.#redoable] = [undoable, redoable];
    };

    const { identities, sheetNames } = this.#workbook.document;
    return region && sheetNames.has(region.sheet)
      ? { sheet: identities.sheets.nameOf(region.sheet), area: region.area }
      : undefined;
  }

  /** Takes back the last command as if it had not been given. */
  retract(): void {
    this.#retract?.();
    this.#retract = undefined;
  }

  #replay(transaction: Transaction, changes: readonly Change[]): void {
    for (const change of changes)
      for (const part of sparingOthers(transaction.document, change)) transaction.apply(part);
  }

  #perform(transaction: Transaction, command: Exclude<Command, { type: 'undo' | 'redo' }>): Region | undefined {
    const { document } = transaction;
    if (command.type === 'addSheet') {
      if (command.name !== undefined) checkSheetName(document, command.name);
      return { sheet: transaction.addSheet(command.name ?? freeSheetName(document)), area: cellArea(0, 0) };
    }
    const sheet = sheetById(document, command.sheet);
    const regionOf = ({ sheet: id, area }: SheetArea): Region => ({ sheet: sheetById(document, id), area });
    switch (command.type) {
      case 'enter':
        enter(transaction, sheet, command.area, command.text);
        return regionOf(command);
      case 'clear':
        transaction.setScalar(sheet, command.area, null);
        return regionOf(command);
      case 'fill':
        fill(transaction, regionOf(command), command.direction);
        return regionOf(command);
      case 'pasteText':
        return { sheet, area: pasteText(transaction, { ...command, sheet }, command.text) };
      case 'pasteCells':
        return { sheet, area: pasteCells(transaction, regionOf(command.from), regionOf(command)) };
      case 'moveCells':
        return {
          sheet,
          area: moveCells(transaction, this.#workbook.model.graph, regionOf(command.from), { ...command, sheet }),
        };
      case 'insertLines':
        insertLines(transaction, sheet, command.axis, command.index, command.count);
        return { sheet, area: linesArea(command.axis, command.index, command.count) };
      case 'deleteLines': {
        const area = linesArea(command.axis, command.index, command.count);
        transaction.deleteLines(sheet, command.axis, command.index, command.count);
        return { sheet, area };
      }
      case 'setNumberFormat':
        if (command.format !== null && !isValidFormat(command.format))
          throw new Refusal(`"${command.format}" is not a number format.`);
        transaction.setNumberFormat(sheet, command.area, command.format);
        return regionOf(command);
      case 'setColumnWidth':
        transaction.setColumnWidth(sheet, command.left, command.right, command.pixels);
        return undefined;
      case 'renameSheet':
        checkSheetName(document, command.name, sheet);
        transaction.apply({ kind: 'nameSheet', sheet, name: command.name });
        return undefined;
      case 'deleteSheet':
        if (document.sheetNames.size === 1) throw new Refusal('A workbook needs at least one sheet.');
        transaction.apply({ kind: 'showSheet', sheet, visible: false });
        return { sheet, area: cellArea(0, 0) };
    }
  }
}
