/** Finds the cells that a change makes dirty, as areas of groups, and which groups feed which. */
import { MAX_ROWS, contains, hull, intersection, subtract, type Area } from '../../api/grid.ts';
import type { Edge, Reference } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { Web } from '../model/web.ts';

interface Node {
  /** What reads these cells, or the arrays that they spill. It may name one more than once. */
  readonly readers: Dirty[];
  /** For the weaver's use. */
  stratum: number;
}

export interface DirtyGroup extends Node {
  readonly group: Group;
  /** Disjoint. */
  areas: Area[];
  spills: boolean;
  growths: number;
}

/** Only native code finds out which of its cells are dirty, so here all are taken to be. */
export interface DirtyWeb extends Node {
  readonly web: Web;
}

export type Dirty = DirtyGroup | DirtyWeb;

/** A running balance dirties itself one row at a time. After this many steps, it is taken to run to its end. */
const MAX_GROWTHS = 12;

/** The first of a formula's own lines from which the edge is at or past the line, and the last from which it is not past. */
const firstFrom = ({ base, step }: Edge, line: number): number => (step ? line - base : base >= line ? 0 : MAX_ROWS);
const lastUpTo = ({ base, step }: Edge, line: number): number => (step ? line - base : base <= line ? MAX_ROWS : -1);

/** The cells of `own` whose reference covers part of `read`. */
export function cellsReading({ rows, columns }: Reference, own: Area, read: Area): Area | undefined {
  const top = Math.max(own.top, Math.min(firstFrom(rows[0], read.top), firstFrom(rows[1], read.top)));
  const left = Math.max(own.left, Math.min(firstFrom(columns[0], read.left), firstFrom(columns[1], read.left)));
  const bottom = Math.min(own.bottom, Math.max(lastUpTo(rows[0], read.bottom), lastUpTo(rows[1], read.bottom)));
  const right = Math.min(own.right, Math.max(lastUpTo(columns[0], read.right), lastUpTo(columns[1], read.right)));
  return top <= bottom && left <= right ? { top, left, bottom, right } : undefined;
}

/** Covers all the areas, and goes on to the group's edge wherever the newest one led. */
function widen({ group, areas, growths }: DirtyGroup, newest: Area): Area {
  if (growths > MAX_GROWTHS) return group.area;
  const before = areas.reduce(hull);
  return {
    top: newest.top < before.top ? group.area.top : before.top,
    left: newest.left < before.left ? group.area.left : before.left,
    bottom: newest.bottom > before.bottom ? group.area.bottom : before.bottom,
    right: newest.right > before.right ? group.area.right : before.right,
  };
}

type Structure = Pick<Model, 'graph' | 'spills'>;

/** One attempt, in which some webs are taken whole and the others cell by cell. */
class Spread {
  readonly dirty: Dirty[] = [];
  /** A web of which too much turned out dirty. That ends the attempt. */
  overflowed: Web | undefined;
  readonly #nodes = new Map<Group | Web, Dirty>();
  readonly #model: Structure;
  /** How many more cells each may have dirty. Those that are taken whole are not here. */
  readonly #allowances: Map<Web, number>;
  /** All that changes, in the order that it was reached. */
  readonly queue: (Region & { from: Dirty | undefined })[] = [];

  constructor(model: Structure, changed: readonly Region[], allowances: Map<Web, number>) {
    this.#model = model;
    this.#allowances = allowances;
    const { graph } = model;
    for (const { sheet, area } of changed) {
      this.queue.push({ sheet, area, from: undefined });
      for (const group of graph.groupsIn(sheet, area)) {
        this.#mark(group, intersection(group.area, area)!);
        if (this.overflowed) return;
      }
    }
    for (const region of this.queue) {
      const { sheet, area, from } = region;
      for (const { group, reference } of graph.readersOf(sheet, area)) {
        const reader = this.#markGroup(group, reference ? cellsReading(reference, group.area, area)! : group.area);
        from?.readers.push(reader);
      }
      for (const web of graph.webs) this.#spreadInto(web, region, from);
      if (this.overflowed) return;
    }
  }

  #spreadInto(web: Web, region: Region, from: Dirty | undefined): void {
    const allowance = this.#allowances.get(web);
    if (allowance === undefined) {
      if ((from && from === this.#nodes.get(web)) || web.readersOf(region, 1).length === 0) return;
      const reader = this.#markWeb(web);
      from?.readers.push(reader);
      return;
    }
    const nodes = web.readersOf(region, Math.max(Math.ceil(allowance), 0) + 1);
    if (nodes.length > Math.max(allowance, 0)) this.overflowed = web;
    for (const node of this.overflowed ? [] : nodes) {
      const { group, area } = web.cellOf(node);
      const reader = this.#model.graph.webOf(group) && this.#mark(group, area);
      if (reader) from?.readers.push(reader);
    }
  }

  #mark(group: Group, area: Area): Dirty {
    const web = this.#model.graph.webOf(group);
    if (web) {
      const allowance = this.#allowances.get(web);
      if (allowance === undefined) return this.#markWeb(web);
      if (allowance < 1) this.overflowed = web;
      this.#allowances.set(web, allowance - 1);
    }
    return this.#markGroup(group, area);
  }

  #markWeb(web: Web): Dirty {
    let node = this.#nodes.get(web);
    if (node) return node;
    this.#nodes.set(web, (node = { web, readers: [], stratum: 0 }));
    this.dirty.push(node);
    for (const { sheet, area } of web.runs) this.queue.push({ sheet, area, from: node });
    return node;
  }

  #markGroup(group: Group, area: Area): DirtyGroup {
    let node = this.#nodes.get(group) as DirtyGroup | undefined;
    if (!node) {
      this.#nodes.set(group, (node = { group, areas: [area], readers: [], stratum: 0, spills: false, growths: 1 }));
      this.dirty.push(node);
      this.#follow(node, area);
      return node;
    }
    if (node.areas.some((known) => contains(known, area))) return node;
    let fresh = node.areas.reduce((parts, known) => parts.flatMap((part) => subtract(part, known)), [area]);
    if (fresh.length === 0) return node;
    if (++node.growths % MAX_GROWTHS === 0) {
      node.areas = fresh = [widen(node, area)];
    } else if (node.areas.every((known) => contains(area, known))) {
      node.areas = fresh = [area];
    } else {
      node.areas = [...node.areas, ...fresh];
    }
    for (const part of fresh) this.#follow(node, part);
    return node;
  }

  #follow(from: DirtyGroup, area: Area): void {
    const { sheet } = from.group;
    this.queue.push({ sheet, area, from });
    if (this.#model.spills.isEmpty) return;
    for (const claim of this.#model.spills.anchoredIn(sheet, area)) {
      from.spills = true;
      if (claim.placed) this.queue.push({ sheet, area: claim.area, from });
    }
  }
}

/** A web is followed cell by cell if no more of it is dirty than `mostTakenSingly` allows, and else taken whole. */
export function propagate(
  model: Structure,
  changed: readonly Region[],
  mostTakenSingly: (web: Web) => number,
): Dirty[] {
  for (const whole: Web[] = []; ;) {
    const allowances = new Map<Web, number>();
    for (const web of model.graph.webs) if (!whole.includes(web)) allowances.set(web, mostTakenSingly(web));
    const { dirty, overflowed } = new Spread(model, changed, allowances);
    if (!overflowed) return dirty;
    whole.push(overflowed);
  }
}

/** The changed cells, and all that depend on them. */
export function follow(model: Structure, changed: readonly Region[]): readonly Region[] {
  return new Spread(model, changed, new Map(model.graph.webs.map((web) => [web, 2 ** 30]))).queue;
}
