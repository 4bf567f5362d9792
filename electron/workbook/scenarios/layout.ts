/** A hidden sheet with a row for each scenario and a column for each value that varies, and the steps that fill it. */
import type { NativeStrip } from '../../addon/strips.ts';
import { MAX_COLUMNS, cellArea, cellCount, width } from '../../api/grid.ts';
import { Assembly } from '../fast/bytecode.ts';
import { Program } from '../fast/program.ts';
import { fixed, spanOf, type Edge, type Reference } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { Region } from '../model/area-index.ts';
import { keyOf } from '../recalc/on-demand.ts';
import type { TextTable } from '../values/boxes.ts';
import { Unbatchable } from './question.ts';
import type { VaryingCell } from './variation.ts';

const OWN_ROW: Edge = { base: 0, step: 1 };

/** With no strip, the reference evaluates the cell. With no cell, the strip works out part of a later one. */
export interface Step {
  readonly column: number;
  readonly strip?: Omit<NativeStrip, 'bottom'> & { bottom: number };
  readonly cell?: VaryingCell;
}

/** To the workbook's own cells, from any row. */
export const pinned = ({ sheet, area }: Region, form: Reference['form']): Reference => ({
  sheet,
  qualified: true,
  form,
  rows: spanOf(fixed(area.top), fixed(area.bottom)),
  columns: spanOf(fixed(area.left), fixed(area.right)),
});

export class Layout {
  readonly sheet: number;
  readonly steps: Step[] = [];
  /** The inputs have the first columns. */
  width = 0;
  /** The column that holds the key of each scenario's random numbers, if any step draws. */
  editions: number | undefined;
  readonly #texts: TextTable;
  readonly #columns = new Map<number, number>();
  readonly #gathered = new Map<string, Reference>();

  constructor(sheet: number, texts: TextTable, inputs: readonly Place[]) {
    this.sheet = sheet;
    this.#texts = texts;
    for (const input of inputs) this.assign(input, this.take());
  }

  /** Returns the first of so many new columns. */
  take(count = 1): number {
    if (this.width + count > MAX_COLUMNS) throw new Unbatchable('The formulas have too many parts that vary.');
    return (this.width += count) - count;
  }

  assign(place: Place, column: number): void {
    this.#columns.set(keyOf(place), column);
  }

  /** Undefined for a cell that does not vary. */
  columnOf(place: Place): number | undefined {
    return this.#columns.get(keyOf(place));
  }

  /** To each scenario's own values in the columns. */
  reference(left: number, right?: number): Reference {
    return {
      sheet: this.sheet,
      qualified: true,
      form: right === undefined ? 'cell' : 'area',
      rows: spanOf(OWN_ROW, OWN_ROW),
      columns: spanOf(fixed(left), fixed(right ?? left)),
    };
  }

  /** To the cell as each scenario sees it. */
  referenceTo(place: Place): Reference {
    const column = this.columnOf(place);
    if (column !== undefined) return this.reference(column);
    return pinned({ sheet: place.sheet, area: cellArea(place.row, place.column) }, 'cell');
  }

  /** Copies a range of the workbook, row after row, into neighbouring columns, where it is one range again. */
  gather({ sheet, area }: Region): Reference {
    const key = `${sheet} ${area.top} ${area.left} ${area.bottom} ${area.right}`;
    if (!this.#gathered.has(key)) {
      const count = cellCount(area);
      const first = this.take(count);
      for (let i = 0; i < count; i++) {
        const [row, column] = [area.top + Math.floor(i / width(area)), area.left + (i % width(area))];
        const main = new Assembly();
        main.emit('Cell', 0, main.range(this.referenceTo({ sheet, row, column })));
        const [strip] = this.program(main).strips(this.sheet, cellArea(0, first + i), 0, () => undefined)!;
        this.steps.push({ column: first + i, strip });
      }
      this.#gathered.set(key, this.reference(first, first + count - 1));
    }
    return this.#gathered.get(key)!;
  }

  program(main: Assembly): Program {
    return new Program({ main, stages: [] }, this.#texts);
  }
}
