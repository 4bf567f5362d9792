/** Large-neighbourhood search at a fixed size: ruin, recreate, and keep the result if it is no worse. */
import type { Work } from '../../platform/work.ts';
import type { Fields } from '../engine/fields.ts';
import type { Site } from './atoms.ts';
import { fill } from './greedy.ts';
import { ruinBy, type Ruin } from './ruin.ts';

/** In proportion to how often each is tried. */
const RUIN_MIX: readonly Ruin[] = ['low', 'low', 'low', 'hole', 'hole', 'hole', 'cluster', 'random'];
const MOST_RUINED = 16;
/** Greedy would often put back just what was taken out. */
const BAR_CHANCE = 0.5;
const SETBACK_CHANCE = 0.1;
/** A setback is accepted only up to this share of the violation, plus one. */
const SETBACK_SHARE = 0.25;

/** A packing that could not be brought up to the size is no solution, however little its excess. */
export function* violationAt(fields: Fields, size: number): Work<number> {
  return fields.cell.goal === 'packing' && fields.size < size ? Infinity : yield* fields.violation();
}

/** Returns the violation that it leaves. */
export function* lnsRound(site: Site, size: number): Work<number> {
  const { fields, random } = site;
  const words = fields.words();
  const before = yield* violationAt(fields, size);
  const count = Math.floor(Math.min(MOST_RUINED, words.length / 2 + 1) ** random.next());
  const removed = yield* ruinBy(site, random.pick(RUIN_MIX), count);
  yield* fill(site, random.chance(BAR_CHANCE) ? { size, barred: removed } : { size });
  const after = yield* violationAt(fields, size);
  if (after <= before || (after <= before * (1 + SETBACK_SHARE) + 1 && random.chance(SETBACK_CHANCE))) return after;
  yield* fields.assign(words);
  return before;
}

/** Holds the counts, which have only ever been nudged, to a recount. A difference is a fault of the device. */
export function* checkDrift(fields: Fields): Work {
  const differing = yield* fields.drift(fields.words());
  if (differing > 0) throw new Error(`The coverage counts have drifted at ${differing} points.`);
}
