/** The fill handle: carries cells on along one axis. Constants continue their series, and the rest is repeated. */
import { cellCount, height, hull, intersection, subtract, width, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Command } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { piecesIn, type Piece } from '../document/reading.ts';
import { clearLook, lookOf, writeLook } from '../formatting/carrying.ts';
import { sameFormula } from '../formula/formula.ts';
import { numberFormatGrid } from '../inspection.ts';
import { sheetById } from '../sheet-names.ts';
import type { Steps } from '../slices.ts';
import { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import { checkRepeats, repeatLine, writePiece } from './copying.ts';
import { MAX_PASTED_CELLS, checkFits } from './entry.ts';
import type { Plan, Write } from './plan.ts';
import { Runs } from './runs.ts';
import { continuation, wrap, type Seed } from './series.ts';
import { filteredRowCount } from './shown-rows.ts';

type Extend = Command & { type: 'extend' };

const CELLS_A_STEP = 4096;

/** Lines follow each other in the direction of the fill, and lanes lie side by side along it. */
class Course {
  readonly source: Area;
  readonly target: Area;
  readonly isVertical: boolean;
  readonly start: 'top' | 'left';
  readonly end: 'bottom' | 'right';
  readonly period: number;

  constructor(source: Area, target: Area) {
    this.source = source;
    this.target = target;
    this.isVertical = source.left === target.left;
    [this.start, this.end] = this.isVertical ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
    this.period = source[this.end] - source[this.start] + 1;
  }

  /** The lanes of `lanes`, over the lines of `lines`. */
  across(lanes: Area, lines: Area): Area {
    return { ...lanes, [this.start]: lines[this.start], [this.end]: lines[this.end] };
  }

  /** Where the copies of a part of the source go. One that is as long as the source is stretched. */
  *copiesOf(part: Area): Generator<Area> {
    if (part[this.end] - part[this.start] + 1 === this.period) yield this.across(part, this.target);
    else yield* this.repeatsOf(part);
  }

  *repeatsOf(part: Area): Generator<Area> {
    const { start, end, period, target } = this;
    const length = part[end] - part[start] + 1;
    for (let at = target[start] - wrap(target[start] - part[start], period); at <= target[end]; at += period) {
      const copy = intersection({ ...part, [start]: at, [end]: at + length - 1 }, target);
      if (copy) yield copy;
    }
  }
}

/** With no source given, it is the filled lines that the area starts with: rows, unless it has only one. */
function leadingLines(document: Document, sheet: number, area: Area): Area {
  const [start, end] = height(area) > 1 ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const filled = [...piecesIn(document, sheet, area)].map((piece) => {
    let last = piece.area.bottom;
    if (piece.kind === 'values') while (last >= piece.area.top && piece.values.isBlank(last - piece.area.top)) last--;
    return { ...piece.area, bottom: last };
  });
  let next = area[start];
  for (const part of filled.sort((a, b) => a[start] - b[start]))
    if (part[start] <= next && height(part) > 0) next = Math.max(next, part[end] + 1);
  if (next === area[start] || next > area[end])
    throw new Refusal('Select the first cells of a series together with the empty cells to fill.');
  return { ...area, [end]: next - 1 };
}

/** The constants of the target, column by column. Undefined where stretching the source gives the same. */
function* continued(
  document: Document,
  sheet: number,
  course: Course,
  constants: readonly Exclude<Piece, { kind: 'formula' }>[],
  mode: Extend['mode'],
): Steps<Write | undefined> {
  const { isVertical, period, start } = course;
  if (constants.length === 0 || (mode === 'copy' && period === 1)) return undefined;
  const from = course.across(constants.map(({ area }) => area).reduce(hull), course.source);
  const to = course.across(from, course.target);
  checkFits(from, cellCount(from), MAX_PASTED_CELLS);
  const values = Array<Scalar>(cellCount(from)).fill(null);
  for (const piece of constants) {
    const first = (piece.area.left - from.left) * height(from) + piece.area.top - from.top;
    for (let i = 0; i < height(piece.area); i++)
      values[first + i] = piece.kind === 'scalar' ? piece.value : piece.values.get(i);
  }
  const formats = numberFormatGrid(document, sheet, from);
  const [lanes, lines] = isVertical ? [width(to), height(to)] : [height(to), width(to)];
  const laneAt = (lane: number) => {
    const seeds = Array.from({ length: period }, (_, line): Seed => {
      const at = isVertical ? lane * period + line : line * lanes + lane;
      return { value: values[at]!, format: formats[at]! };
    });
    return { seeds, series: mode === 'copy' ? undefined : continuation(seeds, mode === 'series', document.dates1904) };
  };

  let plain = 0;
  for (; period === 1 && plain < lanes && !laneAt(plain).series; plain++) if (plain % CELLS_A_STEP === 0) yield 0;
  if (plain === lanes) return undefined;

  checkFits(to, cellCount(to), MAX_PASTED_CELLS);
  const columns = Array.from({ length: width(to) }, () => new Boxes(document.texts, height(to)));
  for (let lane = 0, done = 0; lane < lanes; lane++) {
    const { seeds, series } = laneAt(lane);
    for (let line = 0, place = to[start] - from[start]; line < lines; line++, place++) {
      const value = series ? series(place) : seeds[wrap(place, period)]!.value;
      columns[isVertical ? lane : line]!.set(isVertical ? line : lane, value);
      if (++done % CELLS_A_STEP === 0) yield done / cellCount(to);
    }
  }
  return (transaction) => columns.forEach((column, i) => transaction.setValues(sheet, to.top, to.left + i, column));
}

export function* planExtension(document: Document, { area, from, mode, ...command }: Extend): Steps<Plan> {
  const sheet = sheetById(document, command.sheet);
  const source = from ?? leadingLines(document, sheet, area);
  const [target, ...others] = subtract(area, source);
  if (!target || others.length > 0 || cellCount(source) + cellCount(target) !== cellCount(area))
    throw new Refusal('A fill goes on from one edge of its source.');
  const course = new Course(source, target);
  if (filteredRowCount(document, { sheet, area }) > 0) {
    if (course.period > 1) throw new Refusal('A series cannot go on through filtered rows.');
    return { writes: [(transaction) => repeatLine(transaction, sheet, source, target)], region: { sheet, area } };
  }

  const pieces = [...piecesIn(document, sheet, source)];
  const rounds = cellCount(target) / cellCount(source);
  checkFits(target, Math.ceil(rounds * pieces.reduce((cells, piece) => cells + height(piece.area), 0)));
  const formulas = new Runs(sameFormula);
  for (const piece of pieces) if (piece.kind === 'formula') formulas.add(piece.area, piece.formula);
  const look = lookOf(document, { sheet, area: source });
  const repeated = [...formulas, ...look.formats].filter(
    (run) => run.area[course.end] - run.area[course.start] + 1 < course.period,
  );
  checkRepeats((repeated.length + look.merges.length) * rounds);

  const constants = pieces.filter((piece) => piece.kind !== 'formula');
  const series = yield* continued(document, sheet, course, constants, mode);
  const write: Write = (transaction) => {
    transaction.setScalar(sheet, target, null);
    clearLook(transaction, { sheet, area: target });
    if (series) series(transaction);
    else for (const piece of constants) writePiece(transaction, sheet, course.across(piece.area, target), piece);
    for (const run of formulas)
      for (const copy of course.copiesOf(run.area)) transaction.setFormula(sheet, copy, run.content);
    writeLook(
      transaction,
      sheet,
      look,
      (part) => course.copiesOf(part),
      (merge) => course.repeatsOf(merge).filter((copy) => cellCount(copy) === cellCount(merge)),
    );
  };
  return { writes: [write], region: { sheet, area } };
}
