import { solverSettings } from '../../electron/api/ising.ts';
import type { Model } from '../../electron/ising/model.ts';
import { Solver } from '../../electron/ising/solver.ts';
import { CPU } from '../support/backends.ts';

export type Settings = Parameters<typeof solverSettings.parse>[0];

export function model(
  kind: Model['kind'],
  linear: readonly number[],
  terms: readonly (readonly [head: number, tail: number, weight: number])[],
  rest: Partial<Model> = {},
): Model {
  return {
    kind,
    sense: 'min',
    names: linear.map((_, i) => `x${i}`),
    offset: 0,
    linear: Float64Array.from(linear),
    heads: Uint32Array.from(terms, (term) => term[0]),
    tails: Uint32Array.from(terms, (term) => term[1]),
    weights: Float64Array.from(terms, (term) => term[2]),
    ...rest,
  };
}

/** The definition of the objective, in plain floating point. */
export function plainObjective({ kind, offset, linear, heads, tails, weights }: Model, bits: ArrayLike<number>) {
  const value = (i: number) => (kind === 'ising' ? 2 * bits[i]! - 1 : bits[i]!);
  const term = (a: number, b: number) => (kind === 'maxcut' ? Number(a !== b) : a * b);
  return (
    offset +
    linear.reduce((sum, weight, i) => sum + weight * value(i), 0) +
    weights.reduce((sum, weight, k) => sum + weight * term(value(heads[k]!), value(tails[k]!)), 0)
  );
}

export const everyAssignment = ({ names }: Model) =>
  Array.from({ length: 2 ** names.length }, (_, state) => Uint8Array.from(names, (_, i) => (state >> i) & 1));

export const start = (problem: Model, settings: Settings = {}, state?: Uint8Array, compute = CPU) =>
  new Solver(problem, solverSettings.parse(settings), compute, state);

export function solve(...parameters: Parameters<typeof start>) {
  using solver = start(...parameters);
  while (solver.step());
  return { ...solver.best!, ...solver.progress(), plan: solver.plan, stopped: solver.stopped, state: solver.save() };
}
