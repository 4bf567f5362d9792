import type { FormatEdit } from '../../../electron/api/format-edits.ts';
import { PLAIN, type FormatAspect, type Style } from '../../../electron/api/formatting.ts';
import { type Area, type Axis, type Position } from '../../../electron/api/grid.ts';
import { Refusal } from '../../../electron/api/refusal.ts';
import { selectCell } from './selection.ts';
import type { SheetModel } from './sheet-model.svelte.ts';

/** A turn of the wheel is many steps of zoom, and one edit. */
const SAVE_ZOOM_AFTER_MS = 600;
const ZOOMS = [0.5, 0.6, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4];

export type Picker = 'font' | 'fontSize' | 'textColor' | 'fillColor' | 'borders' | 'alignment' | 'unhideSheet';
export type Question = 'numberFormat' | Axis;

/** The edits of how the selection and its sheet look. Each takes its turn in the input queue. */
export class Formatting {
  /** The one that is open. */
  picker = $state<Picker>();
  question = $state<Question>();

  readonly #model: SheetModel;
  #zoomTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(model: SheetModel) {
    this.#model = model;
  }

  /** Of the active cell. */
  get style(): Style {
    return this.#model.cells.lastDetail?.style ?? PLAIN;
  }

  get isMerged(): boolean {
    const { geometry, area } = this.#model.cursor;
    return geometry.mergesIn(area).length > 0;
  }

  set(aspect: FormatAspect, value: string | null): void {
    this.apply({ kind: 'set', aspect, value });
  }

  toggle(aspect: FormatAspect, value = '1'): void {
    this.#send((active) => ({ kind: 'toggle', aspect, value, active }));
  }

  step(aspect: 'size' | 'indent', by: 1 | -1): void {
    this.#send((active) => ({ kind: 'step', aspect, by, active }));
  }

  apply(edit: FormatEdit): void {
    this.#send(() => edit);
  }

  fit(axis: Axis, area?: Area): void {
    this.#send(() => ({ kind: 'fit', axis, near: this.#model.cursor.layout.rows.scrolling.shown[0] ?? 0 }), area);
  }

  /** At once, since it ends a drag. */
  async resize(axis: Axis, area: Area, pixels: number): Promise<void> {
    await this.#edit({ kind: 'size', axis, pixels }, area).catch(this.#model.session.notices.report);
  }

  /** The cursor moves on to a line that shows. */
  hide(axis: Axis): void {
    const { cursor, queue } = this.#model;
    queue.run(async () => {
      const { active } = cursor.selection;
      await this.#edit({ kind: 'hide', axis, hidden: true });
      const field = axis === 'rows' ? 'row' : 'column';
      cursor.goTo(selectCell({ ...active, [field]: cursor.lines[axis].step(active[field], 1) }));
    });
  }

  /** With no counts it freezes what is above and left of the active cell, or thaws what is frozen. */
  freeze(counts?: Record<Axis, number>): void {
    const { cursor } = this.#model;
    this.#send(({ row, column }) => {
      const atCursor = { rows: row + column === 0 ? 1 : row, columns: column };
      const frozen = counts ?? (cursor.isFrozen ? { rows: 0, columns: 0 } : atCursor);
      const { rows, columns } = cursor.layout;
      if (frozen.rows + frozen.columns > 0 && !(rows.canFreeze(frozen.rows) && columns.canFreeze(frozen.columns)))
        throw new Refusal('The lines before this cell would fill the window. Freeze at a cell nearer to A1.');
      return { kind: 'view', frozen };
    });
  }

  hideSheet(): void {
    const { cursor, queue } = this.#model;
    queue.run(async () => {
      const index = cursor.tabs.indexOf(cursor.sheet);
      const neighbour = cursor.tabs[index + 1] ?? cursor.tabs[index - 1] ?? cursor.sheet;
      await this.#edit({ kind: 'view', hidden: true });
      cursor.showSheet(neighbour.id);
    });
  }

  unhideSheet(sheet: string): void {
    this.#model.navigation.showSheet(sheet);
    this.apply({ kind: 'view', hidden: false });
  }

  /** Takes effect at once. The workbook learns of it when it has come to rest. */
  zoomTo(zoom: number): void {
    const { cursor, session } = this.#model;
    const [workbook, sheet, area] = [session.workbook?.id, cursor.sheet.id, cursor.area];
    cursor.zoomTo(zoom);
    clearTimeout(this.#zoomTimer);
    this.#zoomTimer = setTimeout(() => {
      if (session.workbook?.id !== workbook) return;
      // Where the workbook cannot be edited, the zoom is still this window's.
      session
        .edit({ command: { type: 'format', sheet, area, edit: { kind: 'zoom', zoom } } }, () => {})
        .catch(() => {});
    }, SAVE_ZOOM_AFTER_MS);
  }

  stepZoom(by: number): void {
    const { zoom } = this.#model.cursor;
    this.zoomTo((by > 0 ? ZOOMS.find((each) => each > zoom) : ZOOMS.findLast((each) => each < zoom)) ?? zoom);
  }

  /** What follows in the queue waits, since it may depend on where the lines then lie. */
  #send(edit: (active: Position) => FormatEdit, area?: Area): void {
    const { cursor, queue } = this.#model;
    queue.run(() => this.#edit(edit(cursor.selection.active), area));
  }

  async #edit(edit: FormatEdit, area = this.#model.cursor.area): Promise<void> {
    const { cells, cursor } = this.#model;
    await cells.edit({ type: 'format', sheet: cursor.sheet.id, area, edit });
    await this.#model.geometries.refresh();
  }
}
