/** The data tables among the groups of a graph. */
import { cellCount, hull, overlaps } from '../../api/grid.ts';
import { tableShapeOf, type DataTable } from '../formula/data-table.ts';
import { sameFormula } from '../formula/formula.ts';
import type { Region } from './area-index.ts';
import type { Graph } from './graph.ts';

/** Those that are whole. Edits that were merged can leave holes, and what remains is then ordinary formulas. */
export function dataTablesOn(graph: Graph, sheet: number): DataTable[] {
  const groups = [...graph.whatIfs].filter((group) => group.sheet === sheet);
  return groups.flatMap(({ formula, area: own }) => {
    const shape = tableShapeOf(formula, sheet);
    if (shape?.first.row !== own.top || shape.first.column !== own.left) return [];
    const parts = groups.filter((other) => sameFormula(other.formula, formula)).map((other) => other.area);
    const area = parts.reduce(hull);
    const isWhole = parts.reduce((cells, part) => cells + cellCount(part), 0) === cellCount(area);
    const { rowInput, columnInput } = shape;
    return isWhole && area.top === own.top && area.left === own.left ? { area, rowInput, columnInput } : [];
  });
}

export const dataTableIn = (graph: Graph, { sheet, area }: Region): DataTable | undefined =>
  dataTablesOn(graph, sheet).find((table) => overlaps(table.area, area));
