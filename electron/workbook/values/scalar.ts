/** The values that a cell can hold. */

/** In the order of ERROR.TYPE where Excel has one. An error's place here is its number in files and in native code. */
export const ERROR_CODES = [
  '#NULL!',
  '#DIV/0!',
  '#VALUE!',
  '#REF!',
  '#NAME?',
  '#NUM!',
  '#N/A',
  '#GETTING_DATA',
  '#SPILL!',
  '#CALC!',
  '#CIRC!',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

/** There is one instance of each error, so errors compare with `===`. */
export class CellError {
  static readonly all: readonly CellError[] = ERROR_CODES.map((code, index) => new CellError(code, index));

  readonly code: ErrorCode;
  readonly index: number;

  protected constructor(code: ErrorCode, index: number) {
    this.code = code;
    this.index = index;
  }

  static of(code: ErrorCode): CellError;
  static of(code: string): CellError | undefined;
  static of(code: string): CellError | undefined {
    return CellError.all.find((error) => error.code === code);
  }
}

export const NULL = CellError.of('#NULL!');
export const DIV0 = CellError.of('#DIV/0!');
export const VALUE = CellError.of('#VALUE!');
export const REF = CellError.of('#REF!');
export const NAME = CellError.of('#NAME?');
export const NUM = CellError.of('#NUM!');
export const NA = CellError.of('#N/A');
export const SPILL = CellError.of('#SPILL!');
export const CALC = CellError.of('#CALC!');
export const CIRC = CellError.of('#CIRC!');

/** Null is a blank. Numbers are finite, and never negative zero. */
export type Scalar = number | string | boolean | CellError | null;

export const isError = (value: unknown): value is CellError => value instanceof CellError;
