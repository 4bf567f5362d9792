/** Compiles the hot subset of formulas to bytecode. */
import { someNode, type Call, type Expression } from '../formula/expression.ts';
import { fixed, sameShape, type Reference } from '../formula/formula.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { drawNumbers } from '../functions/volatile.ts';
import type { Calculation } from '../model/calculation.ts';
import { RELATIONS } from '../values/coercion.ts';
import { REF } from '../values/scalar.ts';
import { Assembly, SCRATCH_SHEET, type Op, type Stage } from './bytecode.ts';
import { CONSTANT_CALLS, OTHER_CALLS, SCALAR_CALLS, isCostly, mayBeBlank, presentName } from './calls.ts';
import { CHOICE_CALLS } from './choice-calls.ts';
import { LIBRARY_CALLS } from './library-calls.ts';
import { Obstacle, REASONS, demand, lacksFunction } from './obstacles.ts';

/** `rows` is many rows at once, `cell` a lone row, and `sweep` rows that run one by one and so cannot have stages. */
export type Flavour = 'rows' | 'cell' | 'sweep';

export interface Compiled {
  readonly main: Assembly;
  /** Stage n writes the nth of the scratch columns that the program is given. */
  readonly stages: readonly Stage[];
}

/** Emits a call of one function, given its arguments. */
export type Emit = (compiler: Compiler, operands: readonly Expression[]) => void;

const OPERATORS: Readonly<Record<string, Op>> = {
  '+': 'Add',
  '-': 'Subtract',
  '*': 'Multiply',
  '/': 'Divide',
  '^': 'Power',
  '&': 'Concatenate',
};

/** The ranges that an array expression runs over, element by element. */
interface Elements {
  shape?: Reference;
  readonly walked: boolean;
}

export class Compiler {
  out = new Assembly();
  readonly stages: Stage[] = [];
  readonly flavour: Flavour;
  readonly #expression: Expression;
  readonly #references: Calculation['references'];
  readonly #intersects: boolean;
  #elements: Elements | undefined;
  #inStage = false;

  constructor({ expression, references, mode }: Calculation, flavour: Flavour) {
    this.#expression = expression;
    this.#references = references;
    this.#intersects = mode === 'legacy';
    this.flavour = flavour;
  }

  /** The reference that the expression is, which must be a written one. */
  reference(expression: Expression | undefined): Reference {
    const reference = expression?.type === 'reference' ? this.#references[expression.slot] : undefined;
    demand(reference, REASONS.unwrittenRange);
    return reference;
  }

  /** Which of its cell's random numbers the call with these arguments draws. */
  drawNumber(operands: readonly Expression[]): number {
    return drawNumbers(this.#expression).get(operands)!;
  }

  /** The first range in the expression that is more than a cell. */
  rangeIn(expression: Expression): Reference | undefined {
    if ('operands' in expression)
      return expression.operands
        .values()
        .map((operand) => this.rangeIn(operand))
        .find(Boolean);
    const reference = expression.type === 'reference' ? this.#references[expression.slot] : undefined;
    return reference && reference.form !== 'cell' ? reference : undefined;
  }

  /** Whether the expression can go in a stage: it has one value for all rows, and stages are possible here. */
  canStage(expression: Expression): boolean {
    return this.flavour !== 'sweep' && !this.#inStage && (this.flavour === 'cell' || this.#isUniform(expression));
  }

  /** Compiles a stage with `emit`, and returns the scratch cells that it fills. */
  stage(rows: number, emit: () => void): Reference {
    const main = this.out;
    const program = (this.out = new Assembly());
    this.#inStage = true;
    try {
      emit();
    } finally {
      [this.out, this.#inStage] = [main, false];
    }
    const column = fixed(this.stages.push({ program, rows }) - 1);
    return {
      sheet: SCRATCH_SHEET,
      qualified: true,
      form: 'area',
      rows: [fixed(0), fixed(rows - 1)],
      columns: [column, column],
    };
  }

  /** While `emit` runs, each range stands for its current element. They must all have one shape. */
  overElements(walked: boolean, emit: () => void): void {
    this.#elements = { walked };
    try {
      emit();
    } finally {
      this.#elements = undefined;
    }
  }

  values(expressions: readonly Expression[]): void {
    for (const expression of expressions) this.value(expression);
  }

  /** Emits code that leaves the expression's one value on the stack. */
  value(expression: Expression | undefined): void {
    demand(expression, REASONS.emptyArgument);
    if (this.flavour === 'cell' || this.#elements || !('operands' in expression) || !this.#isUniform(expression)) {
      this.#emit(expression);
      return;
    }
    // What is the same for every row is worked out once: in a stage if it reads ranges, or else by the reference.
    const readsRanges = this.rangeIn(expression) !== undefined;
    // Implicit intersection makes even a fixed range differ from row to row.
    const canBeParameter = !(this.#intersects && readsRanges);
    const staysInline = !this.#inStage && (!readsRanges || this.flavour === 'sweep');
    if (staysInline && canBeParameter && someNode(expression, isCostly)) {
      this.out.constant(expression);
      return;
    }
    const undo = this.out.mark();
    const stageCount = this.stages.length;
    try {
      if (
        readsRanges &&
        this.canStage(expression) &&
        !(expression.type === 'call' && expression.name === 'SUMPRODUCT')
      ) {
        const cell = this.stage(1, () => {
          this.#emit(expression);
        });
        this.out.emit('Cell', 0, this.out.range(cell));
      } else {
        this.#emit(expression);
      }
    } catch (error) {
      if (!(error instanceof Obstacle) || !canBeParameter) throw error;
      undo();
      this.stages.length = stageCount;
      this.out.constant(expression);
    }
  }

  #isUniform(expression: Expression): boolean {
    return !someNode(expression, (node) => {
      if (node.type === 'reference') return this.#references[node.slot]?.rows.some((edge) => edge.step === 1) ?? false;
      return node.type === 'call' && FUNCTIONS.get(node.name)?.readsOwnRow === true;
    });
  }

  #emit(expression: Expression): void {
    switch (expression.type) {
      case 'literal':
        this.out.constant(expression.value);
        return;
      case 'missing':
        this.out.constant(0);
        return;
      case 'reference':
        this.#load(this.#references[expression.slot]);
        return;
      case 'unary':
        this.value(expression.operands[0]);
        if (expression.operator !== '+') this.out.emit(expression.operator === '-' ? 'Negate' : 'Percent', 1);
        return;
      case 'binary': {
        const { operator, operands, snaps } = expression;
        const op = OPERATORS[operator];
        // Concatenations are learned from single values only.
        demand(op !== 'Concatenate' || !this.#elements, REASONS.productJoin);
        demand(op ?? operator in RELATIONS, REASONS.combinedRanges);
        this.values(operands);
        if (op) this.out.emit(op, 2, 0, snaps ? 1 : 0);
        else this.out.emit('Compare', 2, RELATIONS[operator as keyof typeof RELATIONS]);
        return;
      }
      case 'call':
        this.#call(expression);
        return;
      default:
        // Names have been replaced by what they stand for.
        throw new Obstacle(REASONS.arrayConstant);
    }
  }

  #load(reference: Reference | null | undefined): void {
    const elements = this.#elements;
    if (!reference) {
      this.out.constant(REF);
    } else if (reference.form === 'cell') {
      this.out.emit('Cell', 0, this.out.range(reference));
    } else {
      demand(elements, REASONS.arrayResult);
      demand(sameShape(reference, (elements.shape ??= reference)), REASONS.productShapes);
      this.out.emit(elements.walked ? 'Cell' : 'Element', 0, this.out.range(reference, { walked: elements.walked }));
    }
  }

  #call(call: Call): void {
    const { name, operands } = call;
    const definition = FUNCTIONS.get(name);
    if (!definition) throw new Obstacle(REASONS.unknownFunction(name));
    if (operands.length < definition.fewest || operands.length > definition.most)
      throw new Obstacle(REASONS.argumentCount(name));
    const op = SCALAR_CALLS.get(name);
    if (op) {
      this.values(operands);
      this.out.emit(op, operands.length);
      return;
    }
    const constant = CONSTANT_CALLS.get(name);
    if (constant !== undefined) {
      this.out.constant(constant);
      return;
    }
    const present = presentName(name);
    const emit = OTHER_CALLS.get(present);
    if (!emit) throw new Obstacle(lacksFunction(name));
    if (CHOICE_CALLS.has(name)) demand(operands[0]!.type !== 'missing', REASONS.emptyArgument);
    if (this.#elements && (name === 'IF' || name === 'IFERROR' || name === 'IFNA')) {
      // With one condition for all the elements, the shape of the result would depend on the branch taken.
      demand(this.rangeIn(operands[0]!) ?? !this.rangeIn(call), REASONS.productChoice);
    } else if (this.#elements && !LIBRARY_CALLS.has(present)) {
      throw new Obstacle(REASONS.productCall(name));
    }
    emit(this, operands);
  }
}

/** Names what makes a formula find its precedents as it is evaluated. */
function precedentFinder({ expression, references }: Calculation): string {
  let reason: string = REASONS.computedRange;
  someNode(expression, (node) => {
    const finds = node.type === 'call' && FUNCTIONS.get(node.name)?.findsPrecedents?.(node.operands, references);
    if (finds) reason = OTHER_CALLS.has(node.name) ? REASONS.criteriaShapes : lacksFunction(node.name);
    return finds === true;
  });
  return reason;
}

/** No part of a formula with these can be worked out apart from the rest. */
function syntaxObstacle(expression: Expression): string | undefined {
  let reason: string | undefined;
  someNode(expression, (node) => {
    if (node.type === 'let' || node.type === 'lambda' || node.type === 'apply' || node.type === 'defined')
      reason = REASONS.variables;
    else if (node.type === 'sheets') reason = REASONS.runOfSheets;
    else if (node.type === 'binary' && node.operator === ',') reason = REASONS.combinedRanges;
    return reason !== undefined;
  });
  return reason;
}

/** The compiled formula, or the reason that there is none. */
function attempt(calculation: Calculation, flavour: Flavour): Compiled | string {
  const { expression, mode, findsPrecedents } = calculation;
  if (findsPrecedents) return precedentFinder(calculation);
  if (typeof mode === 'object') return REASONS.fixedArray;
  const obstacle = syntaxObstacle(expression);
  if (obstacle !== undefined) return obstacle;
  const compiler = new Compiler(calculation, flavour);
  try {
    compiler.value(expression);
    if (mayBeBlank(expression)) {
      compiler.out.constant(0);
      compiler.out.emit('IfBlank', 2);
    }
  } catch (error) {
    if (error instanceof Obstacle) return error.message;
    throw error;
  }
  return { main: compiler.out, stages: compiler.stages };
}

/** Undefined for a formula that only the reference can evaluate. */
export function compile(calculation: Calculation, flavour: Flavour): Compiled | undefined {
  const outcome = attempt(calculation, flavour);
  return typeof outcome === 'string' ? undefined : outcome;
}

/** One sentence for the formula's author, or undefined if it does compile. */
export function whyNotCompiled(calculation: Calculation, flavour: Flavour): string | undefined {
  const outcome = attempt(calculation, flavour);
  return typeof outcome === 'string' ? outcome : undefined;
}
