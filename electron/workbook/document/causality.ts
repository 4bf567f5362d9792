/**
 * Which operations had seen which. A replica's operations descend from each other, so only those with a parent on
 * another replica take any room: a million edits made alone are one clock and one link.
 */
import { LINK, LinkList, linksAfter } from './link-list.ts';
import type { Stamp } from './registers.ts';
import { firstIndex } from './run-map.ts';

/** The latest Lamport time seen from each replica. */
export type Clocks = Readonly<Record<string, number>>;

export const clockOf = (clocks: Clocks, replica: string): number =>
  Object.hasOwn(clocks, replica) ? clocks[replica]! : 0;

/** The operations of one replica from `first` to `last`. They follow its operation at `after`, unless that is 0. */
export interface Span {
  readonly author: number;
  readonly after: number;
  readonly first: number;
  readonly last: number;
  readonly links: readonly number[];
}

/** A part of the causal graph. Its authors and links name replicas by their places in `replicas`. */
export interface Lineage {
  readonly replicas: readonly string[];
  readonly spans: readonly Span[];
}

interface Author {
  readonly id: string;
  /** The times of its first operation and its latest. */
  began: number;
  clock: number;
  /** The latest of its operations that another replica's descends from. */
  followed: number;
  readonly links: LinkList;
  /** The latest arrival that had operations of it, and the time of the first of those. */
  arrival: number;
  arrivedFrom: number;
}

/** What an author had seen of the others. */
interface View {
  /** By author, as of its operation at the time `read`. */
  readonly clocks: number[];
  read: number;
  /** By author, pairs of a time in the latest arrival and the clock until then. */
  readonly steps: Map<number, number[]>;
  arrival: number;
}

const MOST_VIEWS = 256;

export class Causality {
  readonly #authors: Author[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #heads = new Set<Author>();
  #latestParent = 0;

  /** Operations come one or a batch at a time. This counts those arrivals. */
  #arrival = 0;
  #arrivalSawAll = false;
  readonly #views = new Map<number, View>();

  get clocks(): Clocks {
    return Object.fromEntries(this.#authors.filter(({ clock }) => clock > 0).map(({ id, clock }) => [id, clock]));
  }

  /** The operations that no other descends from. */
  get heads(): Stamp[] {
    const heads = [];
    for (const { id, clock } of this.#heads) heads.push({ lamport: clock, replica: id });
    return heads.length > 1 ? heads.sort((a, b) => (a.replica < b.replica ? -1 : 1)) : heads;
  }

  get authorCount(): number {
    return this.#authors.length;
  }

  /** The latest time of any operation that is the parent of another replica's. */
  get latestParent(): number {
    return this.#latestParent;
  }

  /** In memory a replica goes by a number, which means nothing outside this document. */
  authorOf(replica: string): number {
    let author = this.#numbers.get(replica);
    if (author === undefined)
      this.#numbers.set(
        replica,
        (author =
          this.#authors.push({
            id: replica,
            began: 0,
            clock: 0,
            followed: 0,
            links: new LinkList(),
            arrival: 0,
            arrivedFrom: 0,
          }) - 1),
      );
    return author;
  }

  replicaOf(author: number): string {
    return this.#authors[author]!.id;
  }

  clockOf(replica: string): number {
    const author = this.#numbers.get(replica);
    return author === undefined ? 0 : this.#authors[author]!.clock;
  }

  /** Whether another replica has made an operation at a later time. */
  hasOthersAfter({ lamport, replica }: Stamp): boolean {
    return this.#authors.some(({ id, clock }) => clock > lamport && id !== replica);
  }

  /** Notes one operation, whose parents are here. */
  record({ lamport, replica }: Stamp, parents: readonly Stamp[]): void {
    const author = this.authorOf(replica);
    this.#arrival++;
    this.#advance(author, lamport, lamport);
    for (const parent of parents)
      if (parent.replica !== replica) this.#link(author, lamport, this.authorOf(parent.replica), parent.lamport);
    this.#arrivalSawAll = this.#heads.size === 1;
  }

  /** Notes what is new in a lineage, all of whose parents are here or in it. */
  extend({ replicas, spans }: Lineage): void {
    const authors = replicas.map((replica) => this.authorOf(replica));
    const known = authors.map((author) => this.#authors[author]!.clock);
    const fresh = spans.filter(({ author, last }) => last > known[author]!);
    this.#arrival++;
    this.#arrivalSawAll = false;
    for (const { author, first, last } of fresh)
      this.#advance(authors[author]!, Math.max(first, known[author]! + 1), last);
    for (const { author, links } of fresh) {
      for (let at = linksAfter(links, known[author]!); at < links.length; at += LINK)
        this.#link(authors[author]!, links[at]!, authors[links[at + 1]!]!, links[at + 2]!);
    }
  }

  /** The part of the graph that a replica with these clocks lacks. */
  since(clocks: Clocks): Lineage {
    const places = new Map<number, number>();
    const placeOf = (author: number): number => places.get(author) ?? places.set(author, places.size).size - 1;
    const spans = this.#authors.flatMap(({ id, began, clock, links: all }, author) => {
      const after = clockOf(clocks, id);
      if (clock <= after) return [];
      const links = all.between(after).map((number, at) => (at % LINK === 1 ? placeOf(number) : number));
      return { author: placeOf(author), after, first: Math.max(after + 1, began), last: clock, links };
    });
    return { replicas: [...places.keys()].map((author) => this.replicaOf(author)), spans };
  }

  /** Tells whether an operation is one of `heads`, or comes before one. Heads that are not here count for nothing. */
  seenBy(heads: readonly Stamp[]): (stamp: Stamp) => boolean {
    const clocks: number[] = [];
    for (const { lamport, replica } of heads)
      if (this.clockOf(replica) >= lamport) this.#climb(clocks, this.authorOf(replica), lamport);
    return ({ lamport, replica }) => (clocks[this.#numbers.get(replica) ?? -1] ?? 0) >= lamport;
  }

  /**
   * Whether the first operation had seen the second. One of them must be in the latest arrival, or else be in the
   * making here and so have seen everything.
   */
  supersedes(author: number, time: number, other: number, otherTime: number): boolean {
    if (time <= otherTime) return false;
    const { clock, arrival, arrivedFrom } = this.#authors[author]!;
    if (author === other || time > clock) return true;
    if (arrival !== this.#arrival || time < arrivedFrom) return false;
    if (this.#arrivalSawAll) return true;
    const view = this.#viewOf(author);
    if ((view.clocks[other] ?? 0) < otherTime) return false;
    const steps = view.steps.get(other);
    return (
      !steps || (steps[2 * firstIndex(steps.length / 2, (i) => steps[2 * i]! > time) + 1] ?? Infinity) >= otherTime
    );
  }

  #advance(number: number, first: number, last: number): void {
    const author = this.#authors[number]!;
    author.began ||= first;
    author.clock = last;
    this.#heads.add(author);
    author.arrival = this.#arrival;
    author.arrivedFrom = first;
  }

  #link(author: number, time: number, number: number, parentTime: number): void {
    const parent = this.#authors[number]!;
    this.#authors[author]!.links.push(time, number, parentTime);
    this.#latestParent = Math.max(this.#latestParent, parentTime);
    parent.followed = Math.max(parent.followed, parentTime);
    if (parent.followed >= parent.clock) this.#heads.delete(parent);
  }

  /** Views are made when first asked for, and then read each link once. */
  #viewOf(author: number): View {
    let view = this.#views.get(author);
    if (view?.arrival === this.#arrival) return view;
    if (!view) {
      if (this.#views.size === MOST_VIEWS) this.#views.delete(this.#views.keys().next().value!);
      this.#views.set(author, (view = { clocks: [], read: 0, steps: new Map(), arrival: 0 }));
    }
    const { clocks, steps } = view;
    const { clock, links: all, arrivedFrom } = this.#authors[author]!;
    const links = all.between(view.read);
    if (steps.size > 0) steps.clear();
    for (let at = 0; at < links.length; at += LINK) {
      const time = links[at]!;
      const noteStep = (other: number, before: number): void => {
        if (!steps.get(other)?.push(time, before)) steps.set(other, [time, before]);
      };
      this.#climb(clocks, links[at + 1]!, links[at + 2]!, time > arrivedFrom ? noteStep : undefined);
    }
    view.read = clock;
    view.arrival = this.#arrival;
    return view;
  }

  /** Raises the clocks to take in an operation and all that it descends from. */
  #climb(clocks: number[], start: number, startTime: number, onRaise?: (author: number, before: number) => void): void {
    const pending = [start, startTime];
    while (pending.length > 0) {
      const [time, author] = [pending.pop()!, pending.pop()!];
      const before = clocks[author] ?? 0;
      if (time <= before) continue;
      onRaise?.(author, before);
      clocks[author] = time;
      const links = this.#authors[author]!.links.between(before, time);
      for (let at = 0; at < links.length; at += LINK) pending.push(links[at + 1]!, links[at + 2]!);
    }
  }
}
