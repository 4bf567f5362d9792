/** Reads the formats and the sizes of lines by position. */
import { FORMAT_ASPECTS, isAspectValue, type FormatAspect, type SizeRun, type Style } from '../../api/formatting.ts';
import { WHOLE_SHEET, type Area, type Axis } from '../../api/grid.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { Document } from './document.ts';
import { SIZE_KEYS } from './sheet.ts';

/** Cells that agree in one aspect. */
export interface FormatRun {
  readonly area: Area;
  readonly aspect: FormatAspect;
  readonly value: string;
}

/** Defaults are left out. The runs of one aspect do not overlap. */
export function* formatsIn(
  document: Document,
  sheet: number,
  area: Area,
  aspects: readonly FormatAspect[] = FORMAT_ASPECTS,
): Generator<FormatRun> {
  const { lines, formats } = document.sheet(sheet);
  const rowStretches = lines.rows.stretchesAt(area.top, area.bottom);
  for (const across of lines.columns.stretchesAt(area.left, area.right)) {
    for (const down of rowStretches) {
      const block = { row: down.key, rows: down.count, column: across.key, columns: across.count };
      for (const aspect of aspects) {
        for (const [{ row, rows, column, columns }, { content: value }] of formats[aspect].within(block)) {
          const [top, left] = [down.position + row - down.key, across.position + column - across.key];
          if (isAspectValue(aspect, value))
            yield { area: { top, left, bottom: top + rows - 1, right: left + columns - 1 }, aspect, value };
        }
      }
    }
  }
}

export function styleAt(document: Document, { sheet, row, column }: Place): Style {
  const { lines, formats } = document.sheet(sheet);
  const [across, down] = [lines.columns.at(column).index, lines.rows.at(row).index];
  const style: Partial<Record<FormatAspect, string>> = {};
  for (const aspect of FORMAT_ASPECTS) {
    const value = formats[aspect].get(across, down);
    if (isAspectValue(aspect, value)) style[aspect] = value;
  }
  return style;
}

/** The font that the first sheet has where nothing else was chosen, as one that came from a file does. */
export function normalStyle(document: Document): Style {
  const [sheet] = document.sheetNames.keys();
  if (sheet === undefined) return {};
  const { font, size } = styleAt(document, { sheet, row: WHOLE_SHEET.bottom, column: WHOLE_SHEET.right });
  return { font, size };
}

/** The lines that do not have the default size, in order. */
export function lineSizes(
  document: Document,
  sheet: number,
  axis: Axis,
  from = 0,
  to = LINE_LIMITS[axis] - 1,
): SizeRun[] {
  const { lines, sizes } = document.sheet(sheet);
  return lines[axis]
    .stretchesAt(from, to)
    .flatMap(({ key, position, count }) =>
      sizes
        .within(SIZE_KEYS[axis], key, key + count)
        .flatMap(({ start, end, value: { content: pixels } }) =>
          pixels === null ? [] : [{ first: position + start - key, last: position + end - key - 1, pixels }],
        ),
    );
}
