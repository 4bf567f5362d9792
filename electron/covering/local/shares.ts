/** Shares work out by rank, so that what does best gets most and nothing starves. */

export interface Contender {
  /** The best that it has reached, where lower is better. Null until it has been tried. */
  readonly cost: number | null;
  /** The work that it has had, or has been promised. */
  readonly spent: number;
}

/** The one that is furthest behind its share, which falls as this power of its rank. Equals share their ranks. */
export function mostOwed<Item extends Contender>(
  contenders: readonly Item[],
  steepness: number,
  nextWork: (contender: Item) => number,
): Item | undefined {
  const costs = contenders.flatMap(({ cost }) => cost ?? []).sort((first, second) => first - second);
  const rankOf = ({ cost }: Item): number => (cost === null ? 0 : (costs.indexOf(cost) + costs.lastIndexOf(cost)) / 2);
  const turns = contenders.map(
    (contender) => (contender.spent + nextWork(contender)) * (1 + rankOf(contender)) ** steepness,
  );
  return contenders[turns.indexOf(Math.min(...turns))];
}

/** 1, 1, 2, 1, 1, 2, 4 and so on from 0: Luby's restarts, which give equal time to runs of every length. */
export function luby(index: number): number {
  const half = 2 ** Math.floor(Math.log2(index + 1));
  return index + 2 === 2 * half ? half : luby(index + 1 - half);
}
