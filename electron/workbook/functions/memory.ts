/** Keeps what was worked out from whole ranges, so that a RANK filled down beside its range sorts it only once. */
import { Matrix, type Grid, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { isTable } from './arguments.ts';

interface Memory {
  readonly sources: readonly object[];
  readonly result: unknown;
}

/** By the first source's version, then by name. */
const memories = new WeakMap<object, Map<string, Memory>>();

/** An array never changes, so it is its own version. */
const versionOf = (scope: Scope, grid: Grid): object | undefined =>
  grid instanceof Matrix ? grid : scope.cells.caches?.versionOf(grid);

/** `compute` must depend on nothing but the name and the values of the grids, and nobody may change its result. */
export function remembered<T>(scope: Scope, name: string, grids: readonly Grid[], compute: () => T): T {
  const sources = grids.map((grid) => versionOf(scope, grid));
  if (!sources.every((source) => source !== undefined)) return compute();
  const byName = memories.get(sources[0]!) ?? new Map<string, Memory>();
  const known = byName.get(name);
  if (known?.sources.length === sources.length && known.sources.every((source, i) => source === sources[i])) {
    return known.result as T;
  }
  const result = compute();
  memories.set(sources[0]!, byName.set(name, { sources, result }));
  return result;
}

/** The same for arguments, where they are all ranges or arrays. */
export function rememberedOf<T>(
  scope: Scope,
  name: string,
  operands: readonly (Operand | undefined)[],
  compute: () => T,
): T {
  if (!operands.every(isTable)) return compute();
  return remembered(
    scope,
    name,
    operands.map((operand) => scope.grid(operand)),
    compute,
  );
}
