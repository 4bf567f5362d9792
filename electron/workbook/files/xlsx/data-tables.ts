/** The `f` element of a data table, which only its first result has. */
import { areaName, cellName, parseCellName, type Area, type Position } from '../../../api/grid.ts';
import type { DataTable } from '../../formula/data-table.ts';
import type { Attributes } from './xml-scanner.ts';
import { isTrue } from './xml.ts';

/** Undefined if an input cell has been deleted, or the table has no room for its trial values. */
export function readDataTable({ dt2D, dtr, r1, r2, del1, del2 }: Attributes, area: Area): DataTable | undefined {
  const [first, second] = [parseCellName(r1 ?? ''), parseCellName(r2 ?? '')];
  if (!first || isTrue(del1) || area.top === 0 || area.left === 0) return undefined;
  if (isTrue(dt2D)) return second && !isTrue(del2) ? { area, rowInput: first, columnInput: second } : undefined;
  return isTrue(dtr) ? { area, rowInput: first } : { area, columnInput: first };
}

export function dataTableXml({ area, rowInput, columnInput }: DataTable): string {
  const inputs = [rowInput, columnInput].filter((input): input is Position => input !== undefined);
  const cells = inputs.map(({ row, column }, i) => ` r${i + 1}="${cellName(row, column)}"`).join('');
  return `<f t="dataTable" ref="${areaName(area)}" dt2D="${inputs.length - 1}" dtr="${rowInput ? 1 : 0}"${cells}/>`;
}
