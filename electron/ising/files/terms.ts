/** The entries of a file as they are read, and the model that they make. */
import type { Problem } from '../../api/model-files.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Model } from '../model.ts';
import { MAX_TERMS, pastTermLimit } from './limits.ts';
import { faultAt } from './rows.ts';

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${counted(count)} ${count === 1 ? one : many}`;

export const numbered = (first: number, count: number): string[] =>
  Array.from({ length: count }, (_, index) => String(first + index));

function doubled<T extends Uint32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

export class Terms {
  count = 0;
  heads = new Uint32Array(1024);
  tails = new Uint32Array(1024);
  weights = new Float64Array(1024);
  lines = new Uint32Array(1024);
  /** The line of the first entry that joins a variable to itself. */
  firstLoop: number | undefined;

  add(line: number, head: number, tail: number, weight: number): void {
    if (this.count === MAX_TERMS) throw faultAt(line, `makes ${pastTermLimit}`);
    if (this.count === this.heads.length) {
      [this.heads, this.tails] = [doubled(this.heads), doubled(this.tails)];
      [this.weights, this.lines] = [doubled(this.weights), doubled(this.lines)];
    }
    if (head === tail) this.firstLoop ??= line;
    this.heads[this.count] = head;
    this.tails[this.count] = tail;
    this.weights[this.count] = weight;
    this.lines[this.count++] = line;
  }

  /** Visits each entry whose pair of variables has come before, in either order, with the first such entry. */
  forEachRepeat(variables: number, visit: (earlier: number, later: number) => void): void {
    const { heads, tails, count } = this;
    // A counting sort by the lower variable. When it is done, each place has moved on to the end of its variable's run.
    const places = new Uint32Array(variables + 1);
    for (let term = 0; term < count; term++) places[Math.min(heads[term]!, tails[term]!) + 1]!++;
    for (let lower = 0; lower < variables; lower++) places[lower + 1]! += places[lower]!;
    const sorted = new Uint32Array(2 * count);
    for (let term = 0; term < count; term++) {
      const place = places[Math.min(heads[term]!, tails[term]!)]!++;
      sorted[2 * place] = term;
      sorted[2 * place + 1] = Math.max(heads[term]!, tails[term]!);
    }

    const metAt = new Int32Array(variables).fill(-1);
    for (let lower = 0, start = 0; lower < variables; start = places[lower++]!) {
      for (let place = start; place < places[lower]!; place++) {
        const upper = sorted[2 * place + 1]!;
        if (metAt[upper]! >= start) visit(sorted[2 * metAt[upper]!]!, sorted[2 * place]!);
        else metAt[upper] = place;
      }
    }
  }

  /** Sentences on entries that their author may not have meant: pairs that come twice, and loops in a graph. */
  oddities(kind: Problem, variables: number): string[] {
    const sentences: string[] = [];
    let [repeats, example, original] = [0, Infinity, 0];
    this.forEachRepeat(variables, (earlier, later) => {
      repeats++;
      if (later < example) [original, example] = [earlier, later];
    });
    if (repeats > 0) {
      const [later, earlier] = [example, original].map((term) => counted(this.lines[term]!));
      const others = repeats > 1 ? `, one of ${counted(repeats)} such lines` : '';
      sentences.push(`Line ${later!} has the same pair as line ${earlier!}${others}; their weights were added.`);
    }
    if (kind === 'maxcut' && this.firstLoop !== undefined)
      sentences.push(`An edge from a vertex to itself, as on line ${counted(this.firstLoop)}, is never cut.`);
    return sentences;
  }

  /** Drops the entries that fail the test. */
  keep(test: (term: number) => boolean): void {
    const { heads, tails, weights, lines, count } = this;
    this.count = 0;
    for (let term = 0; term < count; term++)
      if (test(term)) this.add(lines[term]!, heads[term]!, tails[term]!, weights[term]!);
  }

  /** An entry that joins a variable to itself is its linear term, which a cut does not have. */
  toModel(kind: Problem, names: readonly string[]): Model {
    const { heads, tails, weights } = this;
    const linear = new Float64Array(names.length);
    this.keep((term) => {
      const head = heads[term]!;
      // A QUBO's second linear term means the same as a product, and adding it here would round.
      if (head !== tails[term] || (kind === 'qubo' && linear[head] !== 0)) return true;
      if (kind !== 'maxcut') linear[head]! += weights[term]!;
      return false;
    });
    return {
      kind,
      sense: kind === 'maxcut' ? 'max' : 'min',
      names,
      offset: 0,
      linear,
      heads: heads.slice(0, this.count),
      tails: tails.slice(0, this.count),
      weights: weights.slice(0, this.count),
    };
  }
}
