/** A programme laid out by variable, so that the effect of changing one is found without a search. */
import { eachProduct, type Polynomial, type Programme } from '../programme.ts';
import type { Task } from '../task.ts';
import { limitsOf, signOf } from './terms.ts';

/** The row that holds the objective, negated if it is maximised. The task's rows follow it. */
export const OBJECTIVE = 0;

/** The rest of a row's tolerance is left for the sheet, which adds up in another order. */
const SHARE_OF_TOLERANCE = 0.5;

/** Where each of some lists starts in one array, and where the last ends. */
export function startsOf(lengths: Int32Array): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i]! + lengths[i]!;
  return starts;
}

/** A variable has an entry for each row that it is in, and always one for the objective, which is its first. */
interface Entries {
  readonly starts: Int32Array;
  readonly variables: Int32Array;
  readonly rows: Int32Array;
  readonly linear: Float64Array;
  readonly squares: Float64Array;
}

/** A variable has a link for each product with another, in the order of those partners. */
interface Links {
  readonly starts: Int32Array;
  readonly partners: Int32Array;
  /** The partner's entry for the row of the product. */
  readonly entries: Int32Array;
  readonly weights: Float64Array;
}

function emptyLinks(starts: Int32Array): Links {
  const count = starts.at(-1)!;
  return { starts, partners: new Int32Array(count), entries: new Int32Array(count), weights: new Float64Array(count) };
}

/** Adds links to the ends of their variables' lists. */
function appenderTo(links: Links): (variable: number, partner: number, entry: number, weight: number) => void {
  const ends = links.starts.slice();
  return (variable, partner, entry, weight) => {
    const link = ends[variable]!++;
    links.partners[link] = partner;
    links.entries[link] = entry;
    links.weights[link] = weight;
  };
}

function countTerms(size: number, polynomials: readonly Polynomial[]): { entries: Int32Array; links: Int32Array } {
  const [entries, links, lastRows] = [new Int32Array(size).fill(1), new Int32Array(size), new Int32Array(size)];
  polynomials.forEach((polynomial, row) => {
    const meet = (variable: number): void => {
      if (lastRows[variable] !== row) entries[variable]!++;
      lastRows[variable] = row;
    };
    polynomial.linear.variables.forEach(meet);
    eachProduct(polynomial, (first, second) => {
      meet(first);
      meet(second);
      if (first === second) return;
      links[first]!++;
      links[second]!++;
    });
  });
  return { entries, links };
}

function layOut(size: number, polynomials: readonly Polynomial[], sign: number): [Entries, Links] {
  const counts = countTerms(size, polynomials);
  const starts = startsOf(counts.entries);
  const count = starts[size]!;
  const [variables, rows] = [new Int32Array(count), new Int32Array(count)];
  const [linear, squares] = [new Float64Array(count), new Float64Array(count)];
  for (let variable = 0; variable < size; variable++) variables.fill(variable, starts[variable], starts[variable + 1]);

  // These hold a variable's own entries. Read from the other end, they come out sorted and hold the partner's.
  const unsorted = emptyLinks(startsOf(counts.links));
  const note = appenderTo(unsorted);
  const latest = starts.slice();
  polynomials.forEach((polynomial, row) => {
    const factor = row === OBJECTIVE ? sign : 1;
    const entryOf = (variable: number): number => {
      if (rows[latest[variable]!] !== row) rows[++latest[variable]!] = row;
      return latest[variable]!;
    };
    const { weights } = polynomial.linear;
    polynomial.linear.variables.forEach((variable, k) => (linear[entryOf(variable)] = factor * weights[k]!));
    eachProduct(polynomial, (first, second, weight) => {
      if (first === second) {
        squares[entryOf(first)] = factor * weight;
      } else {
        note(first, second, entryOf(first), factor * weight);
        note(second, first, entryOf(second), factor * weight);
      }
    });
  });

  const links = emptyLinks(unsorted.starts);
  const append = appenderTo(links);
  for (let variable = 0; variable < size; variable++) {
    for (let link = links.starts[variable]!; link < links.starts[variable + 1]!; link++)
      append(unsorted.partners[link]!, variable, unsorted.entries[link]!, unsorted.weights[link]!);
  }
  return [{ starts, variables, rows, linear, squares }, links];
}

export class Table {
  readonly entries: Entries;
  readonly links: Links;
  /** Of each variable. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The variables that have more than one value. */
  readonly free: Int32Array;
  /** Of each row. Its value leaves out its constant, and must lie between the two. */
  readonly least: Float64Array;
  readonly most: Float64Array;

  constructor(task: Task, { objective, rows }: Programme<Polynomial>) {
    const { variables } = task;
    [this.entries, this.links] = layOut(variables.length, [objective, ...rows], signOf(task));
    this.lower = Float64Array.from(variables, ({ lower }) => lower);
    this.upper = Float64Array.from(variables, ({ upper }) => upper);
    this.free = Int32Array.from(variables.keys()).filter((index) => this.lower[index]! < this.upper[index]!);
    const limits = rows.map(({ constant }, row) => limitsOf(task.rows[row]!.relation, constant, SHARE_OF_TOLERANCE));
    this.least = Float64Array.from([-Infinity, ...limits.map(([least]) => least)]);
    this.most = Float64Array.from([Infinity, ...limits.map(([, most]) => most)]);
  }

  isBinary(variable: number): boolean {
    return this.upper[variable]! - this.lower[variable]! === 1;
  }

  /** By how much a row would fail if it had this value. */
  excess(row: number, value: number): number {
    const most = this.most[row]!;
    if (value > most) return value - most;
    const least = this.least[row]!;
    return value < least ? least - value : 0;
  }

  /** The first of a variable's links whose partner is not below this one. */
  firstLink(variable: number, partner: number): number {
    const { starts, partners } = this.links;
    let low = starts[variable]!;
    let high = starts[variable + 1]!;
    // Where it is if the variable has one link to every other, as in a covariance matrix.
    const guess = low + (partner > variable ? partner - 1 : partner);
    if (guess < high && partners[guess] === partner && (guess === low || partners[guess - 1]! < partner)) return guess;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (partners[middle]! < partner) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
