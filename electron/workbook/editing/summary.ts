/** The figures of a selection, for the status bar. Hidden rows do not count. */
import type { Summary } from '../../api/workbook.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { numberFormatAt } from '../document/reading.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import { fromNumber } from '../values/coercion.ts';
import { display } from '../values/display.ts';
import { isError } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';
import { bandsOf, stripsOf } from './strips.ts';

export function* summarise(workbook: Workbook, region: Region): Steps<Summary> {
  const { document, values } = workbook;
  let [count, numbers, sum, lost] = [0, 0, 0, 0];
  const hidden = hiddenLines(document, region.sheet, 'rows');
  let hasError = false;
  let format: string | null = null;
  for (const [{ sheet, area }, done] of stripsOf(bandsOf(workbook, region))) {
    const boxes = values.read(sheet, area);
    for (let i = 0; i < boxes.length; i++) {
      const value = hidden.has(area.top + i) ? null : boxes.get(i);
      if (value !== null) count++;
      if (typeof value !== 'number') {
        hasError ||= isError(value);
        continue;
      }
      if (numbers++ === 0) format = numberFormatAt(document, sheet, area.top + i, area.left);
      // Neumaier's sum, since the rounding of millions of terms would reach the digits that are shown.
      const next = sum + value;
      lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
      sum = next;
    }
    yield done;
  }
  if (numbers === 0 || hasError) return { count };
  // General would round a large total to six digits.
  const formatFor = (x: number): string | null => format ?? (Math.abs(x) >= 1e11 && Math.abs(x) < 1e15 ? '0' : null);
  const shown = (x: number): string => display(fromNumber(x), formatFor(x), document.dates1904).text.trim();
  return { count, sum: shown(sum + lost), average: shown((sum + lost) / numbers) };
}
