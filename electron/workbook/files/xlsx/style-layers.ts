/**
 * A file gives whole styles to the sheet, its columns, its rows and its cells, each over the one before. This turns
 * them into few rectangles for each aspect.
 */
import { FORMAT_ASPECTS, type FormatAspect, type Style } from '../../../api/formatting.ts';
import { WHOLE_SHEET, type Area, type Axis } from '../../../api/grid.ts';
import type { FormatWrite } from '../exchange.ts';

/** Adds lines with one value each to runs of them, which are kept as a first line, a last line and a value. */
export function extendRuns(runs: number[], first: number, last: number, value: number): void {
  const end = runs.length;
  if (end > 0 && runs[end - 1] === value && runs[end - 2] === first - 1) runs[end - 2] = last;
  else runs.push(first, last, value);
}

interface Rectangle {
  readonly area: { -readonly [Edge in keyof Area]: number };
  readonly value: string | null;
}

/** By style index. Undefined where nothing need be written. */
type Values = readonly (string | null | undefined)[];

/** The runs of styles down the rows of some columns, joined where they agree in the aspect. */
function joinDown(runs: readonly number[], values: Values, left: number, right: number): Rectangle[] {
  const joined: Rectangle[] = [];
  for (let at = 0, last: Rectangle | undefined; at < runs.length; at += 3) {
    const value = values[runs[at + 2]!];
    if (value === undefined) continue;
    if (last?.value === value && last.area.bottom === runs[at]! - 1) last.area.bottom = runs[at + 1]!;
    else joined.push((last = { area: { top: runs[at]!, left, bottom: runs[at + 1]!, right }, value }));
  }
  return joined;
}

function joinAcross(columns: readonly (readonly number[] | undefined)[], values: Values): Rectangle[] {
  const all: Rectangle[] = [];
  let before: Rectangle[] = [];
  for (const [column, runs = []] of columns.entries()) {
    let at = 0;
    before = joinDown(runs, values, column, column).map((run) => {
      while (at < before.length && before[at]!.area.top < run.area.top) at++;
      const beside = before[at];
      if (beside?.value !== run.value || beside.area.top !== run.area.top || beside.area.bottom !== run.area.bottom) {
        all.push(run);
        return run;
      }
      beside.area.right = column;
      return beside;
    });
  }
  return all;
}

const transposed = ({ area: { top, bottom }, value }: Rectangle): Rectangle => ({
  area: { ...WHOLE_SHEET, left: top, right: bottom },
  value,
});

export class StyleLayers {
  readonly #styles: readonly Style[];
  readonly #lines: Record<Axis, number[]> = { rows: [], columns: [] };
  readonly #cells: (number[] | undefined)[] = [];

  constructor(styles: readonly Style[]) {
    this.#styles = styles;
  }

  addLines(axis: Axis, first: number, last: number, style: number): void {
    extendRuns(this.#lines[axis], first, last, style);
  }

  addCell(row: number, column: number, style: number): void {
    extendRuns((this.#cells[column] ??= []), row, row, style);
  }

  *writes(): Generator<FormatWrite> {
    for (const aspect of FORMAT_ASPECTS) {
      if (this.#styles.every((style) => style[aspect] === undefined)) continue;
      for (const layer of this.#layers(aspect)) for (const { area, value } of layer) yield { area, aspect, value };
    }
  }

  *#layers(aspect: FormatAspect): Generator<readonly Rectangle[]> {
    const values = this.#styles.map((style) => style[aspect] ?? null);
    const [base = null] = values;
    if (base !== null) yield [{ area: WHOLE_SHEET, value: base }];
    // While the sheet is the same all over, what repeats it need not be written.
    const changes = values.map((value) => (value === base ? undefined : value));
    const columns = joinDown(this.#lines.columns, changes, 0, 0).map(transposed);
    const rows = joinDown(this.#lines.rows, columns.length > 0 ? values : changes, 0, WHOLE_SHEET.right);
    yield columns;
    yield rows;
    yield joinAcross(this.#cells, columns.length + rows.length > 0 ? values : changes);
  }
}
