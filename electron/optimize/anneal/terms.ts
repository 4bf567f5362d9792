/** Ways to read a programme that the walk and the QUBO share. */
import type { Relation } from '../../api/optimize.ts';
import type { Polynomial } from '../programme.ts';
import { toleranceAt, type Task } from '../task.ts';

/** Both minimise the objective times this. */
export const signOf = ({ objective }: Task): number => (objective?.sense === 'max' ? -1 : 1);

/** Visits each pair once, with `first <= second`, in either layout. */
export function forEachProduct(
  { products }: Polynomial,
  visit: (first: number, second: number, weight: number) => void,
): void {
  if (products?.layout === 'sparse') {
    const { first, second, weights } = products;
    for (let k = 0; k < weights.length; k++) visit(first[k]!, second[k]!, weights[k]!);
  } else if (products) {
    const { variables, weights } = products;
    for (let i = 0; i < variables.length; i++) {
      for (let j = i; j < variables.length; j++) {
        const weight = weights[i * variables.length + j]!;
        if (weight !== 0) visit(variables[i]!, variables[j]!, i === j ? weight : 2 * weight);
      }
    }
  }
}

/** Between which values the rest of a row with this constant must lie, given some share of its tolerance. */
export function limitsOf(relation: Relation, constant: number, share: number): [least: number, most: number] {
  const tolerance = share * toleranceAt(constant);
  return [relation === '<=' ? -Infinity : -constant - tolerance, relation === '>=' ? Infinity : -constant + tolerance];
}
