/** Goes down a sheet and puts the aspects of its formats together, in time that follows how often they change. */
import { styleKey, type FormatAspect, type Style } from '../../api/formatting.ts';
import { firstWhere } from '../document/run-map.ts';
import type { FormatWrite } from '../files/exchange.ts';

/** Columns that have the same format in every row. */
export interface Band {
  readonly left: number;
  readonly right: number;
  /** In the row that the sweep is at. */
  style: Partial<Record<FormatAspect, string>>;
  /** What `indexOf` gave for the style. */
  index: number;
}

export class StyleSweep {
  /** From the left, over all the columns. */
  readonly bands: readonly Band[];
  readonly #indexOf: (style: Style) => number;
  readonly #steps: { row: number; run: FormatWrite; starts: boolean }[];
  #taken = 0;

  /** The runs of one aspect must not overlap, and lie within the columns. */
  constructor(runs: readonly FormatWrite[], left: number, right: number, indexOf: (style: Style) => number) {
    const cuts = new Set([left, right + 1]);
    for (const { area } of runs) cuts.add(area.left).add(area.right + 1);
    const edges = [...cuts].sort((a, b) => a - b);
    this.bands = edges.slice(1).map((end, i) => ({ left: edges[i]!, right: end - 1, style: {}, index: -1 }));
    this.#indexOf = indexOf;
    this.#steps = [
      ...runs.map((run) => ({ row: run.area.bottom + 1, run, starts: false })),
      ...runs.map((run) => ({ row: run.area.top, run, starts: true })),
    ].sort((a, b) => a.row - b.row);
  }

  /** The next row in which some format changes. */
  get nextChange(): number {
    return this.#steps[this.#taken]?.row ?? Infinity;
  }

  /** Rows must come from the top. */
  moveTo(row: number): void {
    const { bands } = this;
    while (this.nextChange <= row) {
      const { run, starts } = this.#steps[this.#taken++]!;
      const { left, right } = run.area;
      for (
        let at = firstWhere(bands, (band) => band.left >= left);
        at < bands.length && bands[at]!.left <= right;
        at++
      ) {
        bands[at]!.style[run.aspect] = (starts && run.value) || undefined;
        bands[at]!.index = -1;
      }
    }
    for (const band of bands) if (band.index < 0) band.index = this.#indexOf(band.style);
  }
}

/** Numbers styles in the order in which they first come. */
export class StyleList {
  readonly styles: Style[] = [];
  readonly #indexes = new Map<string, number>();

  readonly indexOf = (style: Style): number => {
    const key = styleKey(style);
    let index = this.#indexes.get(key);
    if (index === undefined) {
      const set = Object.entries<string | undefined>(style).filter(([, value]) => value !== undefined);
      this.#indexes.set(key, (index = this.styles.push(Object.fromEntries(set)) - 1));
    }
    return index;
  };
}
