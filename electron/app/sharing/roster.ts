/** Who is in the workbook, and what each has selected. */
import { isDeepStrictEqual } from 'node:util';
import { COLOURS, type Access, type Person } from '../../api/sharing.ts';
import type { SheetArea } from '../../api/workbook.ts';
import { throttled } from '../../platform/throttled.ts';
import type { Place } from '../../workbook/sync/anchors.ts';
import type { Presence } from '../../workbook/sync/protocol.ts';

const REFRESH_MS = 50;

export const UNNAMED = 'Guest';

const NOWHERE: Place = { selection: null, anchor: null };

export interface Seat {
  readonly id: number;
  readonly colour: number;
  readonly access: Access;
  name: string;
  place: Place;
  /** It is left out of what the others are told. */
  isAway?: boolean;
  /** Hears who else is here, whenever that may have changed. */
  readonly onOthers?: (others: readonly Seat[]) => void;
  readonly onMoved?: (from: SheetArea, to: SheetArea) => void;
}

export const asPerson = ({ id, name, colour, access, place }: Seat): Person => ({
  id,
  name,
  colour,
  access,
  selection: place.selection,
});

/** Passes on only what differs from the time before. */
export function whenChanged<T>(send: (value: T) => void, last?: T): (value: T) => void {
  return (value) => {
    if (!isDeepStrictEqual(value, last)) send((last = value));
  };
}

export class Roster {
  readonly #settle: (places: readonly Place[]) => Promise<readonly Place[]>;
  readonly #isInUse: () => boolean;
  readonly #seats = new Set<Seat>();
  #lastId = 0;

  /** While it is not in use, it asks nothing of the engine. */
  constructor(settle: (places: readonly Place[]) => Promise<readonly Place[]>, isInUse: () => boolean) {
    this.#isInUse = isInUse;
    this.#settle = settle;
  }

  /** Its colour is the first of those that the fewest have. */
  add(details: Omit<Seat, 'id' | 'colour' | 'place'> & Partial<Seat>): Seat {
    const wearers = Array.from({ length: COLOURS }, (_, n) => [...this.#seats].filter(({ colour }) => colour === n));
    const colour = wearers.findIndex(({ length }) => wearers.every((others) => length <= others.length));
    const seat = { id: ++this.#lastId, colour, place: NOWHERE, ...details };
    this.#seats.add(seat);
    this.refresh();
    return seat;
  }

  remove(seat: Seat): void {
    if (this.#seats.delete(seat)) this.refresh();
  }

  update(seat: Seat, change: Partial<Pick<Seat, 'name' | 'place' | 'isAway'>>): void {
    Object.assign(seat, change);
    this.refresh();
  }

  /** For somebody on another replica. The last selection shows until the new one has been found. */
  hear(seat: Seat, { name, anchor }: Presence): void {
    this.update(seat, { name, place: { selection: anchor && seat.place.selection, anchor } });
  }

  select(seat: Seat, selection: SheetArea | null): void {
    this.update(seat, { place: { selection, anchor: null } });
  }

  /** Call after the seat's own edit: a selection follows only the lines that others insert. */
  stayPut(seat: Seat): void {
    this.select(seat, seat.place.selection);
  }

  /** Call when the document has changed. A failure means that the engine is gone, which is reported elsewhere. */
  readonly refresh = throttled(
    REFRESH_MS,
    () => this.#refresh(),
    () => {},
  );

  async #refresh(): Promise<void> {
    if (this.#isInUse()) await this.#settlePlaces();
    const seats = [...this.#seats];
    for (const seat of seats) seat.onOthers?.(seats.filter((other) => other !== seat && !other.isAway));
  }

  async #settlePlaces(): Promise<void> {
    const asked = [...this.#seats].map((seat) => ({ seat, place: seat.place }));
    const settled = await this.#settle(asked.map(({ place }) => place));
    for (const [index, { seat, place }] of asked.entries()) {
      if (seat.place !== place) continue;
      seat.place = settled[index]!;
      const [from, to] = [place.selection, seat.place.selection];
      if (from && to && !isDeepStrictEqual(from, to)) seat.onMoved?.(from, to);
    }
  }
}
