import { WHOLE_SHEET, height, hull, intersection, overlaps, type Area } from '../../../electron/api/grid.ts';
import type { SheetArea, View, ViewCell } from '../../../electron/api/workbook.ts';

/** A tile is small enough that an edit never waits long behind one being read ahead. */
const TILE_ROWS = 32;
const TILE_COLUMNS = 16;
const SCREENS_AHEAD = 3;
const MAX_TILES = 256;

interface Tile extends SheetArea {
  readonly cells: (ViewCell | undefined)[];
  /** The revision at which all of it was read. */
  revision: number;
}

interface Screen extends SheetArea {
  readonly revision: number;
}

const keyOf = (sheet: string, row: number, column: number) =>
  `${Math.floor(row / TILE_ROWS)} ${Math.floor(column / TILE_COLUMNS)} ${sheet}`;
const slotOf = (row: number, column: number) => (row % TILE_ROWS) * TILE_COLUMNS + (column % TILE_COLUMNS);

function tilesOver({ top, left, bottom, right }: Area): Area[] {
  const tiles: Area[] = [];
  for (let row = top - (top % TILE_ROWS); row <= bottom; row += TILE_ROWS) {
    for (let column = left - (left % TILE_COLUMNS); column <= right; column += TILE_COLUMNS) {
      tiles.push({ top: row, left: column, bottom: row + TILE_ROWS - 1, right: column + TILE_COLUMNS - 1 });
    }
  }
  return tiles;
}

/** The cells on and around the screen: all that the page ever holds of the workbook. */
export class TileCache {
  readonly #read: (request: SheetArea) => Promise<View>;
  readonly #onChange: () => void;
  /** Least recently shown first. */
  readonly #tiles = new Map<string, Tile>();
  #screen: Screen | undefined;
  /** At most one request is out, so a dragged scrollbar asks only for where it is now. */
  #reading: object | undefined;

  /** `onChange` runs when what the screen should show has changed. */
  constructor(read: (request: SheetArea) => Promise<View>, onChange: () => void) {
    this.#read = read;
    this.#onChange = onChange;
  }

  cell(sheet: string, row: number, column: number): ViewCell | undefined {
    return this.#tiles.get(keyOf(sheet, row, column))?.cells[slotOf(row, column)];
  }

  /** Whether there is something to draw for all of the area, even if newer values are on their way. */
  covers({ sheet, area }: SheetArea): boolean {
    return tilesOver(area).every(({ top, left }) => this.#tiles.has(keyOf(sheet, top, left)));
  }

  /** Fetches what the screen lacks, and then what surrounds it. */
  show(screen: Screen): void {
    this.#screen = screen;
    for (const [key, tile] of [...this.#tiles]) {
      // An outdated tile on the screen stays until it is replaced, which spares the user a blank frame.
      const shows = tile.sheet === screen.sheet && overlaps(tile.area, screen.area);
      if (shows || tile.revision < screen.revision || this.#tiles.size > MAX_TILES) this.#tiles.delete(key);
      if (shows) this.#tiles.set(key, tile);
    }
    void this.#fetch();
  }

  /** Takes in a view of any shape, such as the one that comes back with an edit. */
  absorb({ sheet, area, revision, cells }: View): void {
    const shows = this.#screen?.sheet === sheet && overlaps(this.#screen.area, area);
    const before = shows ? this.#picture() : undefined;
    for (const bounds of tilesOver(area)) {
      const key = keyOf(sheet, bounds.top, bounds.left);
      const { top, left, bottom, right } = intersection(bounds, area)!;
      if (bottom - top + 1 === TILE_ROWS && right - left + 1 === TILE_COLUMNS) {
        this.#tiles.set(key, { sheet, area: bounds, revision, cells: new Array<undefined>(TILE_ROWS * TILE_COLUMNS) });
      } else {
        const tile = this.#tiles.get(key);
        for (let row = top; row <= bottom; row++)
          tile?.cells.fill(undefined, slotOf(row, left), slotOf(row, right) + 1);
      }
    }
    for (const cell of cells) {
      const tile = this.#tiles.get(keyOf(sheet, cell.row, cell.column));
      if (tile) tile.cells[slotOf(cell.row, cell.column)] = cell;
    }
    if (shows && this.#picture() !== before) this.#onChange();
  }

  reset(): void {
    this.#tiles.clear();
    this.#screen = this.#reading = undefined;
  }

  /** The screen as one string. Tiles are read again after every edit, mostly to find what is already drawn. */
  #picture(): string | undefined {
    if (!this.#screen || !this.covers(this.#screen)) return undefined;
    const { sheet, area } = this.#screen;
    const parts: unknown[] = [];
    for (let row = area.top; row <= area.bottom; row++) {
      // From the tile's edge, since text that starts left of the screen may run into it.
      for (let column = area.left - (area.left % TILE_COLUMNS); column <= area.right; column++) {
        const cell = this.cell(sheet, row, column);
        parts.push(cell?.text, cell?.kind, cell?.color, cell?.external, cell?.conflict);
      }
    }
    return parts.join('\0');
  }

  async #fetch(): Promise<void> {
    const screen = this.#screen;
    const area = screen && !this.#reading && this.#mostWanted(screen);
    if (!area) return;
    const ticket = (this.#reading = {});
    const view = await this.#read({ sheet: screen.sheet, area }).catch(() => undefined);
    if (this.#reading !== ticket) return;
    this.#reading = undefined;
    if (view) this.absorb({ ...view, revision: Math.max(view.revision, screen.revision) });
    // A failure is for whoever caused it to report. Asking the same again would only fail again.
    if (view || this.#screen !== screen) void this.#fetch();
  }

  #mostWanted({ sheet, area, revision }: Screen): Area | undefined {
    const lacking = (region: Area) =>
      tilesOver(region).filter(
        ({ top, left }) => (this.#tiles.get(keyOf(sheet, top, left))?.revision ?? -1) < revision,
      );

    const onScreen = lacking(area);
    if (onScreen.length > 0) return onScreen.reduce(hull);

    const rows = SCREENS_AHEAD * height(area);
    const { top, left, bottom, right } = area;
    const near = { top: top - rows, left: left - TILE_COLUMNS, bottom: bottom + rows, right: right + TILE_COLUMNS };
    const distance = (tile: Area) =>
      Math.max(0, tile.top - bottom, top - tile.bottom) / TILE_ROWS +
      Math.max(0, tile.left - right, left - tile.right) / (TILE_COLUMNS / 4);
    return lacking(intersection(near, WHOLE_SHEET)!).sort((a, b) => distance(a) - distance(b))[0];
  }
}
