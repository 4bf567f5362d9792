/** The formula groups and what they read. Its size follows the number of distinct formulas, not of cells. */
import { contains, hull, sameArea, subtract, type Area } from '../../api/grid.ts';
import { reach, sameFormula, type Formula, type Reference } from '../formula/formula.ts';
import { AreaIndex, type Entry, type Region } from './area-index.ts';
import type { Calculation } from './calculation.ts';
import type { Web } from './web.ts';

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
  /** None while the group is in a web, which knows by itself what its cells read. */
  written: readonly Entry<Precedent>[];
  observed: readonly Entry<Precedent>[];
  web: Web | undefined;
}

const NONE: readonly never[] = [];

/** Whether the two make a rectangle. */
function adjoin(a: Area, b: Area): boolean {
  if (a.left === b.left && a.right === b.right) return a.bottom + 1 === b.top || b.bottom + 1 === a.top;
  return a.top === b.top && a.bottom === b.bottom && (a.right + 1 === b.left || b.right + 1 === a.left);
}

export class Graph {
  /** Grows whenever a group or what it reads changes. */
  revision = 0;
  webs: readonly Web[] = [];
  /** The groups that every edit recalculates. */
  readonly volatile = new Set<Group>();
  readonly whatIfs = new Set<Group>();
  readonly #groups = new AreaIndex<Group>();
  readonly #precedents = new AreaIndex<Precedent>();
  /** Groups whose references are indexed at the next search, unless they have joined a web by then. */
  #unindexed: Group[] = [];
  readonly #links = new Map<Group, Links>();

  get groups(): Group[] {
    return [...this.#links.keys()];
  }

  /** Those added since the last search for readers, and in no web. */
  get newGroups(): readonly Group[] {
    if (this.#unindexed.length === 0) return NONE;
    return [...new Set(this.#unindexed)].filter((group) => this.#links.has(group) && !this.webOf(group));
  }

  groupsIn(sheet: number, area: Area): Group[] {
    return this.#groups.search(sheet, area).map((entry) => entry.value);
  }

  hasGroupIn(sheet: number, area: Area): boolean {
    return this.#groups.hasAnyIn(sheet, area);
  }

  /** Undefined also for a group that is gone. */
  webOf(group: Group): Web | undefined {
    return this.webs.length > 0 ? this.#links.get(group)?.web : undefined;
  }

  /** Those that edits have left it. */
  groupsOf(web: Web): Group[] {
    return web.groups.filter((group) => this.webOf(group) === web);
  }

  /** The groups of the old webs that are in no new one stand alone again. */
  replaceWebs(old: readonly Web[], made: readonly Web[]): void {
    this.revision++;
    const joining = new Set<Group>();
    for (const web of made) {
      for (const group of web.groups) {
        const links = this.#links.get(group)!;
        if (links.written.length > 0) joining.add(group);
        links.web = web;
        links.written = NONE;
      }
    }
    if (joining.size > 0) this.#precedents.retain(({ value }) => !joining.has(value.group));
    for (const web of old) {
      for (const group of this.groupsOf(web)) {
        this.#links.get(group)!.web = undefined;
        this.#unindexed.push(group);
      }
      web[Symbol.dispose]();
    }
    this.webs = [...this.webs.filter((web) => !old.includes(web)), ...made];
  }

  /** What reads any cell of the area, but for the groups of webs. */
  readersOf(sheet: number, area: Area): Precedent[] {
    if (this.#unindexed.length > 0) this.#index();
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
      return area !== undefined && sameArea(area, entry.area);
    };
    if (links.observed.length === bySheet.size && links.observed.every(isKnown)) return;
    this.setFound(
      group,
      [...bySheet].map(([sheet, area]) => ({ sheet, area })),
    );
  }

  /** As `setObserved`, but it keeps the areas apart. A data table that lay between them would seem to read itself. */
  setFound(group: Group, regions: readonly Region[]): void {
    const links = this.#links.get(group)!;
    if (links.observed.length + regions.length > 0) this.revision++;
    for (const entry of links.observed) this.#precedents.remove(entry);
    links.observed = regions.map(({ sheet, area }) => this.#precedents.add(sheet, area, { group }));
  }

  /** The group's cells must be free. */
  add(group: Group, observed: readonly Region[] = []): void {
    this.revision++;
    const cells = this.#groups.add(group.sheet, group.area, group);
    this.#links.set(group, { cells, written: NONE, observed: NONE, web: undefined });
    this.#unindexed.push(group);
    if (group.calculation.isVolatile) this.volatile.add(group);
    if (group.calculation.whatIf) this.whatIfs.add(group);
    if (observed.length > 0 && group.calculation.whatIf) this.setFound(group, observed);
    else if (observed.length > 0) this.setObserved(group, observed);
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
      }).filter(
        (other) =>
          adjoin(other.area, joined.area) &&
          sameFormula(other.formula, group.formula) &&
          contains(other.calculation.validIn, joined.area),
      );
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
    for (const kind of [this.volatile, this.whatIfs])
      for (const group of kind) if (sheets.has(group.sheet)) kind.delete(group);
    this.replaceWebs(
      this.webs.filter(({ bounds }) => bounds.some(({ sheet }) => sheets.has(sheet))),
      [],
    );
  }

  #index(): void {
    for (const group of this.newGroups) {
      this.#links.get(group)!.written = group.calculation.references
        .filter((reference) => reference !== null)
        .map((reference) => this.#precedents.add(reference.sheet, reach(reference, group.area), { group, reference }));
    }
    this.#unindexed = [];
  }

  /** Returns what it had observed. */
  #remove(group: Group): readonly Region[] {
    const { cells, written, observed, web } = this.#links.get(group)!;
    if (web) web.isFrayed = true;
    this.revision++;
    this.#groups.remove(cells);
    for (const entry of [...written, ...observed]) this.#precedents.remove(entry);
    this.#links.delete(group);
    this.volatile.delete(group);
    this.whatIfs.delete(group);
    return observed;
  }
}
