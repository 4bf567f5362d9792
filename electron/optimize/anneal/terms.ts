/** Ways to read a programme that the walk and the QUBO share. */
import type { Relation } from '../../api/optimize.ts';
import { toleranceAt, type Task } from '../task.ts';

/** Both minimise the objective times this. */
export const signOf = ({ objective }: Task): number => (objective?.sense === 'max' ? -1 : 1);

/** Between which values the rest of a row with this constant must lie, given some share of its tolerance. */
export function limitsOf(relation: Relation, constant: number, share: number): [least: number, most: number] {
  const tolerance = share * toleranceAt(constant);
  return [relation === '<=' ? -Infinity : -constant - tolerance, relation === '>=' ? Infinity : -constant + tolerance];
}
