/**
 * Combines reads. Two annealed states of a sparse problem are each right in some places and wrong in others. Where
 * they differ, the spins fall into connected patches, and each patch can be taken from whichever state has it better.
 */
import type { Assignment } from './model.ts';
import type { Terms } from './spin-form.ts';
import type { Work } from '../platform/work.ts';

/** About a millisecond of work where every link misses the cache. */
const LINKS_PER_STEP = 2 ** 14;

export class Crossover {
  readonly #fields: Float64Array;
  readonly #starts: Uint32Array;
  readonly #others: Uint32Array;
  readonly #couplings: Float64Array;

  constructor({ variables, heads, tails, fields, couplings }: Terms) {
    this.#fields = Float64Array.from(fields);
    const starts = (this.#starts = new Uint32Array(variables + 1));
    for (const ends of [heads, tails]) for (let k = 0; k < ends.length; k++) starts[ends[k]! + 1]!++;
    for (let v = 0; v < variables; v++) starts[v + 1]! += starts[v]!;
    this.#others = new Uint32Array(2 * heads.length);
    this.#couplings = new Float64Array(2 * heads.length);
    const next = starts.slice();
    for (let k = 0; k < heads.length; k++) {
      const [atHead, atTail] = [next[heads[k]!]!++, next[tails[k]!]!++];
      this.#others[atHead] = tails[k]!;
      this.#others[atTail] = heads[k]!;
      this.#couplings[atHead] = this.#couplings[atTail] = couplings[k]!;
    }
  }

  /** Merges states in pairs, the results in pairs, and so on. `onLead` gets each result of a new highest level. */
  *tournament(fetches: Iterable<Work<Assignment>>, onLead: (state: Assignment) => Work): Work<Assignment | undefined> {
    const waiting: (Assignment | undefined)[] = [];
    for (const fetch of fetches) {
      let state = yield* fetch;
      let level = 0;
      for (let rival = waiting[0]; rival; rival = waiting[++level]) {
        state = yield* this.merge(rival, state);
        waiting[level] = undefined;
      }
      if (level === waiting.length) yield* onLead(state);
      waiting[level] = state;
    }
    let winner: Assignment | undefined;
    for (const state of waiting) if (state) winner = winner ? yield* this.merge(state, winner) : state;
    return winner;
  }

  /** No worse than either. Patches where the two agree are tried last: there the other's mirror image differs. */
  *merge(base: Assignment, other: Assignment): Work<Assignment> {
    const child = base.slice();
    const differs = other.slice();
    for (let first = 0; first < base.length; first += LINKS_PER_STEP) {
      if (first > 0) yield;
      for (let v = first; v < Math.min(first + LINKS_PER_STEP, base.length); v++) differs[v]! ^= base[v]!;
    }
    yield* this.#flipPatches(child, differs, 1);
    yield* this.#flipPatches(child, differs, 0);
    return child;
  }

  /** Flips each connected patch of the spins that have this mark, unless that would raise the energy. */
  *#flipPatches(state: Assignment, marks: Uint8Array, mark: number): Work {
    const [fields, starts, others, couplings] = [this.#fields, this.#starts, this.#others, this.#couplings];
    const seen = new Uint8Array(state.length);
    const patch = new Uint32Array(state.length);
    let links = LINKS_PER_STEP;
    for (let first = 0; first < state.length; first++) {
      if (marks[first] !== mark || seen[first]) continue;
      seen[first] = 1;
      patch[0] = first;
      let size = 1;
      // Of the terms that a flip of the patch would negate.
      let energy = 0;
      for (let i = 0; i < size; i++) {
        const v = patch[i]!;
        let pull = fields[v]!;
        for (let link = starts[v]!, end = starts[v + 1]!; link < end; link++) {
          const u = others[link]!;
          if (marks[u] !== mark) {
            pull += couplings[link]! * (2 * state[u]! - 1);
          } else if (!seen[u]) {
            seen[u] = 1;
            patch[size++] = u;
          }
        }
        energy += pull * (2 * state[v]! - 1);
        links += 1 + starts[v + 1]! - starts[v]!;
        if (links < LINKS_PER_STEP) continue;
        links = 0;
        yield;
      }
      if (energy >= 0) for (let i = 0; i < size; i++) state[patch[i]!]! ^= 1;
    }
  }
}
