import { USUAL_VIEW, type SheetView, type SizeRun } from '../../../electron/api/formatting.ts';
import { MAX_COLUMNS, MAX_ROWS, sameArea, type Area, type Axis, type Position } from '../../../electron/api/grid.ts';
import type { SheetState } from '../../../electron/api/workbook.ts';
import type { Place, ViewState } from '../../session/preferences.ts';
import type { Geometries } from './geometries.svelte.ts';
import type { Geometry } from './geometry.ts';
import { DEFAULT_COLUMN_WIDTH, Layout, ROW_HEIGHT, clamp, type Point, type Size } from './layout.ts';
import { Lines, resized } from './lines.ts';
import { ORIGIN, areaOf, samePosition, selectCell, type Direction, type Selection } from './selection.ts';

const START: Place = { selection: selectCell(ORIGIN), scroll: { x: 0, y: 0 } };
const NO_SHEET: SheetState = { id: '', name: '', rows: 0, columns: 0, columnWidths: [] };

/** Where the user is: the sheet, the selection on it and how far it is scrolled. */
export class Cursor {
  view = $state.raw<ViewState>({ sheet: '', places: {} });
  size = $state.raw<Size>({ width: 0, height: 0 });
  /** Sizes that are being dragged, and not yet in the workbook. */
  resizing = $state.raw<(SizeRun & { readonly axis: Axis }) | null>(null);

  readonly #sheets: () => readonly SheetState[];
  readonly #geometries: Geometries;
  /** Where a run of Tabs began, for Enter to return to. */
  #returnColumn: number | undefined;

  readonly sheet: SheetState = $derived.by(() => {
    const sheets = this.#sheets();
    return (
      sheets.find(({ id }) => id === this.view.sheet) ??
      sheets.find(({ view }) => !view?.hidden) ??
      sheets[0] ??
      NO_SHEET
    );
  });
  readonly #place = $derived(this.view.places[this.sheet.id] ?? START);
  readonly geometry: Geometry = $derived.by(() => this.#geometries.of(this.sheet));
  readonly sheetView: SheetView = $derived(this.sheet.view ?? USUAL_VIEW);
  readonly #chosen = $derived(this.#place.selection);
  /** Typing goes to the first cell of a merged area. */
  readonly selection: Selection = $derived.by(() => {
    const active = this.geometry.holder(this.#chosen.active);
    return samePosition(active, this.#chosen.active) ? this.#chosen : { ...this.#chosen, active };
  });
  readonly area: Area = $derived(this.geometry.widened(areaOf(this.selection)));
  readonly #rows = $derived(this.#linesAlong('rows', MAX_ROWS, ROW_HEIGHT, this.geometry.layout.rowHeights));
  readonly #columns = $derived.by(() => {
    const widths = this.sheet.columnWidths.map(({ left, right, pixels }) => ({ first: left, last: right, pixels }));
    return this.#linesAlong('columns', MAX_COLUMNS, DEFAULT_COLUMN_WIDTH, widths);
  });
  readonly lines: Readonly<Record<Axis, Lines>> = $derived({ rows: this.#rows, columns: this.#columns });
  /**
   * The layout knows nothing of it: the grid is magnified as a whole, and has less room. What was chosen in this window
   * goes before the workbook's, so that nobody is zoomed by someone else.
   */
  readonly zoom: number = $derived(this.#place.zoom ?? this.sheetView.zoom);
  readonly #scroll = $derived(this.#place.scroll);
  readonly layout: Layout = $derived(
    new Layout(this.lines, this.#scroll, this.size, this.sheet.rows, this.sheetView.frozen),
  );

  constructor(sheets: () => readonly SheetState[], geometries: Geometries) {
    this.#sheets = sheets;
    this.#geometries = geometries;
  }

  /** A hidden sheet has a tab only while a search or a reference has led to it. */
  get tabs(): readonly SheetState[] {
    return this.sheets.filter((sheet) => !sheet.view?.hidden || sheet === this.sheet);
  }

  get isFrozen(): boolean {
    return this.sheetView.frozen.rows + this.sheetView.frozen.columns > 0;
  }

  /** Whether lines and merged areas are where the workbook has them. */
  get isLaidOut(): boolean {
    return this.#geometries.isCurrent(this.sheet);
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
    const { selection, area, geometry, lines } = this;
    if (!sameArea(area, geometry.around(selection.active))) {
      this.goTo({ ...selection, active: geometry.stepWithin(lines, area, selection.active, direction) });
      return;
    }
    const { row, column } = this.#chosen.active;
    const home = this.#returnColumn ?? column;
    this.goTo(selectCell(geometry.step(lines, { row, column: direction === 'down' ? home : column }, direction)));
    if (direction === 'right') this.#returnColumn = home;
  }

  scrollTo({ x = this.layout.scroll.x, y = this.layout.scroll.y }: Partial<Point>): void {
    const { rows, columns } = this.layout;
    const scroll = {
      x: Math.round(clamp(x, 0, columns.farthestScroll)),
      y: Math.round(clamp(y, 0, rows.farthestScroll)),
    };
    if (scroll.x !== this.#scroll.x || scroll.y !== this.#scroll.y) this.#update({ scroll });
  }

  scrollBy(x: number, y: number): void {
    this.scrollTo({ x: this.layout.scroll.x + x, y: this.layout.scroll.y + y });
  }

  zoomTo(zoom: number): void {
    this.#update({ zoom });
  }

  /** Scrolls as little as shows the row, the column or both. */
  reveal({ row, column }: Partial<Position>): void {
    // The row goes first, since its number decides how much room the header leaves for columns.
    if (row !== undefined) this.scrollTo({ y: this.layout.rows.scrollToShow(row) });
    if (column !== undefined) this.scrollTo({ x: this.layout.columns.scrollToShow(column) });
  }

  #linesAlong(axis: Axis, count: number, usualPixels: number, runs: readonly SizeRun[]): Lines {
    const sizes = this.resizing?.axis === axis ? resized(runs, this.resizing) : runs;
    return new Lines(count, usualPixels, sizes, this.geometry.hidden[axis]);
  }

  #update(change: Partial<Place>): void {
    const sheet = this.sheet.id;
    this.view = { sheet, places: { ...this.view.places, [sheet]: { ...this.#place, ...change } } };
  }
}
