/** The conditions of SUMIF and its relatives, such as 5, ">=2024-01-01" and "north*". */
import { holds, orderAlike, readBoolean, readNumber, sameKey, sortType, type Relation } from '../values/coercion.ts';
import { CellError, type Scalar } from '../values/scalar.ts';
import { hasWildcards, wildcardMatcher } from './wildcards.ts';

export interface Criterion {
  readonly relation: Relation;
  /** Null for a bare "=" or "<>", which ask whether the cell is blank. */
  readonly operand: Scalar;
}

export function readCriterion(value: Scalar): Criterion {
  if (typeof value !== 'string') return { relation: '=', operand: value ?? 0 };
  const relation = /^(?:<>|<=|>=|[<>=])/.exec(value)?.[0] as Relation | undefined;
  const text = value.slice(relation?.length);
  if (text === '') return relation ? { relation, operand: null } : { relation: '=', operand: '' };
  return {
    relation: relation ?? '=',
    operand: readNumber(text)?.value ?? readBoolean(text) ?? CellError.of(text.toUpperCase()) ?? text,
  };
}

/** Whether it matches more than the cells whose key is its operand. */
export const isPattern = ({ relation, operand }: Criterion): boolean =>
  typeof operand === 'string' && (relation === '=' || relation === '<>') && (operand === '' || hasWildcards(operand));

function equalityTest(criterion: Criterion): (cell: Scalar) => boolean {
  const { relation, operand } = criterion;
  if (operand === '') return (cell) => cell === '' || cell === null;
  if (typeof operand === 'string' && isPattern(criterion)) {
    const matches = wildcardMatcher(operand);
    return (cell) => typeof cell === 'string' && matches(cell);
  }
  // The text "5" is equal to 5, and also not equal to it.
  if (typeof operand === 'number' && relation === '=') {
    return (cell) => (typeof cell === 'string' ? readNumber(cell)?.value : cell) === operand;
  }
  return (cell) => sameKey(cell, operand);
}

export function testFor(criterion: Criterion): (cell: Scalar) => boolean {
  const { relation, operand } = criterion;
  if (relation === '=' || relation === '<>') {
    const isEqual = equalityTest(criterion);
    return relation === '=' ? isEqual : (cell) => !isEqual(cell);
  }
  return (cell) =>
    sortType(cell) >= 0 && sortType(cell) === sortType(operand) && holds(relation, orderAlike(cell, operand));
}
