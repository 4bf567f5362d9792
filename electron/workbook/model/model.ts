/** The second layer of a workbook. It follows the document: formulas become groups, and constants go to the store. */
import { WHOLE_SHEET, cellArea, contains, hull, intersection, subtract, type Area } from '../../api/grid.ts';
import type { Change } from '../document/changes.ts';
import { isDefining } from '../document/definitions.ts';
import type { Document } from '../document/document.ts';
import { MERGE } from '../document/merges.ts';
import { areaOf, piecesIn, type Piece } from '../document/reading.ts';
import { SHEET_PLACE } from '../document/sheet-order.ts';
import { sameFormula, type Formula } from '../formula/formula.ts';
import type { Iteration } from '../files/exchange.ts';
import type { Place } from '../formula/scanner.ts';
import { takesSubtotal } from '../functions/subtotals.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { Region } from './area-index.ts';
import { Book } from './book.ts';
import { Calculations } from './calculation.ts';
import { Graph, type Group } from './graph.ts';
import { Spills } from './spills.ts';

interface Fill {
  area: Area;
  readonly formula: Formula;
}

/** Joins formula pieces, which come by column and from the top, first down and then across. */
function joinFills(pieces: readonly Fill[]): Fill[] {
  const strips: Fill[] = [];
  for (const { area, formula } of pieces) {
    const last = strips.at(-1);
    if (last?.area.left === area.left && last.area.bottom + 1 === area.top && sameFormula(last.formula, formula)) {
      last.area = hull(last.area, area);
    } else {
      strips.push({ area, formula });
    }
  }
  const latestByTop = new Map<number, Fill>();
  return strips.filter((strip) => {
    const left = latestByTop.get(strip.area.top);
    const continues =
      left?.area.right === strip.area.left - 1 &&
      left.area.bottom === strip.area.bottom &&
      sameFormula(left.formula, strip.formula);
    if (continues) left.area = hull(left.area, strip.area);
    else latestByTop.set(strip.area.top, strip);
    return !continues;
  });
}

/** Of more changed cells than this in one column, only the first and last are followed. */
const MOST_CELLS_FOLLOWED = 16;

interface SheetFacts {
  /** Holds every cell that was filled since the sheet was last rebuilt. */
  extent?: Area;
  /** The sheets whose lines its formulas are bound to. */
  readonly boundTo: Set<number>;
  readsStructure: boolean;
}

export class Model {
  readonly graph: Graph;
  readonly spills: Spills;
  readonly book: Book;
  /** What has changed since the last recalculation. */
  readonly changed: Region[] = [];
  readonly #document: Document;
  readonly #store: ValueStore;
  readonly #calculations: Calculations;
  readonly #sheets = new Map<number, SheetFacts>();

  constructor(document: Document, store: ValueStore, excerpt?: { graph: Graph; of: Model }) {
    this.graph = excerpt?.graph ?? new Graph();
    this.#document = document;
    this.#store = store;
    this.book = excerpt?.of.book.copy() ?? new Book(document);
    this.#calculations = new Calculations(document);
    this.spills = new Spills(document, store, (region) => this.changed.push(region));
    if (excerpt) this.spills.adopt(excerpt.of.spills);
    else this.#rebuild(new Set(document.sheetNames.keys()));
  }

  /** Some of its groups, over a copy of its values. That can be recalculated, but does not follow the document. */
  excerpt(graph: Graph, store: ValueStore): Model {
    return new Model(this.#document, store, { graph, of: this });
  }

  get dates1904(): boolean {
    return this.#document.dates1904;
  }

  get iteration(): Iteration | null {
    return this.#document.iteration;
  }

  /** Call after every edit. */
  disturbVolatile(): void {
    for (const group of this.graph.volatile) this.changed.push(group);
  }

  /** Holds every filled cell, and perhaps some that have been cleared. */
  extent(sheet: number): Area | undefined {
    return this.spills
      .placedOn(sheet)
      .reduce<Area | undefined>((all, area) => hull(all ?? area, area), this.#sheets.get(sheet)?.extent);
  }

  /** Catches up with changes that the document has already taken. */
  absorb(changes: readonly Change[]): void {
    const stale = this.#sheetsUpsetBy(changes);
    if (stale.size > 0) this.#rebuild(stale);
    if (changes.some((change) => change.kind === 'hideLines' && change.axis === 'rows')) this.#disturbSubtotals();
    for (const change of changes) {
      if (change.kind === 'setItem' && change.type === MERGE.type) this.spills.evict(change.sheet, WHOLE_SHEET);
      if (change.kind !== 'cells' || stale.has(change.sheet) || !this.#sheets.has(change.sheet)) continue;
      const { rows, columns } = this.#document.sheet(change.sheet).lines;
      for (const down of rows.stretchesOf(change.row, change.rows)) {
        for (const across of columns.stretchesOf(change.column, change.columns))
          this.#refresh(change.sheet, areaOf(down, across));
      }
    }
  }

  /** Catches up with constants that are in the store already, in these rows of a column, given from the top. */
  absorbStored(sheet: number, column: number, rows: readonly number[]): void {
    const areaAt = (row: number): Area => cellArea(row, column);
    const bounds = hull(areaAt(rows[0]!), areaAt(rows.at(-1)!));
    const displacing = this.#isComputedIn(sheet, bounds)
      ? rows.filter((row) => this.#isComputedIn(sheet, areaAt(row)))
      : [];
    this.#extend(sheet, bounds);
    this.#store.onChange(sheet, bounds);
    for (const area of rows.length > MOST_CELLS_FOLLOWED ? [bounds] : rows.map(areaAt))
      this.changed.push({ sheet, area });
    for (const row of displacing) this.#refresh(sheet, areaAt(row));
  }

  /** Unlike a constant, a tombstone does not widen the sheet's extent. */
  absorbErased({ sheet, row, column }: Place): void {
    this.#refresh(sheet, cellArea(row, column));
  }

  /** Which rows are hidden is no precedent. */
  #disturbSubtotals(): void {
    for (const sheet of this.#sheets.keys()) {
      for (const group of this.graph.groupsIn(sheet, WHOLE_SHEET))
        if (takesSubtotal(group.calculation.expression)) this.changed.push(group);
    }
  }

  #isComputedIn(sheet: number, area: Area): boolean {
    return this.graph.hasGroupIn(sheet, area) || this.spills.claimsAnyOf(sheet, area);
  }

  #extend(sheet: number, area: Area): void {
    const facts = this.#sheets.get(sheet)!;
    facts.extent = hull(facts.extent ?? area, area);
  }

  /** The sheets whose cells have moved, or whose formulas now read differently. */
  #sheetsUpsetBy(changes: readonly Change[]): Set<number> {
    const moved = new Set<number>();
    let namesChanged = false;
    for (const change of changes) {
      if (change.kind === 'setDates1904' || change.kind === 'setIteration')
        return new Set([...this.#sheets.keys(), ...this.#document.sheetNames.keys()]);
      if (isDefining(change) || change.kind === 'nameSheet') namesChanged = true;
      namesChanged ||= change.kind === 'setItem' && change.type === SHEET_PLACE.type;
      if (
        change.kind === 'insertLines' ||
        change.kind === 'showLines' ||
        change.kind === 'insertSheet' ||
        change.kind === 'showSheet'
      ) {
        moved.add(change.sheet);
      }
    }
    const stale = new Set(moved);
    if (moved.size === 0 && !namesChanged) return stale;
    for (const [sheet, { boundTo, readsStructure }] of this.#sheets) {
      if (readsStructure || [...moved].some((other) => boundTo.has(other))) stale.add(sheet);
    }
    return stale;
  }

  #rebuild(sheets: ReadonlySet<number>): void {
    this.graph.removeSheets(sheets);
    for (const sheet of sheets) {
      this.spills.evict(sheet, WHOLE_SHEET);
      this.#store.clearSheet(sheet);
      this.#sheets.delete(sheet);
      this.changed.push({ sheet, area: WHOLE_SHEET });
      if (!this.#document.sheetNames.has(sheet)) continue;
      this.#sheets.set(sheet, { boundTo: new Set(), readsStructure: false });
      for (const group of this.#load(sheet, WHOLE_SHEET)) this.graph.add(group);
    }
  }

  #refresh(sheet: number, area: Area): void {
    this.spills.evict(sheet, area);
    this.graph.carve(sheet, area);
    this.#store.fill(sheet, area, null);
    for (const group of this.#load(sheet, area)) this.graph.join(group);
    this.changed.push({ sheet, area });
  }

  /** Stores the area's constants, and returns its groups. */
  #load(sheet: number, area: Area): Group[] {
    const facts = this.#sheets.get(sheet)!;
    const formulas: Extract<Piece, { kind: 'formula' }>[] = [];
    for (const piece of piecesIn(this.#document, sheet, area)) {
      this.#extend(sheet, piece.area);
      if (piece.kind === 'scalar') {
        this.#store.fill(sheet, piece.area, piece.value);
      } else if (piece.kind === 'values') {
        this.#store.write(sheet, piece.area.top, piece.area.left, piece.values);
      } else {
        formulas.push(piece);
        for (const reference of piece.source.references) {
          if (reference) facts.boundTo.add(reference.sheet);
          // A run whose sheets are all deleted is no longer in the formula, and may come back.
          facts.readsStructure ||= reference?.through !== undefined;
        }
      }
    }
    const fills = joinFills(formulas);
    const groups: Group[] = [];
    // A fill is cut where its meaning changes, and the rest joins the list.
    for (const { area: whole, formula } of fills) {
      const calculation = this.#calculations.for({ sheet, row: whole.top, column: whole.left }, formula);
      const { validIn } = calculation;
      const fits = contains(validIn, whole);
      if (!fits) for (const rest of subtract(whole, validIn)) fills.push({ area: rest, formula });
      facts.readsStructure ||= calculation.readsStructure;
      groups.push({ sheet, area: fits ? whole : intersection(whole, validIn)!, formula, calculation });
    }
    return groups;
  }
}
