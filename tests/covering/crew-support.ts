import { addon } from '../../electron/addon/addon.ts';
import type { Exhausted, Exhaustion, Finding, Group, NativeCrew, Trial } from '../../electron/addon/covering-crew.ts';
import type { Cell } from '../../electron/api/covering.ts';
import { describeSpace, nativeCellOf } from '../../electron/covering/engine/space.ts';
import { familiesOf } from '../../electron/covering/symmetry/families.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

export const TRIAL: Trial = {
  generators: [],
  translations: null,
  seed: 1,
  dissolves: false,
  start: new Float64Array(),
  patience: 1,
  mostWork: 0,
  target: 0,
  longestList: 1e6,
  bytes: 2 ** 28,
};

export const crewFor = (cell: Cell): NativeCrew =>
  new (addon().CoveringCrew)(nativeCellOf(cell), { ...cell, threads: 1 });

function reportOn(cell: Cell, send: (crew: NativeCrew) => void): Finding | Exhausted {
  const crew = crewFor(cell);
  try {
    send(crew);
    return crew.take(60_000, true)!;
  } finally {
    crew.close();
  }
}

export function attempt(cell: Cell, trial: Partial<Trial>): Finding {
  const target = cell.goal === 'packing' ? describeSpace(cell).points : 0;
  return reportOn(cell, (crew) => crew.attempt(0, { ...TRIAL, target, ...trial })) as Finding;
}

export const exhaust = (cell: Cell, exhaustion: Pick<Exhaustion, 'size'> & Partial<Exhaustion>): Exhausted =>
  reportOn(cell, (crew) =>
    crew.exhaust(0, { seed: 0, generators: [], path: [], work: 1e12, ...exhaustion }),
  ) as Exhausted;

/** One group of each family at each order, where a few draws give one. */
export function drawnGroups(cell: Cell, orders: readonly number[]): Group[] {
  const random = new Random(7);
  return familiesOf(describeSpace(cell)).flatMap((family) =>
    orders.flatMap((order) => Array.from({ length: 10 }, () => family.draw(order, random)).find(Boolean) ?? []),
  );
}
