/** What a cell allows the local search, and what that costs, before anything is allocated. */
import { BYTES_PER_NODE, type Group } from '../../addon/covering-crew.ts';
import type { Space } from '../../addon/covering.ts';
import type { Cell, CoveringSettings } from '../../api/covering.ts';
import type { Family } from '../symmetry/families.ts';

export interface Scope {
  readonly cell: Cell;
  readonly space: Space;
  /** The user's group, or whether others are tried. */
  readonly given: Group | 'auto' | 'none';
  readonly share?: CoveringSettings['share'];
  readonly threads: number;
  /** For each thread. */
  readonly bytes: number;
}

/** Lower is better, for either goal. */
export const costOf = ({ goal }: Cell, words: number): number => (goal === 'packing' ? -words : words);

/** About how many words a perfect code would have. */
export const idealSize = ({ cell, space }: Scope): number =>
  Math.min(space.points, (cell.multiplicity * space.points) / space.ballSize);

/** Whether a typical group of this order fits. It follows the choice that native/covering/search/trial.cpp makes. */
export function fits({ cell, space, bytes }: Scope, tables: Family['tables'], order: number): boolean {
  const orbits = space.points / order;
  const isPlain = cell.goal === 'covering' && cell.multiplicity === 1;
  const slides = isPlain && order === 1 && space.axes.every(({ flat }) => flat);
  if (slides && 7 * orbits <= bytes && orbits <= 2000 * space.ballSize) return true;
  if ((tables === 'space' ? space.points : orbits) * BYTES_PER_NODE > bytes) return false;
  if (orbits * (64 + Math.min(orbits, space.ballSize) * (isPlain ? 4 : 8)) <= bytes) return true;
  const isShifted = tables === 'quotient' && space.axes.every(({ size }) => size <= 64);
  const rowBytes = (isShifted ? 24 : orbits / 8) + (1.5 * orbits) / space.ballSize;
  return isPlain && orbits <= 384 * space.ballSize && orbits * rowBytes <= bytes;
}

/** The most that one trial takes, which is when its group is trivial. */
export const mostBytes = ({ space, bytes }: Scope): number => Math.min(bytes, space.points * (96 + 8 * space.ballSize));

/** A guess at the work of a first trial, in nanoseconds: its search, its rows, its tables and its words. */
export function firstWork(scope: Scope, tables: Family['tables'], order: number): number {
  const { points, ballSize } = scope.space;
  const orbits = points / order;
  const rows = tables === 'quotient' ? 30 : Math.min(orbits, 1000);
  const nodes = tables === 'space' ? points : orbits;
  return 1e6 + 4e4 * orbits ** 0.75 + 2 * rows * ballSize + 30 * nodes + 200 * Math.max(order, idealSize(scope));
}
