/** The hidden names in which Excel's Solver keeps a sheet's model. docs/optimising.md says how they are read. */
import type { Constraint, DecisionKind } from '../../api/optimize.ts';

const OPTIONS = 'cvg drv eng est itr lin mip mni mrt msl nod nwt pre rbv rsd scl sho ssz tim tmp tol ver';
const OF_THE_MODEL = /^solver_(?:adj|neg|num|opt|rlx|typ|val|(?:lhs|rel|rhs)\d+)$/i;
const OF_THE_OPTIONS = new RegExp(`^solver_(?:${OPTIONS.replaceAll(' ', '|')})$`, 'i');

export const statesModel = (name: string): boolean => OF_THE_MODEL.test(name);
export const isSolverName = (name: string): boolean => statesModel(name) || OF_THE_OPTIONS.test(name);

export type EntryKind = Constraint['relation'] | Exclude<DecisionKind, 'continuous'>;

/** `solver_relN` and `solver_typ` count these from 1. */
export const ENTRY_KINDS: readonly EntryKind[] = ['<=', '=', '>=', 'integer', 'binary', 'allDifferent'];
export const GOALS = ['max', 'min', 'value'] as const;

/** Of the options that are on or off. */
export const [YES, NO] = [1, 2];
