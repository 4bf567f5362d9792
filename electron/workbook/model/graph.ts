/** The formula groups and what they read. Its size follows the number of distinct formulas, not of cells. */
import { contains, hull, subtract, type Area } from '../../api/grid.ts';
import { reach, sameFormula, type Formula, type Reference } from '../formula/formula.ts';
import { AreaIndex, type Entry, type Region } from './area-index.ts';
import type { Calculation } from './calculation.ts';

/** A rectangle of cells with the same formula, filled down, across or both. */
export interface Group extends Region {
  readonly formula: Formula;
  readonly calculation: Calculation;
}

/** Without a reference, the area was found during evaluation, and any cell of the group may have read it. */
export interface Precedent {
  readonly group: Group;
  readonly reference?: Reference;
}

interface Links {
  readonly cells: Entry<Group>;
  readonly written: Entry<Precedent>[];
  observed: Entry<Precedent>[];
}

/** Whether the two make a rectangle. */
function adjoin(a: Area, b: Area): boolean {
  if (a.left === b.left && a.right === b.right) return a.bottom + 1 === b.top || b.bottom + 1 === a.top;
  return a.top === b.top && a.bottom === b.bottom && (a.right + 1 === b.left || b.right + 1 === a.left);
}

export class Graph {
  /** Grows whenever a group or what it reads changes. */
  revision = 0;
  readonly #groups = new AreaIndex<Group>();
  readonly #precedents = new AreaIndex<Precedent>();
  readonly #links = new Map<Group, Links>();

  get groups(): Group[] {
    return [...this.#links.keys()];
  }

  groupsIn(sheet: number, area: Area): Group[] {
    return this.#groups.search(sheet, area).map((entry) => entry.value);
  }

  /** What reads any cell of the area. */
  readersOf(sheet: number, area: Area): Precedent[] {
    return this.#precedents.search(sheet, area).map((entry) => entry.value);
  }

  observedBy(group: Group): readonly Region[] {
    return this.#links.get(group)!.observed;
  }

  /** Replaces what the group was seen to read. Each sheet's areas are kept as one that holds them all. */
  setObserved(group: Group, regions: Iterable<Region>): void {
    const links = this.#links.get(group)!;
    const bySheet = new Map<number, Area>();
    for (const { sheet, area } of regions) bySheet.set(sheet, hull(area, bySheet.get(sheet) ?? area));
    const isKnown = (entry: Region): boolean => {
      const area = bySheet.get(entry.sheet);
      return area !== undefined && contains(area, entry.area) && contains(entry.area, area);
    };
    if (links.observed.length === bySheet.size && links.observed.every(isKnown)) return;
    this.revision++;
    for (const entry of links.observed) this.#precedents.remove(entry);
    links.observed = [...bySheet].map(([sheet, area]) => this.#precedents.add(sheet, area, { group }));
  }

  /** The group's cells must be free. */
  add(group: Group, observed: readonly Region[] = []): void {
    this.revision++;
    const written = group.calculation.references.flatMap((reference) =>
      reference ? [this.#precedents.add(reference.sheet, reach(reference, group.area), { group, reference })] : [],
    );
    this.#links.set(group, { cells: this.#groups.add(group.sheet, group.area, group), written, observed: [] });
    if (observed.length > 0) this.setObserved(group, observed);
  }

  /** Adds the group as part of any neighbours with its formula. */
  join(group: Group): void {
    const observed: Region[] = [];
    for (let joined = group; ;) {
      const { top, left, bottom, right } = joined.area;
      const fitting = this.groupsIn(group.sheet, {
        top: top - 1,
        left: left - 1,
        bottom: bottom + 1,
        right: right + 1,
      }).filter((other) => adjoin(other.area, joined.area) && sameFormula(other.formula, group.formula));
      // Tall groups suit the fast evaluators best.
      const neighbour = fitting.find((other) => other.area.left === left) ?? fitting[0];
      if (!neighbour) {
        this.add(joined, observed);
        return;
      }
      observed.push(...this.#remove(neighbour));
      joined = { ...neighbour, area: hull(neighbour.area, joined.area) };
    }
  }

  /** Takes the area's cells out of their groups. */
  carve(sheet: number, area: Area): void {
    for (const group of this.groupsIn(sheet, area)) {
      const observed = this.#remove(group);
      for (const rest of subtract(group.area, area)) this.add({ ...group, area: rest }, observed);
    }
  }

  removeSheets(sheets: ReadonlySet<number>): void {
    this.revision++;
    this.#groups.retain((entry) => !sheets.has(entry.sheet));
    this.#precedents.retain((entry) => !sheets.has(entry.value.group.sheet));
    for (const group of this.#links.keys()) if (sheets.has(group.sheet)) this.#links.delete(group);
  }

  /** Returns what it had observed. */
  #remove(group: Group): readonly Region[] {
    const { cells, written, observed } = this.#links.get(group)!;
    this.revision++;
    this.#groups.remove(cells);
    for (const entry of [...written, ...observed]) this.#precedents.remove(entry);
    this.#links.delete(group);
    return observed;
  }
}
