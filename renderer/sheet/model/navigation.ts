import { WHOLE_SHEET, type Position } from '../../../electron/api/grid.ts';
import { Refusal } from '../../../electron/api/refusal.ts';
import type { SheetArea } from '../../../electron/api/workbook.ts';
import { parseAddress } from './references.ts';
import { extendTo, isVertical, selectArea, selectCell, signOf, type Direction, type Selection } from './selection.ts';
import type { SheetModel } from './sheet-model.svelte.ts';

/** How far an arrow leads: one cell, one screen or to the edge of the data. */
export type Stride = 'cell' | 'page' | 'edge';
export type Landmark = 'rowStart' | 'sheetStart' | 'sheetEnd';

/** The ways to move the cursor. Each takes its turn in the input queue. */
export class Navigation {
  readonly #model: SheetModel;

  constructor(model: SheetModel) {
    this.#model = model;
  }

  move(direction: Direction, stride: Stride, extend: boolean): void {
    const { cursor, queue } = this.#model;
    queue.run(() => this.#travel(cursor.selection, direction, stride, extend, (to) => cursor.select(to)));
  }

  /** Moves the reference that is being written into a formula, as `move` does the selection. */
  point(direction: Direction, stride: Stride, extend: boolean): void {
    const { cursor, editor, queue } = this.#model;
    const { entry } = editor;
    queue.run(() => {
      const from = entry?.pointing?.selection ?? selectCell(cursor.selection.active);
      return this.#travel(from, direction, stride, extend, (to) => {
        if (editor.entry === entry && editor.canPoint) editor.point(to);
      });
    });
  }

  jump(target: Landmark, extend: boolean): void {
    const { cursor, queue } = this.#model;
    queue.run(() => {
      const { selection, sheet } = cursor;
      const { rows, columns } = cursor.layout;
      // The first lines that scroll, as in Excel.
      const [top, left] = [rows.lines.step(rows.frozen - 1, 1), columns.lines.step(columns.frozen - 1, 1)];
      const cell = {
        rowStart: { row: (extend ? selection.head : selection.active).row, column: left },
        sheetStart: { row: top, column: left },
        sheetEnd: { row: Math.max(0, sheet.rows - 1), column: Math.max(0, sheet.columns - 1) },
      }[target];
      cursor.select(extend ? extendTo(selection, cell) : selectCell(cell));
      cursor.reveal(cell);
    });
  }

  reshape(change: (selection: Selection) => Selection): void {
    const { cursor, queue } = this.#model;
    queue.run(() => cursor.select(change(cursor.selection)));
  }

  selectAll(): void {
    this.reshape(({ active }) => selectArea(WHOLE_SHEET, active));
  }

  /** Goes to what was typed into the name box. */
  goToAddress(text: string): void {
    const { cursor, queue } = this.#model;
    queue.run(() => {
      const address = parseAddress(text.trim());
      if (!address) throw new Refusal(`"${text}" is not a cell or a range, such as B2, B2:D9 or Sheet2!A1.`);
      const sheet = address.sheetName === undefined ? cursor.sheet : cursor.sheetNamed(address.sheetName);
      if (!sheet) throw new Refusal(`There is no sheet named "${address.sheetName ?? ''}".`);
      cursor.showSheet(sheet.id);
      cursor.goTo(selectArea(address.area));
    });
  }

  goTo({ sheet, area }: SheetArea): void {
    const { cursor, editor, queue } = this.#model;
    editor.commit();
    queue.run(() => {
      cursor.showSheet(sheet);
      cursor.goTo(selectArea(area));
    });
  }

  /** A formula that awaits a reference stays open, so that it can point at the other sheet. */
  showSheet(sheet: string): void {
    const { cursor, editor, queue } = this.#model;
    if (editor.entry && editor.canPoint) editor.entry.home ??= cursor.sheet.id;
    else editor.commit();
    queue.run(() => cursor.showSheet(sheet));
  }

  turnSheet(by: 1 | -1): void {
    const { cursor, queue } = this.#model;
    queue.run(() => cursor.showSheet((cursor.tabs[cursor.tabs.indexOf(cursor.sheet) + by] ?? cursor.sheet).id));
  }

  #travel(
    selection: Selection,
    direction: Direction,
    stride: Stride,
    extend: boolean,
    arrive: (selection: Selection) => void,
  ): Promise<void> | undefined {
    const { cursor, session } = this.#model;
    const vertical = isVertical(direction);
    const { active, head } = selection;
    // An extension moves the head along one axis, reading the data in line with the active cell.
    const from = !extend ? active : vertical ? { ...active, row: head.row } : { ...active, column: head.column };
    const land = (to: Position) => {
      const along = vertical ? { row: to.row } : { column: to.column };
      arrive(extend ? extendTo(selection, { ...head, ...along }) : selectCell(to));
      cursor.reveal(extend ? along : to);
    };

    if (stride === 'edge')
      return session.request('sheet.edge', { sheet: cursor.sheet.id, ...from, direction }).then(land);
    if (stride === 'cell') {
      land(cursor.geometry.step(cursor.lines, from, direction));
    } else {
      const { lines, scrolling } = cursor.layout[vertical ? 'rows' : 'columns'];
      const line = vertical ? from.row : from.column;
      const to = lines.step(line, signOf(direction) * Math.max(1, scrolling.shown.length - 1));
      const distance = lines.start(to) - lines.start(line);
      cursor.scrollBy(vertical ? 0 : distance, vertical ? distance : 0);
      land(vertical ? { ...from, row: to } : { ...from, column: to });
    }
    return undefined;
  }
}
