/** What AutoSum adds up, and where the totals go. */
import { WHOLE_SHEET, areaName, cellCount, contains, height, overlaps, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { AutoSum } from '../../api/workbook.ts';
import { holdsAnything, piecesIn } from '../document/reading.ts';
import { reach } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';

const DOWN = { start: 'top', end: 'bottom', side: 'left', otherSide: 'right' } as const;
const ACROSS = { start: 'left', end: 'right', side: 'top', otherSide: 'bottom' } as const;
type Way = typeof DOWN | typeof ACROSS;

const MAX_ARGUMENTS = 255;

/** The run of numbers that ends before a cell, with any blanks between the two. */
function numbersBefore({ values }: Workbook, { sheet, area: cell }: Region, { start, end }: Way) {
  if (cell[start] === 0) return undefined;
  const before = { ...cell, [start]: 0, [end]: cell[start] - 1 };
  const line = values.read(sheet, before);
  let last = line.length - 1;
  while (last >= 0 && line.isBlank(last)) last--;
  let first = last + 1;
  while (first > 0 && typeof line.get(first - 1) === 'number') first--;
  return first > last ? undefined : { area: { ...before, [start]: first }, last };
}

/** Counts nothing twice: it takes what follows the last subtotal, or the subtotals if nothing does. */
function withoutSubtotals({ document }: Workbook, sheet: number, run: Area, last: number, way: Way): Area[] {
  const subtotals = piecesIn(document, sheet, run)
    .filter(
      (piece) =>
        piece.kind === 'formula' &&
        cellCount(piece.area) === 1 &&
        /^SUM\($/i.test(piece.formula.template.pieces[0]!) &&
        piece.formula.references.some((cells) => cells?.sheet === sheet && overlaps(reach(cells, piece.area), run)),
    )
    .map(({ area }) => area)
    .toArray();
  const latest = subtotals.at(-1)?.[way.end];
  if (latest === undefined) return [run];
  if (latest < last) return [{ ...run, [way.start]: latest + 1 }];
  return subtotals.length > MAX_ARGUMENTS ? [] : subtotals;
}

function forCell(workbook: Workbook, cell: Region): Area[] {
  const [above, beside] = [DOWN, ACROSS].map((way) => {
    const run = numbersBefore(workbook, cell, way);
    return run && { ...run, way, gap: cell.area[way.start] - run.last };
  });
  const run = beside && (!above || beside.gap < above.gap) ? beside : above;
  return run ? withoutSubtotals(workbook, cell.sheet, run.area, run.last, run.way) : [];
}

/** Totals go in the last line of the selection if that is empty, and otherwise after it. */
export function proposeSum(workbook: Workbook, selected: Region): AutoSum {
  const { sheet } = selected;
  if (cellCount(selected.area) === 1) return { target: selected.area, summed: forCell(workbook, selected) };

  const extent = workbook.model.extent(sheet);
  const area = { ...selected.area };
  const isFilled = (cells: Area): boolean =>
    holdsAnything(workbook.document, sheet, cells) ||
    workbook.model.spills.placedOn(sheet).some((spill) => overlaps(spill, cells));
  if (!extent || !isFilled(area)) throw new Refusal('Select the numbers to add up, or the cell for their total.');
  if (area.right === WHOLE_SHEET.right) area.right = extent.right;
  if (area.bottom === WHOLE_SHEET.bottom)
    area.bottom = Math.max(area.top, workbook.values.filledEnd(sheet, area.left, area.right) - 1);

  const lineAt = ({ start, end }: Way, line: number): Area => ({ ...area, [start]: line, [end]: line });
  const endsBlank = (way: Way): boolean => !isFilled(lineAt(way, area[way.end]));
  const way = height(area) === 1 || (endsBlank(ACROSS) && !endsBlank(DOWN)) ? ACROSS : DOWN;
  const line = area[way.end] + (endsBlank(way) ? 0 : 1);
  const target = lineAt(way, line);
  if (!contains(WHOLE_SHEET, target)) throw new Refusal('There is no room for the totals after the selection.');
  if (isFilled(target)) throw new Refusal(`The totals would go in ${areaName(target)}, which is not empty.`);
  return { target, summed: [{ ...area, [way.end]: line - 1, [way.otherSide]: area[way.side] }] };
}
