/** The syntax tree of a formula. */
import type { Relation } from '../values/coercion.ts';
import type { Scalar } from '../values/scalar.ts';

export type Arithmetic = '+' | '-' | '*' | '/' | '^';
/** The range, intersection and union of references. */
export type ReferenceOperator = ':' | ' ' | ',';

export type Expression =
  | { readonly type: 'literal'; readonly value: Scalar }
  | { readonly type: 'array'; readonly rows: readonly (readonly Scalar[])[] }
  /** An argument left empty. */
  | { readonly type: 'missing' }
  /** `slot` is its place among the formula's references. */
  | { readonly type: 'reference'; readonly slot: number }
  | { readonly type: 'name'; readonly name: string }
  | { readonly type: 'unary'; readonly operator: '+' | '-' | '%'; readonly operands: readonly [Expression] }
  | {
      readonly type: 'binary';
      readonly operator: Arithmetic | Relation | ReferenceOperator | '&';
      readonly operands: readonly [Expression, Expression];
      /** Set on the last addition or subtraction of a formula, whose near-zero result Excel makes zero. */
      readonly snaps?: boolean;
    }
  | { readonly type: 'call'; readonly name: string; readonly operands: readonly Expression[] }
  /** Part of a table. With no name it is the table that the formula stands in. */
  | {
      readonly type: 'structured';
      readonly table: string;
      /** None, one, or the two ends of a run. */
      readonly columns: readonly string[];
      /** Of `all`, `data`, `headers`, `totals` and `this row`. */
      readonly sections: readonly string[];
    }
  /** The same cells on each of a run of sheets. */
  | { readonly type: 'sheets'; readonly operands: readonly Expression[] }
  /** A value for each name, and then the body. These names, like all variables, have their case folded. */
  | { readonly type: 'let'; readonly names: readonly string[]; readonly operands: readonly Expression[] }
  /** The first `required` parameters must be given. */
  | {
      readonly type: 'lambda';
      readonly parameters: readonly string[];
      readonly required: number;
      readonly operands: readonly [Expression];
    }
  | { readonly type: 'variable'; readonly name: string }
  /** A call of its first operand, which should be a LAMBDA. */
  | { readonly type: 'apply'; readonly operands: readonly Expression[] }
  /** A name that holds a LAMBDA, by its place among a calculation's definitions. */
  | { readonly type: 'defined'; readonly index: number };

export type Call = Extract<Expression, { type: 'call' }>;
export type Structured = Extract<Expression, { type: 'structured' }>;

export const literal = (value: Scalar): Expression => ({ type: 'literal', value });

export function someNode(expression: Expression, test: (node: Expression) => boolean): boolean {
  return (
    test(expression) || ('operands' in expression && expression.operands.some((operand) => someNode(operand, test)))
  );
}

export function depthOf(expression: Expression): number {
  return 'operands' in expression ? 1 + Math.max(0, ...expression.operands.map(depthOf)) : 1;
}
