import { cellCount, height, hull, width, type Area, type Axis } from '../../../electron/api/grid.ts';
import type { Command, SheetArea } from '../../../electron/api/workbook.ts';
import { formatAddress } from './references.ts';
import { isWholeColumns, isWholeRows, selectArea } from './selection.ts';
import type { SheetModel } from './sheet-model.svelte.ts';

/** The edits that act on the selection. Each takes its turn in the input queue. */
export class Operations {
  readonly #model: SheetModel;

  constructor(model: SheetModel) {
    this.#model = model;
  }

  clear(): void {
    this.#send((selected) => ({ type: 'clear', ...selected }));
  }

  fill(direction: 'down' | 'right'): void {
    this.#send((selected) => ({ type: 'fill', ...selected, direction }));
  }

  setNumberFormat(format: string | null): void {
    this.#send((selected) => ({ type: 'setNumberFormat', ...selected, format }));
  }

  /** With no axis: columns if whole columns are selected, and otherwise rows. */
  changeLines(type: 'insertLines' | 'deleteLines', along?: Axis): void {
    this.#send(({ sheet, area }) => {
      const axis = along ?? (isWholeColumns(area) && !isWholeRows(area) ? 'columns' : 'rows');
      const [index, count] = axis === 'rows' ? [area.top, height(area)] : [area.left, width(area)];
      return { type, sheet, axis, index, count };
    });
  }

  /** Carries the selected cells on over `area`, which holds them. With Ctrl a lone number counts, and a series repeats. */
  extendOver(area: Area, withControl: boolean): void {
    const { cells, cursor } = this.#model;
    this.#send(({ sheet, area: from }) => {
      const cell = cellCount(from) === 1 ? cells.screen.at(from.top, from.left) : undefined;
      const mode = !withControl ? 'auto' : cell?.number === undefined ? 'copy' : 'series';
      cursor.select(selectArea(area, cursor.selection.active));
      return { type: 'extend', sheet, area, from, mode };
    });
  }

  fillSeries(): void {
    this.#send((selected) => ({ type: 'extend', ...selected, mode: 'series' }));
  }

  /** In one cell it proposes a sum, for Enter to accept. For a range it enters the totals. */
  autoSum(): void {
    const { cells, cursor, editor, session } = this.#model;
    editor.propose(async () => {
      const [sheet, area] = [cursor.sheet.id, cursor.area];
      const { target, summed } = await session.request('sheet.autoSum', { sheet, area });
      const text = `=SUM(${summed.map((area) => formatAddress({ area })).join()})`;
      if (cellCount(area) === 1) return text;
      cursor.select(selectArea(hull(area, target), cursor.selection.active));
      cells.edit({ type: 'enter', sheet, area: target, text, impliesFormat: true }).catch(session.notices.report);
      return undefined;
    });
  }

  /** Fills down as far as the data in the column beside the selection goes. */
  fillAlongNeighbour(): void {
    const { cells, cursor, queue, session } = this.#model;
    queue.run(async () => {
      const { area, sheet } = cursor;
      const row = area.bottom;
      const filled = (column: number) =>
        column >= 0 && cells.screen.at(row, column) && cells.screen.at(row + 1, column);
      const column = [area.left - 1, area.right + 1].find(filled);
      if (column === undefined) return;
      const end = await session.request('sheet.edge', { sheet: sheet.id, row, column, direction: 'down' });
      cursor.select(selectArea({ ...area, bottom: end.row }, cursor.selection.active));
      await cells.edit({ type: 'extend', sheet: sheet.id, area: cursor.area, from: area, mode: 'auto' });
    });
  }

  /** Shows what was changed. */
  travelHistory(type: 'undo' | 'redo'): void {
    const { cells, cursor, queue, session } = this.#model;
    queue.run(async () => {
      // With edits still on their way, only the engine knows whether there is anything to take back.
      const possible = type === 'undo' ? session.workbook?.canUndo : session.workbook?.canRedo;
      if (!possible && session.unconfirmed === 0) return;
      const { changed } = await cells.edit({ type });
      if (!changed || !cursor.sheets.some(({ id }) => id === changed.sheet)) return;
      cursor.showSheet(changed.sheet);
      const selection = selectArea(changed.area);
      cursor.select(selection);
      if (!cursor.layout.shown(changed.area)) cursor.reveal(selection.active);
    });
  }

  addSheet(): void {
    const { cells, cursor, queue } = this.#model;
    queue.run(async () => {
      const before = new Set(cursor.sheets.map(({ id }) => id));
      const { state } = await cells.edit({ type: 'addSheet' });
      cursor.showSheet((state.sheets.find(({ id }) => !before.has(id)) ?? cursor.sheet).id);
    });
  }

  renameSheet(sheet: string, name: string): void {
    this.#send(() => ({ type: 'renameSheet', sheet, name }));
  }

  moveSheet(by: 1 | -1): void {
    const { cells, cursor, queue } = this.#model;
    queue.run(async () => {
      const { sheet, sheets } = cursor;
      const place = sheets.indexOf(sheet) + by;
      if (!sheets[place]) return;
      // Until one is chosen, the sheet that shows is whichever comes first.
      cursor.showSheet(sheet.id);
      await cells.edit({ type: 'moveSheet', sheet: sheet.id, before: sheets[by < 0 ? place : place + 1]?.id ?? null });
    });
  }

  deleteSheet(): void {
    const { cells, cursor, queue } = this.#model;
    queue.run(async () => {
      const index = cursor.tabs.indexOf(cursor.sheet);
      const neighbour = cursor.tabs[index + 1] ?? cursor.tabs[index - 1] ?? cursor.sheet;
      await cells.edit({ type: 'deleteSheet', sheet: cursor.sheet.id });
      cursor.showSheet(neighbour.id);
    });
  }

  /** The engine keeps edits in order, so what is typed next need not wait for this one. */
  #send(command: (selected: SheetArea) => Command): void {
    const { cells, cursor, queue, session } = this.#model;
    queue.run(() => {
      cells.edit(command({ sheet: cursor.sheet.id, area: cursor.area })).catch(session.notices.report);
    });
  }
}
