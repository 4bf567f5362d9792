/** The scope of one call. It lets the reference's own function run, and notes whether that looks at anything symbolic. */
import type { Expression } from '../../workbook/formula/expression.ts';
import type { FunctionDefinition } from '../../workbook/functions/definition.ts';
import type { Calls } from '../../workbook/reference/calls.ts';
import { Matrix, Range, type Grid, type Operand } from '../../workbook/reference/grid.ts';
import { Scope } from '../../workbook/reference/scope.ts';
import { operandOf, type Term } from '../../workbook/reference/terms.ts';
import { NA, type Scalar } from '../../workbook/values/scalar.ts';
import type { Carrier } from './carriers.ts';
import { isSymbolic } from './symbols.ts';

export interface SymbolicScope extends Scope {
  holdsSymbol(range: Range): boolean;
}

function someCell(grid: Grid, test: (value: Scalar) => boolean): boolean {
  for (let column = 0; column < grid.columns; column++)
    for (let row = 0; row < grid.distinctRows; row++) if (test(grid.at(row, column))) return true;
  return false;
}

/** Throwing costs about as much as going through a stand-in of this size. */
const MOST_STAND_IN_CELLS = 32;
const GIVE_UP = new Error('A function has met a large table of symbols');

export class Watch extends Scope {
  #sawSymbol = false;
  #mayGiveUp = false;
  /** How many arguments were asked for as single values. */
  #valuesRead = 0;
  readonly #outer: SymbolicScope;
  readonly #operands: readonly Expression[];
  readonly #carrier: Carrier | undefined;
  /** By place. */
  readonly #terms: (Term | undefined)[] = [];
  #isWatching = true;

  constructor(outer: SymbolicScope, operands: readonly Expression[], carrier: Carrier | undefined) {
    super(outer.cells, outer.own, outer.intersects);
    this.#outer = outer;
    this.#operands = operands;
    this.#carrier = carrier;
  }

  override get calls(): Calls {
    return this.#outer.calls;
  }

  get formula(): Expression {
    return this.#outer.formula;
  }

  /** Whether the function took each argument as one value, and so is applied to each element of an array. */
  get isElementwise(): boolean {
    return this.#valuesRead === this.#operands.filter(({ type }) => type !== 'missing').length;
  }

  /**
   * Undefined if the function saw a symbol. Afterwards everything is shown as it is, and no argument is evaluated again.
   * If it `mayGiveUp`, `isElementwise` means nothing.
   */
  attempt(definition: FunctionDefinition, mayGiveUp: boolean): Term | undefined {
    this.#mayGiveUp = mayGiveUp;
    try {
      const result = definition.call(this.#operands, this);
      return this.#sawSymbol ? undefined : result;
    } catch (error) {
      if (error !== GIVE_UP) throw error;
      return undefined;
    } finally {
      this.#isWatching = false;
      this.intersects = this.#outer.intersects;
    }
  }

  isOmitted(expression: Expression): boolean {
    return this.#outer.isOmitted(expression);
  }

  evaluate(expression: Expression): Operand {
    return operandOf(this.term(expression));
  }

  term(expression: Expression): Term {
    const place = this.#operands.indexOf(expression);
    let term = this.#terms[place];
    if (term === undefined) {
      term = this.intersects ? this.#outer.term(expression) : this.#outer.termAsArray(expression);
      if (place >= 0) this.#terms[place] = term;
    }
    if (!this.#isWatching) return term;
    if (this.#carrier?.carries(place) && this.#carrier.carries(this.#operands.lastIndexOf(expression))) {
      // Or else it would be taken for an error, and be the whole result.
      return isSymbolic(term) && !this.#carrier.chooses ? (this.#terms[place] = new Matrix(1, 1, [term])) : term;
    }
    if (term instanceof Matrix) return this.#hides(term) ? this.#standInFor(term) : term;
    return isSymbolic(term) ? this.#seen() : term;
  }

  override value(operand: Operand): Scalar | Grid {
    this.#valuesRead++;
    return super.value(operand);
  }

  override grid(operand: Operand): Grid {
    const isTable = operand instanceof Range || operand instanceof Matrix;
    return isTable && this.#watches(operand) && this.#hides(operand) ? this.#standInFor(operand) : super.grid(operand);
  }

  override single(operand: Operand): Scalar {
    const value = super.single(operand);
    return isSymbolic(value) && this.#watches(operand) ? this.#seen() : value;
  }

  /** This is how a lookup takes its result. */
  override first(operand: Operand): Scalar {
    const value = this.#outer.first(operand);
    return isSymbolic(value) && this.#isWatching && !this.#carrier ? this.#seen() : value;
  }

  #watches(operand: Operand): boolean {
    const carrier = this.#carrier;
    if (!this.#isWatching || !carrier) return this.#isWatching;
    // A variable may be both what is carried and its key.
    return [this.#terms.indexOf(operand), this.#terms.lastIndexOf(operand)].some(
      (place) => place < 0 || !carrier.carries(place),
    );
  }

  #hides(table: Range | Matrix): boolean {
    return (this.#sawSymbol ||= table instanceof Range ? this.#outer.holdsSymbol(table) : someCell(table, isSymbolic));
  }

  /** Quick to get through, since the result is thrown away. */
  #standInFor({ rows, columns }: Range | Matrix): Matrix {
    if (this.#mayGiveUp && rows * columns > MOST_STAND_IN_CELLS) throw GIVE_UP;
    return new Matrix(rows, columns, Array<Scalar>(columns).fill(NA));
  }

  #seen(): Scalar {
    this.#sawSymbol = true;
    return NA;
  }
}
