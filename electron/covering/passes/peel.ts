import { Refusal } from '../../api/refusal.ts';
import type { Work } from '../../platform/work.ts';
import type { Site } from './atoms.ts';
import { fill } from './greedy.ts';

/**
 * Removes every atom that a covering can do without, or that overfills a packing. The losses name the suspects, and
 * each is then tried on the counts as they are by its turn. Losses only rise as words go, so one pass leaves none.
 */
export function* peel({ fields, atomOf, losses }: Site): Work {
  const covers = fields.cell.goal === 'covering';
  let violation = yield* fields.violation();
  if (!covers && violation === 0) return;
  const words = fields.words();
  const lossOf = yield* losses.of(words);
  const suspects = words.filter((_, index) => lossOf[index]! < (covers ? 1 : fields.space.ballSize));
  for (const word of suspects) {
    if (!fields.holds(word)) continue;
    const atom = atomOf(word);
    yield* fields.remove(atom);
    const without = yield* fields.violation();
    if (covers ? without === violation : without < violation) violation = without;
    else yield* fields.add(atom);
  }
}

/** Makes a valid code of any words: a covering with no atom to spare, or a packing with no room for another. */
export function* complete(site: Site, inOrder = false): Work {
  const { fields } = site;
  const { goal, multiplicity } = fields.cell;
  if (goal === 'packing') yield* peel(site);
  yield* fill(site, { inOrder });
  if (goal === 'packing') return;
  if ((yield* fields.violation()) > 0) {
    throw new Refusal(`No code covers every point ${multiplicity} times, as some balls are smaller than that.`);
  }
  yield* peel(site);
}
