/** Derives cells as they are needed, each once. A chain of formulas may be far longer than JavaScript's stack is deep. */
import { cellCount, height, width } from '../../api/grid.ts';
import type { Work } from '../../platform/work.ts';
import type { Place } from '../../workbook/formula/scanner.ts';
import type { Region } from '../../workbook/model/area-index.ts';
import type { Calculation } from '../../workbook/model/calculation.ts';
import { Caches } from '../../workbook/reference/caches.ts';
import { SEGMENT_DEPTH } from '../../workbook/reference/calls.ts';
import { isGrid, stretched, type Grid, type Range } from '../../workbook/reference/grid.ts';
import { regionAt } from '../../workbook/scenarios/question.ts';
import type { Scalar } from '../../workbook/values/scalar.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import type { Variable } from '../task.ts';
import { Algebra } from './algebra.ts';
import { SymbolicEvaluator, type Context } from './evaluator.ts';
import { Pages, isPending, type Pending } from './pages.ts';
import { plainFormula, type PlainFormula } from './plain.ts';
import { rulesFor } from './rules.ts';
import { Stuck, Varying, isStuck } from './symbols.ts';
import type { Tape } from './tape.ts';

const CIRCULAR = new Stuck('is part of a circular reference');
const DATA_TABLE = new Stuck('is in a data table that depends on a decision');
const RESIZED = new Stuck('gives an array whose size depends on a decision');

/** Made once, for speed. */
const POSTPONE = new Error('A formula waits for cells that are derived from the top of the stack');
const EFFORT_BETWEEN_PAUSES = 2 ** 14;
/** Whatever reads a range with so many obstacles is taken to depend on one, which spares deriving a million more. */
const MAX_OBSTACLES_IN_RANGE = 2 ** 12;

/** As the value of the cell. */
const placed = (value: Scalar, cell: Place): Scalar =>
  isStuck(value) && !value.place ? new Stuck(value.why, cell) : (value ?? 0);

/** A region whose cells are being derived in turn. */
interface Errand {
  readonly region: Region;
  cell?: Place;
  /** Set while the cell waits for the next errand. */
  waiting?: Pending;
  /** Those met so far. */
  obstacles?: Stuck[];
}

export class SymbolicSheet {
  readonly #pages: Pages;
  readonly #context: Context;
  readonly #plainFormulas = new Map<Calculation, PlainFormula | null>();
  #derived = 0;
  /** Expression levels on the stack. */
  #depth = 0;
  /** What the postponed formula waits for. */
  #needed: Region | undefined;
  /** Cells read since the last pause. */
  #effort = 0;

  constructor(workbook: Workbook, variables: readonly Variable[], tape: Tape) {
    const pages = new Pages(
      workbook,
      variables.map(({ place }) => place),
    );
    variables.forEach(({ place }, i) => pages.set(place.sheet, place.row, place.column, new Varying(i)));
    const algebra = new Algebra(tape);
    const holdsSymbol = (range: Range): boolean => {
      this.#require(range);
      return pages.find(range, 'symbolic') !== undefined;
    };
    this.#pages = pages;
    this.#context = {
      algebra,
      holdsSymbol,
      rules: rulesFor(algebra, holdsSymbol),
      cells: {
        ...workbook.recalculator.cells,
        caches: new Caches(),
        get: (sheet, row, column) => this.#get(sheet, row, column),
        filledEnd: (sheet, left, right) => pages.filledEnd(sheet, left, right),
        require: (sheet, area) => {
          if (cellCount(area) > 1) this.#require({ sheet, area });
        },
      },
    };
  }

  /** From 0 to 1, roughly. */
  get progress(): number {
    return Math.min(this.#derived / this.#pages.reach, 1);
  }

  *valueOf(place: Place): Work<Scalar> {
    const errands: Errand[] = [{ region: regionAt(place) }];
    for (let errand = errands[0]; errand; errand = errands.at(-1)) {
      if (this.#effort >= EFFORT_BETWEEN_PAUSES) {
        this.#effort = 0;
        yield;
      }
      if (!errand.waiting) errand.cell = this.#pages.find(errand.region, 'pending', errand.cell);
      const { cell } = errand;
      if (!cell) {
        errands.pop();
        continue;
      }
      const pending = errand.waiting ?? (this.#pages.get(cell.sheet, cell.row, cell.column) as Pending);
      try {
        this.#derive(pending, cell);
        errand.waiting = undefined;
        const value = this.#pages.get(cell.sheet, cell.row, cell.column) as Scalar;
        if (isStuck(value) && (errand.obstacles ??= []).push(value) > MAX_OBSTACLES_IN_RANGE) {
          for (const reader of errands)
            if (reader.waiting) this.#store(reader.waiting, reader.cell!, errand.obstacles[0]!);
          break;
        }
      } catch (error) {
        if (error !== POSTPONE) throw error;
        // Whatever reads it before it is done has closed a cycle.
        if (!errand.waiting) this.#store(pending, cell, CIRCULAR);
        errand.waiting = pending;
        this.#depth = 0;
        errands.push({ region: this.#needed! });
      }
    }
    return this.#get(place.sheet, place.row, place.column);
  }

  #get(sheet: number, row: number, column: number): Scalar {
    this.#effort++;
    const slot = this.#pages.get(sheet, row, column);
    if (!isPending(slot)) return slot;
    const cell = { sheet, row, column };
    if (this.#depth + slot.group.calculation.depth > SEGMENT_DEPTH) this.#postpone(regionAt(cell));
    this.#derive(slot, cell);
    return this.#pages.get(sheet, row, column) as Scalar;
  }

  /** A range is derived from the top of the stack, where the work can pause. */
  #require(region: Region): void {
    if (cellCount(region.area) === 1) this.#get(region.sheet, region.area.top, region.area.left);
    else if (this.#pages.find(region, 'pending')) this.#postpone(region);
  }

  #postpone(region: Region): never {
    this.#needed = region;
    throw POSTPONE;
  }

  #derive(pending: Pending, cell: Place): void {
    const { group, spill } = pending;
    const { calculation } = group;
    const own = spill ? { sheet: cell.sheet, row: spill.top, column: spill.left } : cell;
    this.#depth += calculation.depth;
    const result = this.#evaluate(calculation, own);
    this.#depth -= calculation.depth;
    const rows = spill ? height(spill) : 1;
    const columns = spill ? width(spill) : 1;
    const fits = isGrid(result) ? result.rows === rows && result.columns === columns : !spill || isStuck(result);
    this.#store(pending, cell, fits ? result : RESIZED);
    this.#derived += rows * columns;
  }

  #evaluate(calculation: Calculation, own: Place): Scalar | Grid {
    if (calculation.whatIf) return DATA_TABLE;
    let plain = this.#plainFormulas.get(calculation);
    if (plain === undefined)
      this.#plainFormulas.set(calculation, (plain = plainFormula(this.#context, calculation) ?? null));
    return plain ? plain(own.row, own.column) : new SymbolicEvaluator(this.#context, calculation, own).result();
  }

  #store({ spill }: Pending, cell: Place, result: Scalar | Grid): void {
    const { sheet, row, column } = cell;
    if (!spill) {
      this.#pages.set(sheet, row, column, placed(result as Scalar, cell));
      return;
    }
    const anchor = { sheet, row: spill.top, column: spill.left };
    for (let i = spill.top; i <= spill.bottom; i++)
      for (let j = spill.left; j <= spill.right; j++)
        this.#pages.set(sheet, i, j, placed(stretched(result, i - spill.top, j - spill.left), anchor));
  }
}
