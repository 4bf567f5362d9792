/** What a formula can see while one cell of it is evaluated. */
import { cellArea, type Area } from '../../api/grid.ts';
import type { Expression } from '../formula/expression.ts';
import type { Place } from '../formula/scanner.ts';
import type { Book } from '../model/book.ts';
import { VALUE, type Scalar } from '../values/scalar.ts';
import type { Caches } from './caches.ts';
import { Calls } from './calls.ts';
import { Matrix, Range, type Grid, type Operand } from './grid.ts';
import { RangeGrid } from './range-grid.ts';
import { operandOf, type Term } from './terms.ts';

export interface Cells {
  /** Makes the area current. Nothing is read without it, and nothing else counts towards a cycle. */
  require(sheet: number, area: Area): void;
  get(sheet: number, row: number, column: number): Scalar;
  filledEnd(sheet: number, left: number, right: number): number;
  /** Notes a precedent that the formula's text does not show. */
  observe(sheet: number, area: Area): void;
  /** The blocks of like formulas that touch the area. */
  formulasIn(sheet: number, area: Area): readonly { area: Area; calculation: { expression: Expression } }[];
  /** The array spilled from the cell. */
  spillFrom(sheet: number, row: number, column: number): Area | undefined;
  holdsFormula(sheet: number, row: number, column: number): boolean;
  /** Whether day 0 is 1 January 1904. */
  readonly dates1904: boolean;
  readonly book: Book;
  /** Told of each `&` of two single values. */
  concatenated?(left: Scalar, right: Scalar, result: Scalar): void;
  /** They change no result. Without them every range is scanned. */
  readonly caches?: Caches;
}

export abstract class Scope {
  readonly cells: Cells;
  readonly own: Place;
  /** Whether a range where one value is wanted gives the cell in line with the formula, rather than an array. */
  intersects: boolean;
  #calls: Calls | undefined;

  constructor(cells: Cells, own: Place, intersects: boolean) {
    this.cells = cells;
    this.own = own;
    this.intersects = intersects;
  }

  get calls(): Calls {
    return (this.#calls ??= new Calls());
  }

  get ownCell(): Range {
    return new Range(this.own.sheet, cellArea(this.own.row, this.own.column));
  }

  /** The whole of what is being evaluated. */
  abstract get formula(): Expression;

  /** A union gives #VALUE! and a LAMBDA #CALC!. */
  abstract evaluate(expression: Expression): Operand;

  /** As `evaluate`, for an argument that may be a union or a LAMBDA. */
  abstract term(expression: Expression): Term;

  /** Whether it is a parameter that the call of its LAMBDA left out. */
  abstract isOmitted(expression: Expression): boolean;

  /** Evaluates an argument that takes arrays in every kind of formula. */
  evaluateAsArray(expression: Expression): Operand {
    return operandOf(this.termAsArray(expression));
  }

  termAsArray(expression: Expression): Term {
    const before = this.intersects;
    this.intersects = false;
    const term = this.term(expression);
    this.intersects = before;
    return term;
  }

  grid(operand: Operand): Grid {
    if (operand instanceof Range) return new RangeGrid(this.cells, operand);
    return operand instanceof Matrix ? operand : new Matrix(1, 1, [operand]);
  }

  /** The operand where one value is wanted. A grid that comes back is to be mapped over. */
  value(operand: Operand): Scalar | Grid {
    if (operand instanceof Matrix) return operand.rows * operand.columns === 1 ? operand.at(0, 0) : operand;
    if (!(operand instanceof Range)) return operand;
    return this.intersects || operand.rows * operand.columns === 1 ? this.single(operand) : this.grid(operand);
  }

  /** Implicit intersection. */
  single(operand: Operand): Scalar {
    if (operand instanceof Matrix) return operand.at(0, 0);
    if (!(operand instanceof Range)) return operand;
    const { top, left, bottom, right } = operand.area;
    const row = top === bottom ? top : this.own.row;
    const column = left === right ? left : this.own.column;
    return row < top || row > bottom || column < left || column > right
      ? VALUE
      : this.#read(operand.sheet, row, column);
  }

  /** The top left value. */
  first(operand: Operand): Scalar {
    return operand instanceof Range
      ? this.#read(operand.sheet, operand.area.top, operand.area.left)
      : this.single(operand);
  }

  /** For a reference that was worked out rather than written. */
  found(range: Range): Range {
    this.cells.observe(range.sheet, range.area);
    return range;
  }

  #read(sheet: number, row: number, column: number): Scalar {
    this.cells.require(sheet, cellArea(row, column));
    return this.cells.get(sheet, row, column);
  }
}
