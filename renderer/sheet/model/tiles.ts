import { PLAIN, styleKey, type Style } from '../../../electron/api/formatting.ts';
import { MAX_COLUMNS, height, hull, intersection, overlaps, type Area } from '../../../electron/api/grid.ts';
import type { View, ViewCell, ViewRequest } from '../../../electron/api/workbook.ts';
import { allOf, nameOf, placesOf, requestFor, type Plane, type Screen } from './plane.ts';

/** A tile is small enough that an edit never waits long behind one being read ahead. */
const TILE_ROWS = 32;
const TILE_COLUMNS = 16;
const SCREENS_AHEAD = 3;
const MAX_TILES = 256;

interface Tile {
  readonly plane: string;
  readonly area: Area;
  readonly cells: (ViewCell | undefined)[];
  readonly styles: Style[];
  /** The revision at which all of it was read. */
  revision: number;
}

const keyOf = (plane: Plane, row: number, column: number) =>
  `${Math.floor(row / TILE_ROWS)} ${Math.floor(column / TILE_COLUMNS)} ${nameOf(plane)}`;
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

function isSameCell(a: ViewCell | undefined, b: ViewCell | undefined): boolean {
  if (!a || !b) return a === b;
  const fields = Object.keys(a) as (keyof ViewCell)[];
  return fields.length === Object.keys(b).length && fields.every((field) => a[field] === b[field]);
}

/** The cells on and around the screen: all that the page ever holds of the workbook. */
export class TileCache {
  readonly #read: (request: ViewRequest) => Promise<View>;
  readonly #onChange: () => void;
  /** Least recently shown first. */
  readonly #tiles = new Map<string, Tile>();
  /** Equal formats are one object, so that what is worked out from one can be kept. */
  readonly #styles = new Map([[styleKey(PLAIN), PLAIN]]);
  #screen: (Screen & { readonly revision: number }) | undefined;
  /** At most one request is out, so a dragged scrollbar asks only for where it is now. */
  #reading: object | undefined;

  /** `onChange` runs when what the screen should show has changed. */
  constructor(read: (request: ViewRequest) => Promise<View>, onChange: () => void) {
    this.#read = read;
    this.#onChange = onChange;
  }

  cell(plane: Plane, row: number, column: number): ViewCell | undefined {
    const [tile, slot] = this.#find(plane, row, column);
    return tile?.cells[slot];
  }

  style(plane: Plane, row: number, column: number): Style {
    const [tile, slot] = this.#find(plane, row, column);
    return tile?.styles[slot] ?? PLAIN;
  }

  /** Whether there is something to draw for all of the screen, even if newer values are on their way. */
  covers(screen: Screen): boolean {
    return placesOf(screen).every((area) => this.#lacking(screen, area, 0).length === 0);
  }

  /** Fetches what the screen lacks, and then what surrounds it. */
  show(screen: Screen, revision: number): void {
    this.#screen = { ...screen, revision };
    const [plane, places] = [nameOf(screen), placesOf(screen)];
    for (const [key, tile] of [...this.#tiles]) {
      // An outdated tile on the screen stays until it is replaced, which spares the user a blank frame.
      const shows = tile.plane === plane && places.some((area) => overlaps(tile.area, area));
      if (shows || tile.revision < revision || this.#tiles.size > MAX_TILES) this.#tiles.delete(key);
      if (shows) this.#tiles.set(key, tile);
    }
    void this.#fetch();
  }

  /** Takes a view of any lines, such as the one that comes back with an edit, into the tiles that there are. */
  absorb(plane: Plane, { lines, cells, formats }: View): void {
    if (!lines) return;
    const styles = formats?.styles.map((style) => this.#shared(style));
    const byPosition = new Map(cells.map((cell) => [cell.row * MAX_COLUMNS + cell.column, cell]));
    const onScreen = this.#screen && nameOf(this.#screen) === nameOf(plane) ? placesOf(this.#screen) : [];
    let isSeen = false;
    for (const [across, column] of lines.columns.entries()) {
      for (const [down, row] of lines.rows.entries()) {
        const [tile, slot] = this.#find(plane, row, column);
        const cell = byPosition.get(row * MAX_COLUMNS + column);
        const style = styles?.[formats!.indexes[across * lines.rows.length + down]!] ?? PLAIN;
        // Tiles are read again after every edit, mostly to find what is already drawn.
        if (!tile || (isSameCell(tile.cells[slot], cell) && tile.styles[slot] === style)) continue;
        [tile.cells[slot], tile.styles[slot]] = [cell, style];
        // In any column, since text that starts beside the screen may run into it.
        const place = plane.hidden.rows.countOutsideBefore(row);
        isSeen ||= onScreen.some(({ top, bottom }) => top <= place && place <= bottom);
      }
    }
    if (isSeen) this.#onChange();
  }

  reset(): void {
    this.#tiles.clear();
    this.#screen = this.#reading = undefined;
  }

  #shared(style: Style): Style {
    const key = styleKey(style);
    if (!this.#styles.has(key)) this.#styles.set(key, style);
    return this.#styles.get(key)!;
  }

  #find(plane: Plane, row: number, column: number): [Tile | undefined, slot: number] {
    const { rows, columns } = plane.hidden;
    if (rows.has(row) || columns.has(column)) return [undefined, 0];
    const [down, across] = [rows.countOutsideBefore(row), columns.countOutsideBefore(column)];
    return [this.#tiles.get(keyOf(plane, down, across)), slotOf(down, across)];
  }

  #lacking(plane: Plane, places: Area, revision: number): Area[] {
    return tilesOver(places).filter(
      ({ top, left }) => (this.#tiles.get(keyOf(plane, top, left))?.revision ?? -1) < revision,
    );
  }

  async #fetch(): Promise<void> {
    const screen = this.#screen;
    const places = screen && !this.#reading && this.#mostWanted(screen, screen.revision);
    if (!places) return;
    const ticket = (this.#reading = {});
    const view = await this.#read(requestFor(screen, places)).catch(() => undefined);
    if (this.#reading !== ticket) return;
    this.#reading = undefined;
    if (view) this.#keep(screen, places, { ...view, revision: Math.max(view.revision, screen.revision) });
    // A failure is for whoever caused it to report. Asking the same again would only fail again.
    if (view || this.#screen !== screen) void this.#fetch();
  }

  #keep(plane: Plane, places: Area, view: View): void {
    const wasCovered = this.covers(this.#screen!);
    for (const area of tilesOver(places)) {
      const key = keyOf(plane, area.top, area.left);
      const { cells = [], styles = Array<Style>(TILE_ROWS * TILE_COLUMNS).fill(PLAIN) } = this.#tiles.get(key) ?? {};
      this.#tiles.set(key, { plane: nameOf(plane), area, cells, styles, revision: view.revision });
    }
    this.absorb(plane, view);
    if (!wasCovered && this.covers(this.#screen!)) this.#onChange();
  }

  #mostWanted(screen: Screen, revision: number): Area | undefined {
    const panes = placesOf(screen);
    const onScreen = panes.map((area) => this.#lacking(screen, area, revision)).findLast((tiles) => tiles.length > 0);
    if (onScreen) return onScreen.reduce(hull);

    const nearby = panes.flatMap((area) => {
      const rows = SCREENS_AHEAD * height(area);
      const { top, left, bottom, right } = area;
      const near = { top: top - rows, left: left - TILE_COLUMNS, bottom: bottom + rows, right: right + TILE_COLUMNS };
      return this.#lacking(screen, intersection(near, allOf(screen)) ?? area, revision).map((tile) => ({
        tile,
        distance:
          Math.max(0, tile.top - bottom, top - tile.bottom) / TILE_ROWS +
          Math.max(0, tile.left - right, left - tile.right) / (TILE_COLUMNS / 4),
      }));
    });
    return nearby.sort((a, b) => a.distance - b.distance)[0]?.tile;
  }
}
