/** A code is a union of atoms, which come and go whole: single words, or the orbits of a group of isometries. */
import type { Work } from '../../platform/work.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import type { Fields } from '../engine/fields.ts';
import type { Losses } from './losses.ts';

/** The words of the atom that has this one. While a code is a union of atoms, all of them have the same gain. */
export type AtomOf = (word: number) => Float64Array;

export const singleWords: AtomOf = (word) => Float64Array.of(word);

/** What the passes work with. */
export interface Site {
  readonly fields: Fields;
  readonly atomOf: AtomOf;
  readonly losses: Losses;
  readonly random: Random;
}

/** Long loops over words pause this often. */
export const WORDS_PER_PAUSE = 4096;

/** Removes the atoms of the words in turn, until at least `count` words have gone. Returns those. */
export function* removeAtoms({ fields, atomOf }: Site, words: Iterable<number>, count: number): Work<Set<number>> {
  const removed = new Set<number>();
  for (const word of words) {
    if (removed.size >= count) break;
    if (!removed.has(word)) for (const member of atomOf(word)) removed.add(member);
  }
  yield* fields.remove(Float64Array.from(removed));
  return removed;
}
