/** Draws borders. Two cells share each edge, so the neighbour's side of it is cleared. */
import type { BorderEdges } from '../../api/format-edits.ts';
import { BORDER_SIDES, type BorderSide } from '../../api/formatting.ts';
import { WHOLE_SHEET, intersection, subtract, type Area } from '../../api/grid.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';

const SIDES: Record<BorderSide, { edge: keyof Area; opposite: keyof Area; outwards: number; facing: BorderSide }> = {
  borderTop: { edge: 'top', opposite: 'bottom', outwards: -1, facing: 'borderBottom' },
  borderRight: { edge: 'right', opposite: 'left', outwards: 1, facing: 'borderLeft' },
  borderBottom: { edge: 'bottom', opposite: 'top', outwards: 1, facing: 'borderTop' },
  borderLeft: { edge: 'left', opposite: 'right', outwards: -1, facing: 'borderRight' },
};

export function drawBorders(transaction: Transaction, region: Region, edges: BorderEdges, border: string | null): void {
  const { sheet, area } = region;
  for (const side of BORDER_SIDES) {
    const { edge, opposite, outwards, facing } = SIDES[side];
    const lineAt = (at: number): Area => ({ ...area, [edge]: at, [opposite]: at });
    if (edges === 'inside') {
      for (const rest of subtract(area, lineAt(area[edge]))) transaction.setFormat(sheet, rest, side, border);
    } else if (edges === 'all' || edges === 'outside' || edges === edge) {
      transaction.setFormat(sheet, edges === 'all' ? area : lineAt(area[edge]), side, border);
      const beyond = intersection(lineAt(area[edge] + outwards), WHOLE_SHEET);
      if (beyond) transaction.setFormat(sheet, beyond, facing, null);
    }
  }
}
