/** Groups that read each other are no cycle if every cell reads only earlier lines. Then they run a line at a time. */
import { hull, type Area, type Axis } from '../../api/grid.ts';
import type { Reference } from '../formula/formula.ts';
import { stronglyConnected } from './components.ts';
import { cellsReading, type DirtyGroup } from './propagation.ts';

export interface Direction {
  readonly axis: Axis;
  readonly backward: boolean;
}

export interface Sweep extends Direction {
  /** In the order to run them within each line. */
  readonly members: readonly DirtyGroup[];
}

const RIGHT: Direction = { axis: 'columns', backward: false };
/** Across comes first, because each of its steps is a whole column, which the fast evaluators take at once. */
const DIRECTIONS: readonly Direction[] = [
  RIGHT,
  { axis: 'columns', backward: true },
  { axis: 'rows', backward: false },
  { axis: 'rows', backward: true },
];

interface Link {
  readonly source: DirtyGroup;
  readonly reader: DirtyGroup;
  readonly reference: Reference;
  readonly read: Area;
  readonly reading: Area;
}

export const linesOf = (area: Area, axis: Axis): [first: number, last: number] =>
  axis === 'rows' ? [area.top, area.bottom] : [area.left, area.right];

/** At most how many lines ahead of itself a cell reads. */
function lead({ reference, read, reading }: Link, { axis, backward }: Direction): number {
  const sign = backward ? -1 : 1;
  const start = linesOf(reading, axis)[backward ? 1 : 0];
  const furthest = linesOf(read, axis)[backward ? 0 : 1];
  const leads = reference[axis].map(({ base, step }) => sign * (step ? base : base - start));
  return Math.min(Math.max(...leads), sign * (furthest - start));
}

function linksWithin(component: readonly DirtyGroup[]): Link[] {
  const bounds = new Map(component.map((node) => [node, node.areas.reduce(hull)]));
  const links: Link[] = [];
  for (const [source, read] of bounds) {
    for (const reader of new Set(source.readers)) {
      const own = 'group' in reader && bounds.get(reader);
      if (!own) continue;
      for (const reference of reader.group.calculation.references) {
        const reading = reference?.sheet === source.group.sheet && cellsReading(reference, own, read);
        if (reading) links.push({ source, reader, reference, read, reading });
      }
    }
  }
  return links;
}

function orderWithinLine(
  component: readonly DirtyGroup[],
  links: readonly Link[],
  direction: Direction,
): DirtyGroup[] | undefined {
  const readersInLine = new Map(component.map((node) => [node, [] as DirtyGroup[]]));
  for (const link of links) {
    const ahead = lead(link, direction);
    if (ahead > 0) return undefined;
    if (ahead < 0) continue;
    // Within a row, a group's cells run from left to right.
    if (link.source !== link.reader) readersInLine.get(link.source)!.push(link.reader);
    else if (direction.axis === 'columns' || lead(link, RIGHT) >= 0) return undefined;
  }
  const order = stronglyConnected(component, (node) => readersInLine.get(node)!);
  return order.length === component.length ? order.flat() : undefined;
}

export function planSweep(component: readonly DirtyGroup[]): Sweep | undefined {
  const links = linksWithin(component);
  for (const direction of DIRECTIONS) {
    const members = orderWithinLine(component, links, direction);
    if (members) return { ...direction, members };
  }
  return undefined;
}
