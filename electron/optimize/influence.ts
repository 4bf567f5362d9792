/** Which cells can change when some others do. */
import { cellArea } from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import { someNode, type Expression } from '../workbook/formula/expression.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import { isDraw } from '../workbook/functions/volatile.ts';
import { AreaIndex, type Region } from '../workbook/model/area-index.ts';
import type { Model } from '../workbook/model/model.ts';
import { follow } from '../workbook/recalc/propagation.ts';

export class Influence {
  readonly #regions = new AreaIndex<null>();

  constructor(model: Model, sources: readonly Region[]) {
    for (const { sheet, area } of follow(model, sources)) this.#regions.add(sheet, area, null);
  }

  readonly reaches = ({ sheet, row, column }: Place): boolean => this.#regions.hasAnyIn(sheet, cellArea(row, column));
}

const readsClock = (node: Expression): boolean => node.type === 'call' && ['NOW', 'TODAY'].includes(node.name);

/** The first cell of a volatile formula that passes the test, and on which one of the watched cells depends. */
function volatileSource(model: Model, watched: readonly Place[], test: typeof isDraw): Place | undefined {
  const groups = [...model.graph.volatile].filter(({ calculation: { expression, definitions } }) =>
    [expression, ...definitions].some((root) => someNode(root, test)),
  );
  const reached = groups.length > 0 && watched.find(new Influence(model, groups).reaches);
  const source = reached && groups.find((group) => new Influence(model, [group]).reaches(reached));
  return source ? { sheet: source.sheet, row: source.area.top, column: source.area.left } : undefined;
}

/** Refuses a model that rests on random numbers, and returns a note on one that rests on the clock. */
export function checkVolatile(model: Model, watched: readonly Place[], nameOf: (place: Place) => string): string[] {
  const draw = volatileSource(model, watched, isDraw);
  if (draw) {
    throw new Refusal(
      `${nameOf(draw)} draws new random numbers at every edit, so no answer would hold; paste them as values first.`,
    );
  }
  const clock = volatileSource(model, watched, readsClock);
  return clock ? [`${nameOf(clock)} reads the clock, so the answer holds for the time at which the job began.`] : [];
}
