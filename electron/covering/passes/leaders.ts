/** Takes the top of the map, with a bound on all that is left in it. */
import { HASHED_RANKS, MAX_EXTRACTED } from '../../addon/covering.ts';
import type { Work } from '../../platform/work.ts';
import type { Fields } from '../engine/fields.ts';

export interface Request {
  /** From half to twice as many are taken, if there are so many. */
  readonly wanted: number;
  /** No lower value is of use. */
  readonly least: number;
  /** Breaks ties: zero for the order of the indices, and anything else for an order of its own. */
  readonly salt: number;
  /** A guess at how far below the maximum they end. A good one lets the queries skip most of the map. */
  readonly depth?: number | undefined;
}

export interface Leaders {
  /** In the order that breaks ties. */
  readonly points: Float64Array;
  readonly values: Float64Array;
  /** No other point is higher. */
  readonly rest: number;
  readonly depth: number;
}

export const MOST_WANTED = MAX_EXTRACTED / 2;

const BIN_BITS = 9;

/** The points from a value up: how many are in its bin, and how many above that. */
interface Floor {
  readonly value: number;
  readonly widthBits: number;
  readonly within: number;
  readonly above: number;
}

/** The highest bin from which there are enough points, or else the lowest. */
function* floorIn(fields: Fields, lowest: number, highest: number, wanted: number): Work<Floor> {
  const widthBits = Math.max(0, Math.ceil(Math.log2(highest - lowest + 1)) - BIN_BITS);
  const last = Math.floor((highest - lowest) / 2 ** widthBits) + 1;
  const bins = yield* fields.histogram('map', lowest, widthBits, last + 1);
  let [bin, above] = [last, 0];
  while (bin > 0 && above + bins[bin]! < wanted) above += bins[bin--]!;
  return { value: lowest + bin * 2 ** widthBits, widthBits, within: bins[bin]!, above };
}

function* floorOf(fields: Fields, highest: number, { wanted, least, depth = highest / 64 }: Request): Work<Floor> {
  let floor: Floor;
  let reach = Math.ceil(1.5 * depth) + 1;
  do {
    floor = yield* floorIn(fields, Math.max(least, highest - reach), highest, wanted);
    reach *= 4;
  } while (floor.above + floor.within < wanted && floor.value > least);
  while (floor.above + floor.within > 2 * wanted && floor.widthBits > 0) {
    floor = yield* floorIn(fields, floor.value, floor.value + 2 ** floor.widthBits - 1, wanted);
  }
  return floor;
}

/** Null if no point reaches the least value. */
export function* leadersOf(fields: Fields, request: Request): Work<Leaders | null> {
  const { wanted, least, salt } = request;
  const highest = yield* fields.maximum();
  if (highest < least) return null;
  const { value, within, above } = yield* floorOf(fields, highest, request);
  const depth = highest - value;
  const capacity = 2 * wanted;
  const ranks = salt === 0 ? fields.space.points : HASHED_RANKS;
  if (above + within <= capacity) {
    return { ...(yield* fields.extract({ value, rankCut: ranks, salt }, capacity)), rest: value - 1, depth };
  }

  // Too many tie. Hashes are spread evenly, so the first cut nearly always serves; indices may take a bisection.
  let [low, high] = [0, ranks];
  for (let rankCut = Math.ceil((ranks * (wanted - above)) / within); ; rankCut = Math.ceil((low + high) / 2)) {
    const extraction = yield* fields.extract({ value, rankCut, salt }, capacity);
    if (extraction.found > capacity) high = rankCut;
    else if (extraction.found < wanted / 2) low = rankCut;
    else return { ...extraction, rest: value, depth };
  }
}
