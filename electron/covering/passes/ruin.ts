/** Ways to choose the words that a round takes out. Each gives every word a key, and the lowest go. */
import type { AxisFacts } from '../../addon/covering.ts';
import type { Work } from '../../platform/work.ts';
import { removeAtoms, WORDS_PER_PAUSE, type Site } from './atoms.ts';
import { Heap } from './heap.ts';
import { leadersOf } from './leaders.ts';

export type Ruin = 'low' | 'cluster' | 'hole' | 'random';

type KeyOf = (word: number, index: number) => number;

/** Steps from one point to another. It needs only the shapes of the axes, so it serves every metric. */
function stepsBetween(axes: readonly AxisFacts[], a: number, b: number): number {
  let steps = 0;
  for (let axis = axes.length - 1; axis >= 0; axis--) {
    const { size, wraps, flat } = axes[axis]!;
    const restOfA = Math.floor(a / size);
    const restOfB = Math.floor(b / size);
    const gap = Math.abs(a - b - (restOfA - restOfB) * size);
    steps += flat ? Math.sign(gap) : wraps ? Math.min(gap, size - gap) : gap;
    a = restOfA;
    b = restOfB;
  }
  return steps;
}

/** A point of high gain, or undefined if no point has any. */
function* holeIn({ fields, random }: Site): Work<number | undefined> {
  yield* fields.map('gain');
  const leaders = yield* leadersOf(fields, { wanted: 8, least: 1, salt: random.between(1, 2 ** 32 - 1) });
  return leaders?.points[0];
}

function* keysFor(site: Site, ruin: Ruin, words: Float64Array): Work<KeyOf> {
  const { fields, random } = site;
  if (ruin === 'random') return () => random.next();
  if (ruin === 'low') {
    const losses = yield* site.losses.of(words);
    const lowest = losses.reduce((a, b) => Math.min(a, b));
    // Exponential jitter, on the scale of how far the losses lie above the lowest.
    const jitter = losses.reduce((sum, loss) => sum + loss - lowest, 1) / losses.length / 2;
    return (_, index) => losses[index]! - jitter * Math.log(1 - random.next());
  }
  const hole = ruin === 'hole' ? yield* holeIn(site) : undefined;
  const centre = hole ?? words[random.between(0, words.length - 1)]!;
  return (word) => stepsBetween(fields.space.axes, centre, word) + random.next();
}

/** The `count` words with the lowest keys, lowest first. */
function* lowestOf(words: Float64Array, count: number, keyOf: KeyOf): Work<number[]> {
  const kept = new Heap<{ word: number; key: number }>((a, b) => a.key > b.key);
  for (let index = 0; index < words.length; index++) {
    if (index % WORDS_PER_PAUSE === 0) yield;
    const key = keyOf(words[index]!, index);
    if (kept.size === count && key >= kept.top()!.key) continue;
    kept.push({ word: words[index]!, key });
    if (kept.size > count) kept.pop();
  }
  return Array.from({ length: kept.size }, () => kept.pop()!.word).reverse();
}

/** Removes atoms until at least `count` words have gone, and returns those. */
export function* ruinBy(site: Site, ruin: Ruin, count: number): Work<Set<number>> {
  const words = site.fields.words();
  if (words.length === 0 || count <= 0) return new Set();
  return yield* removeAtoms(site, yield* lowestOf(words, count, yield* keysFor(site, ruin, words)), count);
}
