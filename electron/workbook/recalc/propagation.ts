/** Finds the cells that a change makes dirty, as areas of groups, and which groups feed which. */
import { contains, hull, intersection, subtract, type Area } from '../../api/grid.ts';
import type { Reference, Span } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';

export interface DirtyGroup {
  readonly group: Group;
  /** Disjoint. */
  areas: Area[];
  /** The groups that read these cells, or the arrays that they spill. */
  readonly readers: Set<DirtyGroup>;
  spills: boolean;
  growths: number;
}

/** A running balance dirties itself one row at a time. After this many steps, it is taken to run to its end. */
const MAX_GROWTHS = 12;

/** The first and last of a formula's own lines from which the span reaches any line from `first` to `last`. */
function linesReaching([a, b]: Span, first: number, last: number): [number, number] {
  const from = ({ base, step }: Span[0]): number => (step ? first - base : base >= first ? -Infinity : Infinity);
  const to = ({ base, step }: Span[0]): number => (step ? last - base : base <= last ? Infinity : -Infinity);
  return [Math.min(from(a), from(b)), Math.max(to(a), to(b))];
}

/** The cells of `own` whose reference covers part of `read`. */
export function cellsReading(reference: Reference, own: Area, read: Area): Area | undefined {
  const [top, bottom] = linesReaching(reference.rows, read.top, read.bottom);
  const [left, right] = linesReaching(reference.columns, read.left, read.right);
  return intersection(own, { top, left, bottom, right });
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

export function propagate({ graph, spills }: Model, changed: readonly Region[]): DirtyGroup[] {
  const dirty = new Map<Group, DirtyGroup>();
  const queue: (Region & { from?: DirtyGroup })[] = [...changed];

  const mark = (group: Group, area: Area): DirtyGroup => {
    let node = dirty.get(group);
    if (!node) dirty.set(group, (node = { group, areas: [], readers: new Set(), spills: false, growths: 0 }));
    let fresh = node.areas.reduce((parts, known) => parts.flatMap((part) => subtract(part, known)), [area]);
    if (fresh.length === 0) return node;
    if (++node.growths % MAX_GROWTHS === 0) {
      node.areas = fresh = [widen(node, area)];
    } else if (node.areas.every((known) => contains(area, known))) {
      node.areas = fresh = [area];
    } else {
      node.areas = [...node.areas, ...fresh];
    }
    for (const part of fresh) {
      const claims = spills.anchoredIn(group.sheet, part);
      node.spills ||= claims.length > 0;
      queue.push({ sheet: group.sheet, area: part, from: node });
      for (const claim of claims) if (claim.placed) queue.push({ sheet: group.sheet, area: claim.area, from: node });
    }
    return node;
  };

  for (const { sheet, area } of changed) {
    for (const group of graph.groupsIn(sheet, area)) mark(group, intersection(group.area, area)!);
  }
  for (const { sheet, area, from } of queue) {
    for (const { group, reference } of graph.readersOf(sheet, area)) {
      const reader = mark(group, reference ? cellsReading(reference, group.area, area)! : group.area);
      from?.readers.add(reader);
    }
  }
  return [...dirty.values()];
}
