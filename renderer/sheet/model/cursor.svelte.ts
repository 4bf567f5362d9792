import { MAX_COLUMNS, MAX_ROWS, cellCount, type Area, type Position } from '../../../electron/api/grid.ts';
import type { SheetState } from '../../../electron/api/workbook.ts';
import type { Place, ViewState } from '../../session/preferences.ts';
import { Columns, Layout, ROW_HEIGHT, clamp, type Point, type Size } from './layout.ts';
import { ORIGIN, areaOf, selectCell, step, stepWithin, type Direction, type Selection } from './selection.ts';

const START: Place = { selection: selectCell(ORIGIN), scroll: { x: 0, y: 0 } };
const ZOOMS = [0.5, 0.6, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4];
const NO_SHEET: SheetState = { id: '', name: '', rows: 0, columns: 0, columnWidths: [] };

/** Where the user is: the sheet, the selection on it and how far it is scrolled. */
export class Cursor {
  view = $state.raw<ViewState>({ sheet: '', places: {} });
  size = $state.raw<Size>({ width: 0, height: 0 });
  /** Widths that are being dragged, and not yet in the workbook. */
  resizing = $state.raw<SheetState['columnWidths'][number] | null>(null);

  readonly #sheets: () => readonly SheetState[];
  /** Where a run of Tabs began, for Enter to return to. */
  #returnColumn: number | undefined;

  readonly sheet: SheetState = $derived.by(() => {
    const sheets = this.#sheets();
    return sheets.find(({ id }) => id === this.view.sheet) ?? sheets[0] ?? NO_SHEET;
  });
  readonly #place = $derived(this.view.places[this.sheet.id] ?? START);
  readonly selection: Selection = $derived(this.#place.selection);
  readonly area: Area = $derived(areaOf(this.selection));
  readonly #columns = $derived(new Columns([...this.sheet.columnWidths, ...(this.resizing ? [this.resizing] : [])]));
  /** The layout knows nothing of it: the grid is magnified as a whole, and has less room. */
  readonly zoom: number = $derived(this.#place.zoom ?? 1);
  readonly #scroll = $derived(this.#place.scroll);
  readonly layout: Layout = $derived(new Layout(this.#columns, this.#scroll, this.size, this.sheet.rows));

  constructor(sheets: () => readonly SheetState[]) {
    this.#sheets = sheets;
  }

  get sheets(): readonly SheetState[] {
    return this.#sheets();
  }

  sheetNamed(name: string): SheetState | undefined {
    return this.sheets.find((sheet) => sheet.name.toLowerCase() === name.toLowerCase());
  }

  showSheet(sheet: string): void {
    this.view = { ...this.view, sheet };
    this.#returnColumn = undefined;
  }

  select(selection: Selection): void {
    this.#update({ selection });
    this.#returnColumn = undefined;
  }

  /** Selects, and brings the active cell into view. */
  goTo(selection: Selection): void {
    this.select(selection);
    this.reveal(selection.active);
  }

  /** Enter and Tab. */
  advance(direction: Direction): void {
    const { selection, area } = this;
    if (cellCount(area) > 1) {
      this.goTo({ ...selection, active: stepWithin(area, selection.active, direction) });
      return;
    }
    const { row, column } = selection.active;
    const home = this.#returnColumn ?? column;
    this.goTo(selectCell(step({ row, column: direction === 'down' ? home : column }, direction)));
    if (direction === 'right') this.#returnColumn = home;
  }

  scrollTo({ x = this.#scroll.x, y = this.#scroll.y }: Partial<Point>): void {
    const { body, columns } = this.layout;
    const scroll = {
      x: Math.round(clamp(x, 0, columns.start(MAX_COLUMNS) - body.width)),
      y: Math.round(clamp(y, 0, MAX_ROWS * ROW_HEIGHT - body.height)),
    };
    if (scroll.x !== this.#scroll.x || scroll.y !== this.#scroll.y) this.#update({ scroll });
  }

  scrollBy(x: number, y: number): void {
    this.scrollTo({ x: this.#scroll.x + x, y: this.#scroll.y + y });
  }

  zoomTo(zoom: number): void {
    this.#update({ zoom });
  }

  stepZoom(by: number): void {
    this.zoomTo(ZOOMS[clamp(ZOOMS.indexOf(this.zoom) + by, 0, ZOOMS.length - 1)]!);
  }

  /** Scrolls as little as shows the row, the column or both. */
  reveal({ row, column }: Partial<Position>): void {
    const nearest = (scroll: number, start: number, length: number, room: number) =>
      Math.min(start, Math.max(scroll, start + length - room));
    // The row goes first, since its number decides how much room the header leaves for columns.
    if (row !== undefined) {
      this.scrollTo({ y: nearest(this.#scroll.y, row * ROW_HEIGHT, ROW_HEIGHT, this.layout.body.height) });
    }
    if (column !== undefined) {
      const { columns, body } = this.layout;
      this.scrollTo({ x: nearest(this.#scroll.x, columns.start(column), columns.width(column), body.width) });
    }
  }

  #update(change: Partial<Place>): void {
    const sheet = this.sheet.id;
    this.view = { sheet, places: { ...this.view.places, [sheet]: { ...this.#place, ...change } } };
  }
}
