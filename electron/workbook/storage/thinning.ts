/** Which automatic checkpoints are worth keeping: all that are recent, and fewer the older they are. */
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** Up to each age, one is kept for each period. */
const TIERS = [
  { age: 2 * HOUR, period: 1 },
  { age: 2 * DAY, period: HOUR },
  { age: 30 * DAY, period: DAY },
  { age: 364 * DAY, period: 7 * DAY },
];
/** So many of the newest stay whatever their age, so that a workbook which is seldom used has a history too. */
const ALWAYS_KEPT = 10;

/** Those to drop, of checkpoints given oldest first. A period keeps its first, so one that is kept is not displaced. */
export function thinnedOut<T extends { readonly time: number }>(checkpoints: readonly T[], now: number): T[] {
  const taken = new Set<string>();
  return checkpoints.slice(0, -ALWAYS_KEPT).filter(({ time }) => {
    const tier = TIERS.find(({ age }) => now - time < age);
    if (!tier) return true;
    const slot = `${tier.period} ${Math.floor(time / tier.period)}`;
    if (taken.has(slot)) return true;
    taken.add(slot);
    return false;
  });
}
