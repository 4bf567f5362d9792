/** Goes down a long column, and asks about each of its distinct values only once. */
import { height } from '../../api/grid.ts';
import { numberFormatGrid } from '../inspection.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import { display } from '../values/display.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';

const BAND_ROWS = 4096;
const MOST_REMEMBERED = 2 ** 16;

export type CellQuestion<T> = (value: Scalar, format: string | null) => T;

export const shownText = (value: Scalar, format: string | null, dates1904: boolean): string =>
  value === null ? '' : display(value, format, dates1904).text.trim();

/** Formatting a number takes far longer than looking it up. */
export function remembering<T>(ask: CellQuestion<T>): CellQuestion<T> {
  const byFormat = new Map<string | null, Map<Scalar, T>>();
  return (value, format) => {
    let answers = byFormat.get(format);
    if (!answers) byFormat.set(format, (answers = new Map<Scalar, T>()));
    let answer = answers.get(value);
    if (answer !== undefined) return answer;
    answer = ask(value, format);
    if (answers.size < MOST_REMEMBERED) answers.set(value, answer);
    return answer;
  };
}

/** `visit` gets each cell with its place from the top. The scan ends early once it `isDone`. */
export function* scan(
  { document, values }: Workbook,
  { sheet, area }: Region,
  visit: (value: Scalar, format: string | null, place: number) => void,
  isDone = (): boolean => false,
): Steps<void> {
  for (let top = area.top; top <= area.bottom && !isDone(); top += BAND_ROWS) {
    const band = { ...area, top, bottom: Math.min(area.bottom, top + BAND_ROWS - 1) };
    const boxes = values.read(sheet, band);
    const formats = numberFormatGrid(document, sheet, band);
    for (let i = 0; i < boxes.length; i++) visit(boxes.get(i), formats[i] ?? null, top - area.top + i);
    yield (top - area.top) / height(area);
  }
}
