import type { Result } from '../../../electron/api/contract.ts';
import type { Style } from '../../../electron/api/formatting.ts';
import { contains, type Area, type Position } from '../../../electron/api/grid.ts';
import type { Basis } from '../../../electron/api/tickets.ts';
import type { CellDetail, Command, View, ViewCell } from '../../../electron/api/workbook.ts';
import type { Session } from '../../session/session.svelte.ts';
import type { Cursor } from './cursor.svelte.ts';
import type { Screen } from './plane.ts';
import { areaAt } from './selection.ts';
import { TileCache } from './tiles.ts';

/** Text that has been entered and not yet confirmed. It is drawn in its cell meanwhile. */
export interface PendingEntry extends Position {
  readonly sheet: string;
  readonly text: string;
  /** What the sheet showed when the typing began. */
  readonly basis?: Basis;
}

/** What the cells under the cursor hold, kept current, and the way to change them. */
export class Cells {
  /** Runs before every edit. */
  onEdit: (command: Command) => void = () => {};

  readonly #session: Session;
  readonly #cursor: Cursor;
  readonly #tiles: TileCache;
  #sent = $state.raw<readonly PendingEntry[]>([]);
  #openings = $state(0);
  #arrivals = $state(0);
  #detail = $state.raw<{ readonly key: string; readonly detail: CellDetail | undefined }>();
  #readingDetail = $state(false);

  constructor(session: Session, cursor: Cursor) {
    this.#session = session;
    this.#cursor = cursor;
    this.#tiles = new TileCache(
      (request) => session.request('sheet.view', request),
      () => this.#arrivals++,
    );
  }

  get #screen(): Screen {
    const { sheet, geometry, layout } = this.#cursor;
    return { sheet: sheet.id, hidden: geometry.hidden, areas: layout.panes.map(({ visible }) => visible) };
  }

  get #detailKey(): string {
    const { sheet, selection } = this.#cursor;
    const { row, column } = selection.active;
    return [this.#openings, this.#session.workbook?.revision, sheet.id, row, column].join();
  }

  /** The values on the screen. It is a new object whenever they change. */
  readonly screen = $derived.by(() => {
    const screen = this.#screen;
    return {
      arrivals: this.#arrivals,
      complete: this.#cursor.isLaidOut && this.#tiles.covers(screen),
      at: (row: number, column: number): ViewCell | undefined => this.#tiles.cell(screen, row, column),
      styleAt: (row: number, column: number): Style => this.#tiles.style(screen, row, column),
    };
  });

  get pending(): readonly PendingEntry[] {
    const waiting = this.#session.waitingHere.flatMap(({ command }) =>
      command.type === 'enter' ? { ...command, row: command.area.top, column: command.area.left } : [],
    );
    return [...waiting, ...this.#sent];
  }

  /** Of the active cell, or for a moment of the one before it. */
  get lastDetail(): CellDetail | undefined {
    return this.#detail?.detail;
  }

  /** The array result around the active cell. */
  readonly spill: Area | undefined = $derived.by(() => {
    const spill = this.lastDetail?.spill;
    return spill && contains(spill, areaAt(this.#cursor.selection.active)) ? spill : undefined;
  });

  /** Of the active cell, if it is known to be current. */
  get detail(): CellDetail | undefined {
    return this.#detail?.key === this.#detailKey && this.#session.unconfirmed === 0 ? this.#detail.detail : undefined;
  }

  /** Follows the cursor and the workbook for as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      const { workbook } = this.#session;
      if (workbook && this.#openings > 0) this.#tiles.show(this.#screen, workbook.revision);
    });
    $effect(() => {
      const key = this.#detailKey;
      if (this.#openings > 0 && !this.#readingDetail && this.#detail?.key !== key) void this.#refreshDetail(key);
    });
  }

  reset(): void {
    this.#tiles.reset();
    this.#openings++;
    this.#arrivals++;
  }

  readDetail(): Promise<CellDetail> {
    const { sheet, selection } = this.#cursor;
    return this.#session.request('sheet.cell', { sheet: sheet.id, ...selection.active });
  }

  /** The new screen of values comes back with the confirmation, so an edit costs one round trip. */
  async edit(command: Command, entry?: PendingEntry): Promise<Result<'workbook.edit'>> {
    this.onEdit(command);
    if (entry) this.#sent = [...this.#sent, entry];
    const [screen, { visible, shownLines }] = [this.#screen, this.#cursor.layout];
    const settle = (view?: View) => {
      if (view) this.#tiles.absorb(screen, view);
      if (entry) this.#sent = this.#sent.filter((other) => other !== entry);
    };
    try {
      return await this.#session.edit(
        { command, view: { sheet: screen.sheet, area: visible, lines: shownLines } },
        settle,
        entry?.basis,
      );
    } catch (error) {
      settle();
      throw error;
    }
  }

  async #refreshDetail(key: string): Promise<void> {
    this.#readingDetail = true;
    this.#detail = { key, detail: await this.readDetail().catch(() => undefined) };
    this.#readingDetail = false;
  }
}
