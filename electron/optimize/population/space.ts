/** Where a search may look. */
import { clamp } from '../../api/numbers.ts';
import type { Programme } from '../programme.ts';
import type { Task } from '../task.ts';
import { impliedBox, linearRows, type Box, type LinearRow } from './linear-rows.ts';

/** Stands in for a missing bound. Whole numbers are exact up to here. */
export const FARTHEST = 1e15;

export class Space implements Box {
  readonly task: Task;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly linearRows: readonly LinearRow[];
  /** These three leave out the variables that can take only one value. No integer is in a permutation. */
  readonly continuous: readonly number[];
  readonly integers: readonly number[];
  readonly permutations: Task['permutations'];

  constructor(task: Task, programme: Programme) {
    this.task = task;
    this.linearRows = linearRows(task, programme);
    const { lower, upper } = impliedBox(task, this.linearRows);
    this.lower = lower.map((bound, index) => (bound > -Infinity ? bound : Math.min(upper[index]!, 0) - FARTHEST));
    this.upper = upper.map((bound, index) => (bound < Infinity ? bound : Math.max(lower[index]!, 0) + FARTHEST));
    for (const set of task.permutations)
      for (const index of set) [this.lower[index], this.upper[index]] = [1, set.length];
    const permuted = new Set(task.permutations.flat());
    const free = [...lower.keys()].filter((index) => lower[index]! < upper[index]! && !permuted.has(index));
    this.continuous = free.filter((index) => !task.variables[index]!.isInteger);
    this.integers = free.filter((index) => task.variables[index]!.isInteger);
    this.permutations = task.permutations.filter(({ length }) => length > 1);
  }

  get discreteCount(): number {
    return this.permutations.reduce((sum, { length }) => sum + length, this.integers.length);
  }

  get dimension(): number {
    return this.discreteCount + this.continuous.length;
  }

  /** How many points it has, which may be infinite. */
  get size(): number {
    if (this.continuous.length > 0) return Infinity;
    const orders = this.permutations.flatMap((set) => set.map((_, index) => index + 1));
    const values = this.integers.map((variable) => this.widthOf(variable) + 1);
    return orders.concat(values).reduce((product, factor) => product * factor, 1);
  }

  widthOf(variable: number): number {
    return this.upper[variable]! - this.lower[variable]!;
  }

  clamp(variable: number, value: number): number {
    return clamp(value, this.lower[variable]!, this.upper[variable]!);
  }
}
