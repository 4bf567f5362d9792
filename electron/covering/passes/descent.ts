/**
 * Notch descent. From a valid code it tries a size one notch better, by rounds of LNS. The notch doubles after a quick
 * success and halves after a failure. When the smallest keeps failing, the search restarts from nothing.
 */
import type { Work } from '../../platform/work.ts';
import { Random } from '../../workbook/numeric/random.ts';
import type { Fields } from '../engine/fields.ts';
import { boundOf } from '../engine/space.ts';
import { singleWords, type AtomOf, type Site } from './atoms.ts';
import { fill } from './greedy.ts';
import { checkDrift, lnsRound, violationAt } from './lns.ts';
import { Losses } from './losses.ts';
import { complete } from './peel.ts';
import { ruinBy } from './ruin.ts';

export interface DescentOptions {
  readonly seed: number;
  /** The orbits of a group of isometries, of which `start` must be a union. */
  readonly orbitOf?: AtomOf | undefined;
  /** They need not be valid. */
  readonly start?: Float64Array | undefined;
  /** Gets each valid code that is better than all before it, in ascending order. */
  readonly onSolved: (words: Float64Array) => void;
}

/** An attempt at one size. */
interface Attempt {
  readonly size: number;
  readonly rounds: number;
  readonly lowestViolation: number;
  /** Rounds since that was reached. */
  readonly stalls: number;
}

interface Position<Words> {
  /** Seeds each move, so that a search goes on from a save just as it would have without one. */
  readonly moves: number;
  readonly rounds: number;
  readonly restarts: number;
  readonly bestSize: number | null;
  readonly words: Words;
  /** The best valid code since the last restart. Null while the first is being built. */
  readonly base: Words | null;
  readonly notch: number;
  readonly failures: number;
  readonly attempt: Attempt | null;
}

/** Plain JSON. */
export type DescentState = Position<readonly number[]>;
type Move = Partial<Position<Float64Array>>;

const STALLS_AT_SMALLEST_NOTCH = 400;
const STALLS_AT_LARGER_NOTCH = 30;
const QUICK_ROUNDS = 30;
const FAILURES_BEFORE_RESTART = 5;
const ROUNDS_PER_DRIFT_CHECK = 256;

const FRESH = { words: new Float64Array(), base: null, notch: 1, failures: 0, attempt: null } satisfies Move;

const converted = <From, To>(position: Position<From>, convert: (words: From) => To): Position<To> => ({
  ...position,
  words: convert(position.words),
  base: position.base === null ? null : convert(position.base),
});

export class Descent {
  readonly #fields: Fields;
  readonly #options: DescentOptions;
  readonly #losses: Losses;
  /** The direction in which sizes are better. */
  readonly #better: 1 | -1;
  readonly #limit: number;
  /** As it was after the last whole move. */
  #position: Position<Float64Array>;
  #building = false;

  constructor(fields: Fields, options: DescentOptions, saved?: DescentState) {
    this.#fields = fields;
    this.#options = options;
    this.#losses = new Losses(fields);
    this.#better = fields.cell.goal === 'covering' ? -1 : 1;
    this.#limit = boundOf(fields.cell, fields.space);
    this.#position = saved
      ? converted(saved, (words) => Float64Array.from(words))
      : { ...FRESH, words: options.start ?? FRESH.words, moves: 0, rounds: 0, restarts: 0, bestSize: null };
  }

  get counters(): { maps: number; rounds: number; restarts: number } {
    const { rounds, restarts } = this.#position;
    return { maps: this.#fields.maps, rounds, restarts };
  }

  /** Returns only when no code can be better. */
  *run(): Work {
    const fields = this.#fields;
    const { seed, orbitOf: atomOf = singleWords } = this.#options;
    yield* fields.assign(this.#position.words);
    while (this.#wouldImprove(this.#limit)) {
      const { moves, base, attempt } = this.#position;
      const site = { fields, atomOf, losses: this.#losses, random: new Random(seed ^ Math.imul(moves, 0x85ebca6b)) };
      const move = yield* !base ? this.#build(site) : attempt ? this.#round(site, attempt) : this.#cut(site, base);
      this.#position = { ...this.#position, ...move, words: fields.words(), moves: moves + 1 };
      if (move.base && this.#wouldImprove(move.base.length)) {
        this.#position = { ...this.#position, bestSize: move.base.length };
        this.#options.onSolved(move.base);
      }
    }
  }

  /** A first code can take long to build, so the words that it has so far are kept. The fields must still be open. */
  save(): DescentState {
    const words = this.#building ? this.#fields.words() : this.#position.words;
    return converted({ ...this.#position, words }, (list) => [...list]);
  }

  #wouldImprove(size: number): boolean {
    const { bestSize } = this.#position;
    return bestSize === null || (size - bestSize) * this.#better > 0;
  }

  /** One build breaks its ties in order: the first where that is likely to do well, and otherwise the second. */
  *#build(site: Site): Work<Move> {
    const { cell, space } = this.#fields;
    const orderSuits = cell.goal === 'packing' || !space.axes.every(({ flat }) => flat);
    this.#building = true;
    yield* complete(site, this.#position.restarts === (orderSuits ? 0 : 1));
    this.#building = false;
    return { base: this.#fields.words() };
  }

  /** Begins an attempt, one notch from the base. */
  *#cut(site: Site, base: Float64Array): Work<Move> {
    const size = base.length + this.#better * Math.min(this.#position.notch, Math.abs(this.#limit - base.length));
    yield* this.#fields.assign(base);
    yield* ruinBy(site, 'low', base.length - size);
    yield* fill(site, { size });
    const attempt = { size, rounds: 0, lowestViolation: Number.MAX_SAFE_INTEGER, stalls: 0 };
    return yield* this.#judge(site, attempt, yield* violationAt(this.#fields, size));
  }

  *#round(site: Site, attempt: Attempt): Work<Move> {
    const rounds = this.#position.rounds + 1;
    if (rounds % ROUNDS_PER_DRIFT_CHECK === 0) yield* checkDrift(this.#fields);
    const violation = yield* lnsRound(site, attempt.size);
    return { ...(yield* this.#judge(site, { ...attempt, rounds: attempt.rounds + 1 }, violation)), rounds };
  }

  *#judge(site: Site, attempt: Attempt, violation: number): Work<Move> {
    const { notch, failures, restarts } = this.#position;
    if (violation === 0) {
      yield* complete(site);
      const next = attempt.rounds <= QUICK_ROUNDS ? 2 * notch : notch;
      return { base: this.#fields.words(), notch: next, failures: 0, attempt: null };
    }
    if (violation < attempt.lowestViolation) return { attempt: { ...attempt, lowestViolation: violation, stalls: 0 } };
    if (attempt.stalls < (notch > 1 ? STALLS_AT_LARGER_NOTCH : STALLS_AT_SMALLEST_NOTCH)) {
      return { attempt: { ...attempt, stalls: attempt.stalls + 1 } };
    }
    if (notch > 1) return { notch: notch / 2, attempt: null };
    if (failures + 1 < FAILURES_BEFORE_RESTART) return { failures: failures + 1, attempt: null };
    yield* this.#fields.assign(FRESH.words);
    return { ...FRESH, restarts: restarts + 1 };
  }
}
