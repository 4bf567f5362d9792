/** A workbook's values a page of a column at a time, with a slot for each cell that a decision may change. */
import { cellArea, cellCount, hull, intersection, type Area } from '../../api/grid.ts';
import type { Place } from '../../workbook/formula/scanner.ts';
import { AreaIndex, type Region } from '../../workbook/model/area-index.ts';
import type { Group } from '../../workbook/model/graph.ts';
import { anchorOf } from '../../workbook/model/spills.ts';
import { follow } from '../../workbook/recalc/propagation.ts';
import { regionAt } from '../../workbook/scenarios/question.ts';
import type { Boxes } from '../../workbook/values/boxes.ts';
import type { Scalar } from '../../workbook/values/scalar.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import { classOf, isSymbolic } from './symbols.ts';

const PAGE_BITS = 8;
const PAGE_ROWS = 1 << PAGE_BITS;
const IN_PAGE = PAGE_ROWS - 1;

/** Stands in a cell until its formula has been derived. */
export class Pending {
  readonly group: Group;
  /** The array that the cell is part of. */
  readonly spill: Area | undefined;

  constructor(group: Group, spill?: Area) {
    this.group = group;
    this.spill = spill;
  }
}

export const isPending = (slot: unknown): slot is Pending => classOf(slot) === Pending;

interface Page {
  readonly values: Boxes;
  /** Undefined for a cell that is as the workbook has it. */
  slots: (Scalar | Pending | undefined)[] | undefined;
  /** How many of its slots are of each kind. */
  pending: number;
  symbolic: number;
}

/** Joins each region to the one before, where the two make a rectangle. */
function joined(regions: readonly Region[]): Region[] {
  const all: Region[] = [];
  for (const { sheet, area } of regions) {
    const last = all.at(-1);
    const both = last?.sheet === sheet && hull(last.area, area);
    if (both && cellCount(both) === cellCount(last.area) + cellCount(area)) all[all.length - 1] = { sheet, area: both };
    else all.push({ sheet, area });
  }
  return all;
}

export class Pages {
  /** About how many cells the decisions reach. */
  readonly reach: number;
  readonly #workbook: Workbook;
  readonly #reached = new AreaIndex<null>();
  /** By sheet and column. */
  readonly #columns: ({ end: number; pages: (Page | undefined)[] } | undefined)[][] = [];

  constructor(workbook: Workbook, decisions: readonly Place[]) {
    const regions = follow(workbook.model, joined(joined(decisions.map(regionAt))));
    for (const { sheet, area } of regions) this.#reached.add(sheet, area, null);
    this.reach = regions.reduce((sum, { area }) => sum + cellCount(area), 0);
    this.#workbook = workbook;
  }

  get(sheet: number, row: number, column: number): Scalar | Pending {
    const { values, slots } = this.#pageAt(sheet, row, column);
    const slot = slots?.[row & IN_PAGE];
    return slot === undefined ? values.get(row & IN_PAGE) : slot;
  }

  set(sheet: number, row: number, column: number, value: Scalar): void {
    const page = this.#pageAt(sheet, row, column);
    const before = (page.slots ??= Array<undefined>(PAGE_ROWS))[row & IN_PAGE];
    page.slots[row & IN_PAGE] = value;
    page.pending -= Number(isPending(before));
    page.symbolic += Number(isSymbolic(value)) - Number(isSymbolic(before));
    const held = this.#column(sheet, column);
    held.end = Math.max(held.end, row + 1);
  }

  filledEnd(sheet: number, left: number, right: number): number {
    let end = 0;
    for (let column = left; column <= right; column++) end = Math.max(end, this.#column(sheet, column).end);
    return end;
  }

  /** The first cell of the region that is of the kind, column after column, and starting at `from`. */
  find({ sheet, area }: Region, kind: 'pending' | 'symbolic', from?: Place): Place | undefined {
    const test = kind === 'pending' ? isPending : isSymbolic;
    if (!from && !this.#reached.hasAnyIn(sheet, area)) return undefined;
    for (let column = from?.column ?? area.left; column <= area.right; column++) {
      const end = Math.min(area.bottom + 1, this.#column(sheet, column).end);
      for (let row = column === from?.column ? from.row : area.top; row < end;) {
        const page = this.#pageAt(sheet, row, column);
        const stop = Math.min(end, row - (row & IN_PAGE) + PAGE_ROWS);
        for (; page[kind] > 0 && row < stop; row++)
          if (test(page.slots?.[row & IN_PAGE])) return { sheet, row, column };
        row = stop;
      }
    }
    return undefined;
  }

  #column(sheet: number, column: number): { end: number; pages: (Page | undefined)[] } {
    return ((this.#columns[sheet] ??= [])[column] ??= {
      end: this.#workbook.values.filledEnd(sheet, column, column),
      pages: [],
    });
  }

  #pageAt(sheet: number, row: number, column: number): Page {
    return (this.#column(sheet, column).pages[row >> PAGE_BITS] ??= this.#load(sheet, row, column));
  }

  #load(sheet: number, row: number, column: number): Page {
    const { values, model } = this.#workbook;
    const top = row - (row & IN_PAGE);
    const area = { ...cellArea(top, column), bottom: top + PAGE_ROWS - 1 };
    const page: Page = { values: values.read(sheet, area), slots: undefined, pending: 0, symbolic: 0 };
    const reached = this.#reached.search(sheet, area);
    if (reached.length === 0) return page;

    const fill = <T>(rows: T[], part: Area, value: T): void => {
      const shared = intersection(part, area);
      if (shared) rows.fill(value, shared.top - top, shared.bottom - top + 1);
    };
    const formulas = Array<Pending | undefined>(PAGE_ROWS);
    for (const group of model.graph.groupsIn(sheet, area)) fill(formulas, group.area, new Pending(group));
    for (const { area: spill } of model.spills.claimsOn(sheet, area).filter(({ placed }) => placed))
      fill(formulas, spill, new Pending(model.graph.groupsIn(sheet, anchorOf(spill))[0]!, spill));
    const isReached = Array<boolean>(PAGE_ROWS);
    for (const entry of reached) fill(isReached, entry.area, true);
    for (let i = 0; i < PAGE_ROWS; i++) {
      if (!isReached[i]) formulas[i] = undefined;
      else if (formulas[i]) page.pending++;
    }
    page.slots = formulas;
    return page;
  }
}
