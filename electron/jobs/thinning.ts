/** The newest few are what a damaged checkpoint falls back on. */
const NEWEST_KEPT = 3;

/** At most `limit` of `items`, which are in order of `position`: the newest, the first, and the rest evenly spread. */
export function thin<T>(items: readonly T[], limit: number, position: (item: T) => number): T[] {
  if (limit <= NEWEST_KEPT) return items.slice(-limit);
  const kept = [...items];
  const gapWithout = (index: number): number => position(kept[index + 1]!) - position(kept[index - 1]!);
  while (kept.length > limit) {
    let least = 1;
    for (let index = 2; index < kept.length - NEWEST_KEPT; index++) {
      if (gapWithout(index) < gapWithout(least)) least = index;
    }
    kept.splice(least, 1);
  }
  return kept;
}
