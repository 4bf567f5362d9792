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
  | { readonly type: 'call'; readonly name: string; readonly operands: readonly Expression[] };

export type Call = Extract<Expression, { type: 'call' }>;

export const literal = (value: Scalar): Expression => ({ type: 'literal', value });

export function someNode(expression: Expression, test: (node: Expression) => boolean): boolean {
  return (
    test(expression) || ('operands' in expression && expression.operands.some((operand) => someNode(operand, test)))
  );
}

export function depthOf(expression: Expression): number {
  return 'operands' in expression ? 1 + Math.max(0, ...expression.operands.map(depthOf)) : 1;
}

/** Rebuilds the tree with each node that has no operands replaced. */
export function mapLeaves(expression: Expression, replace: (leaf: Expression) => Expression): Expression {
  if (!('operands' in expression)) return replace(expression);
  return { ...expression, operands: expression.operands.map((operand) => mapLeaves(operand, replace)) } as Expression;
}
