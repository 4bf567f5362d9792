/** A model with its references resolved: one entry for each cell to change and for each pair of values to compare. */
import type { Sense } from '../api/jobs.ts';
import type { Relation } from '../api/optimize.ts';
import type { Place } from '../workbook/formula/scanner.ts';

/** A point gives each variable a value, in the task's order. */
export type Point = Float64Array;

/** A binary cell is an integer from 0 to 1. */
export interface Variable {
  readonly place: Place;
  readonly isInteger: boolean;
  /** They may be infinite, and are whole for an integer. An engine never sees `lower > upper`. */
  readonly lower: number;
  readonly upper: number;
  /** What the cell holds now, or 0. It may be out of bounds. */
  readonly initial: number;
}

/** A cell that no decision can change has been replaced by its number. */
export type Operand = Place | number;

export interface Comparison {
  readonly left: Operand;
  readonly relation: Relation;
  readonly right: Operand;
}

export interface Task {
  readonly variables: readonly Variable[];
  /** Null when any feasible point will do. A target value is a row. */
  readonly objective: { readonly place: Place; readonly sense: Sense } | null;
  /** Those that compare a decision cell with a number are not here: they have tightened its bounds. */
  readonly rows: readonly Comparison[];
  /** Disjoint sets of variables. The n of a set take the values 1 to n, each once. */
  readonly permutations: readonly (readonly number[])[];
  /** Such as `Sheet1!B2`. */
  nameOf(place: Place): string;
}

/** As Excel's Solver has by default. */
const PRECISION = 1e-6;
/** Doubles cannot sum large amounts to within the precision. */
const RELATIVE_PRECISION = 1e-12;

/** How far two values of about this size may miss their relation, and still meet it. */
export const toleranceAt = (size: number): number => Math.max(PRECISION, RELATIVE_PRECISION * Math.abs(size));

/** By how much a row fails, given its left side less its right. */
export const excessOf = (relation: Relation, difference: number): number =>
  relation === '=' ? Math.abs(difference) : Math.max(0, relation === '<=' ? difference : -difference);

/** What a row or an objective that is no number counts for, beside the excesses of others. */
export const NO_NUMBER = 1e30;
