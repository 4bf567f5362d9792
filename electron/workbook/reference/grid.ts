/** What an expression can evaluate to, besides one value: a reference, or an array. */
import { height, width, type Area } from '../../api/grid.ts';
import { CALC, NA, type CellError, type Scalar } from '../values/scalar.ts';

/** Larger arrays give #CALC!. */
export const MAX_ARRAY_CELLS = 2 ** 25;

/** A rectangle of values that can be read now. */
export interface Grid {
  readonly rows: number;
  readonly columns: number;
  /** The rows after these repeat the last of them. That keeps a whole column as cheap as its filled part. */
  readonly distinctRows: number;
  /** The cells that it shows, if it is not computed. */
  readonly source?: Range;
  at(row: number, column: number): Scalar;
}

export class Range {
  readonly sheet: number;
  readonly area: Area;

  constructor(sheet: number, area: Area) {
    this.sheet = sheet;
    this.area = area;
  }

  get rows(): number {
    return height(this.area);
  }

  get columns(): number {
    return width(this.area);
  }

  /** Counted from its own top left cell. It may reach past this range. */
  part(row: number, column: number, rows: number, columns: number): Range {
    const top = this.area.top + row;
    const left = this.area.left + column;
    return new Range(this.sheet, { top, left, bottom: top + rows - 1, right: left + columns - 1 });
  }
}

export class Matrix implements Grid {
  readonly rows: number;
  readonly columns: number;
  readonly distinctRows: number;
  readonly #values: readonly Scalar[];

  /** `values` has the distinct rows, one after another. */
  constructor(rows: number, columns: number, values: readonly Scalar[], distinctRows = values.length / columns) {
    this.rows = rows;
    this.columns = columns;
    this.distinctRows = distinctRows;
    this.#values = values;
  }

  static build(
    rows: number,
    columns: number,
    value: (row: number, column: number) => Scalar,
    distinctRows = rows,
  ): Matrix | CellError {
    if (distinctRows * columns > MAX_ARRAY_CELLS) return CALC;
    const values: Scalar[] = [];
    for (let row = 0; row < distinctRows; row++) {
      for (let column = 0; column < columns; column++) values.push(value(row, column));
    }
    return new Matrix(rows, columns, values);
  }

  at(row: number, column: number): Scalar {
    return this.#values[Math.min(row, this.distinctRows - 1) * this.columns + column] as Scalar;
  }

  part(row: number, column: number, rows: number, columns: number): Matrix | CellError {
    const distinctRows = Math.min(rows, Math.max(this.distinctRows - row, 1));
    return Matrix.build(rows, columns, (i, j) => this.at(row + i, column + j), distinctRows);
  }
}

/** Works out an element each time that it is read, so an array that turns out to have no room to spill costs nothing. */
export class DeferredMatrix extends Matrix {
  readonly #value: (row: number, column: number) => Scalar;

  private constructor(rows: number, columns: number, value: Matrix['at'], distinctRows: number) {
    super(rows, columns, [], distinctRows);
    this.#value = value;
  }

  static override build(rows: number, columns: number, value: Matrix['at'], distinctRows = rows): Matrix | CellError {
    return distinctRows * columns > MAX_ARRAY_CELLS ? CALC : new DeferredMatrix(rows, columns, value, distinctRows);
  }

  override at(row: number, column: number): Scalar {
    return this.#value(Math.min(row, this.distinctRows - 1), column);
  }
}

/** What OFFSET and INDIRECT give for an array of places. Most functions see only the first value of each range. */
export class RangeArray extends Matrix {
  /** Holds the place of each element in `elements`. */
  readonly places: Matrix;
  readonly elements: readonly Operand[];

  constructor(places: Matrix, elements: readonly Operand[], firstValues: readonly Scalar[]) {
    super(places.rows, places.columns, firstValues);
    this.places = places;
    this.elements = elements;
  }
}

export type Operand = Scalar | Range | Matrix;

export const isGrid = (value: Scalar | Grid): value is Grid =>
  typeof value === 'object' && value !== null && 'at' in value;

/** A single row or column repeats as far as needed; past the end of a longer one is #N/A. */
export function stretched(value: Scalar | Grid, row: number, column: number): Scalar {
  if (!isGrid(value)) return value;
  const i = value.rows === 1 ? 0 : row;
  const j = value.columns === 1 ? 0 : column;
  return i < value.rows && j < value.columns ? value.at(i, j) : NA;
}

/** Applies `each` to the elements that line up. */
export function broadcast(
  operands: readonly (Scalar | Grid)[],
  each: (values: Scalar[]) => Scalar,
  kind: Pick<typeof Matrix, 'build'> = Matrix,
): Matrix | CellError {
  const grids = operands.filter(isGrid);
  const rows = Math.max(...grids.map((grid) => grid.rows));
  const columns = Math.max(...grids.map((grid) => grid.columns));
  const distinctRows = Math.max(
    ...grids.map((grid) => (grid.rows > 1 && grid.rows < rows ? grid.rows + 1 : grid.distinctRows)),
  );
  return kind.build(rows, columns, (i, j) => each(operands.map((operand) => stretched(operand, i, j))), distinctRows);
}
