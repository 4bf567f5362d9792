/** One direction of the grid on the screen: its frozen lines, and then those that scroll. */
import { clamp, type Lines } from './lines.ts';

/** Lines stay frozen only while they leave this much room for the others. */
const LEAST_SCROLLING_ROOM = 48;

export interface Extent {
  readonly start: number;
  readonly length: number;
}

/** Lines that scroll together. */
export interface Part extends Extent {
  /** Where the sheet's first line would be. */
  readonly origin: number;
  readonly shown: readonly number[];
}

export class Track {
  readonly lines: Lines;
  readonly frozen: number;
  readonly scroll: number;
  readonly farthestScroll: number;
  readonly scrolling: Part;
  /** The frozen part, if there is one, and the scrolling one. */
  readonly parts: readonly Part[];

  constructor(lines: Lines, { start, length }: Extent, frozen: number, scroll: number) {
    this.lines = lines;
    this.frozen = lines.start(frozen) + LEAST_SCROLLING_ROOM <= length ? frozen : 0;
    this.farthestScroll = Math.max(0, lines.start(lines.count) - length);
    this.scroll = clamp(scroll, 0, this.farthestScroll);
    const part = (from: number, to: number, origin: number): Part => ({
      start: from,
      length: to - from,
      origin,
      shown: lines.between(lines.at(from - origin), lines.at(to - 1 - origin)),
    });
    const edge = start + lines.start(this.frozen);
    this.scrolling = part(edge, start + length, start - this.scroll);
    this.parts = edge > start ? [part(start, edge, start), this.scrolling] : [this.scrolling];
  }

  /** Whether the first lines would stay in place if they were frozen. */
  canFreeze(count: number): boolean {
    const length = this.parts.reduce((sum, part) => sum + part.length, 0);
    return this.lines.start(count) + LEAST_SCROLLING_ROOM <= length;
  }

  /** It may lie off the screen, or under the frozen lines. */
  extent(first: number, last: number): Extent {
    const originOf = (line: number): number => (line < this.frozen ? this.parts[0]! : this.scrolling).origin;
    const start = originOf(first) + this.lines.start(first);
    const end = originOf(last) + this.lines.start(last + 1);
    const isSplit = first < this.frozen && last >= this.frozen;
    return { start, length: (isSplit ? Math.max(end, this.scrolling.start) : end) - start };
  }

  /** As `extent`, without what has gone under the frozen lines. Undefined if none of it shows. */
  shown(first: number, last: number): Extent | undefined {
    const { scrolling } = this;
    const whole = this.extent(first, last);
    const end = whole.start + whole.length;
    const start = first < this.frozen ? whole.start : Math.max(whole.start, scrolling.start);
    if (start >= Math.min(end, scrolling.start + scrolling.length)) return undefined;
    return this.frozen > 0 ? { start, length: end - start } : whole;
  }

  /** The nearest line that shows. */
  at(pixel: number): number {
    const { start, length, origin } = pixel < this.scrolling.start ? this.parts[0]! : this.scrolling;
    return this.lines.at(clamp(pixel, start, start + length - 1) - origin);
  }

  /** The nearest scroll at which the line shows. */
  scrollToShow(line: number): number {
    if (line < this.frozen) return this.scroll;
    const start = this.lines.start(line) - this.lines.start(this.frozen);
    return Math.min(start, Math.max(this.scroll, start + this.lines.size(line) - this.scrolling.length));
  }
}
