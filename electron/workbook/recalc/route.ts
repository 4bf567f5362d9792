/** The groups that follow from any cell of one column, in order. With that, planning an edit there is a single pass. */
import { MAX_ROWS, cellCount, hull, type Area } from '../../api/grid.ts';
import type { Reference } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Graph, Group } from '../model/graph.ts';
import { stronglyConnected } from './components.ts';
import type { Task } from './plan.ts';
import { cellsReading } from './propagation.ts';

/** Past this many, visiting those that stay clean would cost more than searching for the dirty. */
const MOST_STOPS = 64;

interface Stop {
  readonly region: Region;
  /** Absent for the column itself. */
  readonly group?: Group;
  readonly inputs: { readonly from: Stop; readonly reference: Reference }[];
  readonly readers: Stop[];
  dirty: Area | undefined;
}

export class Route {
  readonly #stops: readonly Stop[];

  private constructor(stops: readonly Stop[]) {
    this.#stops = stops;
  }

  /** Undefined unless the groups are few and can each run whole, one after the other. It knows no webs or spills. */
  static from(graph: Graph, sheet: number, column: number): Route | undefined {
    const area = { top: 0, left: column, bottom: MAX_ROWS - 1, right: column };
    const stops: Stop[] = [{ region: { sheet, area }, inputs: [], readers: [], dirty: undefined }];
    for (const from of stops) {
      for (const { group, reference } of graph.readersOf(from.region.sheet, from.region.area)) {
        if (!reference || group.calculation.findsPrecedents || group === from.group) return undefined;
        let stop = stops.find((known) => known.group === group);
        if (!stop) stops.push((stop = { region: group, group, inputs: [], readers: [], dirty: undefined }));
        if (stops.length > MOST_STOPS) return undefined;
        stop.inputs.push({ from, reference });
        from.readers.push(stop);
      }
    }
    const order = stronglyConnected(stops, ({ readers }) => readers);
    return order.length === stops.length ? new Route(order.flat()) : undefined;
  }

  /** For a change to constants in the column. Undefined if some group's dirty cells lie apart. */
  plan(changed: Area): Task[] | undefined {
    const tasks: Task[] = [];
    for (const stop of this.#stops) {
      const { group } = stop;
      stop.dirty = group ? undefined : changed;
      if (!group) continue;
      for (const { from, reference } of stop.inputs) {
        const cells = from.dirty && cellsReading(reference, group.area, from.dirty);
        if (!cells) continue;
        const known: Area = stop.dirty ?? cells;
        stop.dirty = hull(known, cells);
        if (cellCount(stop.dirty) > cellCount(known) + cellCount(cells)) return undefined;
      }
      if (!stop.dirty) continue;
      const node = { group, areas: [stop.dirty], readers: [], stratum: 0, spills: false, growths: 1 };
      tasks.push({ kind: 'independent', members: [node] });
    }
    return tasks;
  }
}
