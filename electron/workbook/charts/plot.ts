/** Reduces a chart's cells to marks and ticks, in two passes: one for the scales, and one for the marks. */
import { MAX_SERIES, type ChartLook, type ChartType, type Marks, type Plot, type PlotPoint } from '../../api/charts.ts';
import { columnName } from '../../api/grid.ts';
import { sheetAreaOf } from '../sheet-names.ts';
import type { Steps } from '../slices.ts';
import type { Workbook } from '../workbook.ts';
import { CHART } from './charts.ts';
import { linesOf, runsDown, type Line } from './lines.ts';
import { HistogramReducer, LineReducer, ScatterReducer, binEdges } from './reducers.ts';
import { Scale, Span, distinctLabels, type Labeller } from './scale.ts';

/** In pixels. */
const ROOM = { acrossTick: 80, acrossLabel: 120, upTick: 40, bin: 8, cloudCell: 3 };

interface Source {
  readonly look: ChartLook;
  readonly series: readonly Line[];
  readonly across: Line | undefined;
  /** Of all the values. */
  readonly span: Span;
}

interface Drawing extends Pick<Plot, 'x' | 'y'> {
  readonly marks: Marks[];
}

const ticksAcross = ({ frame }: ChartLook): number => Math.max(2, Math.floor(frame.width / ROOM.acrossTick));
const ticksUp = ({ frame }: ChartLook): number => Math.max(2, Math.floor(frame.height / ROOM.upTick));

/** A ten-thousandth is less than a pixel, and halves the size of the reply. */
const point = (x: number, y: number, index: number): PlotPoint => [
  Math.round(x * 1e4) / 1e4,
  Math.round(y * 1e4) / 1e4,
  index,
];

const grouped: Labeller = (value) => value.toLocaleString('en');
const labellersOf = (line: Line): Labeller[] => [line.format, null].map((code) => (value) => line.label(value, code));

function* drawLines({ look, series, across, span }: Source): Steps<Drawing> {
  const first = series[0]!;
  const { shown } = first;
  const up = Scale.around(span, ticksUp(look));
  const along = shown > 1 ? new Scale(1, shown) : new Scale(0, 2);
  const marks: Marks[] = [];
  for (const line of series) {
    const reducer = new LineReducer(shown, look.frame.width);
    yield* line.scan(undefined, (value, rank) => reducer.add(rank, value));
    const lines = reducer
      .finish()
      .map((points) =>
        points.map(([rank, value]) => point(along.place(rank + 1), up.place(value), line.indexOfShown(rank))),
      );
    marks.push({ kind: 'lines', lines });
  }
  const step = Math.ceil((shown * ROOM.acrossLabel) / look.frame.width);
  const x = across
    ? Array.from({ length: Math.ceil(shown / step) }, (_, i) => ({
        at: along.place(i * step + 1),
        label: across.textAt(first.indexOfShown(i * step)),
      }))
    : along.ticks(ticksAcross(look), [grouped], 1);
  return { marks, x, y: up.ticks(ticksUp(look), labellersOf(first)) };
}

function* drawScatter({ look, series, across: given, span }: Source): Steps<Drawing> {
  const xs = new Span();
  for (const line of series) yield* line.scan(given, (_value, _rank, x) => xs.add(x));
  // As in Excel, an axis of names counts the points.
  const across = xs.count > 0 ? given : undefined;
  const along = Scale.around(xs.count > 0 ? xs : { low: 1, high: series[0]!.shown }, ticksAcross(look));
  const up = Scale.around(span, ticksUp(look));
  const [columns, rows] = [look.frame.width, look.frame.height].map((side) => Math.floor(side / ROOM.cloudCell));
  const marks: Marks[] = [];
  for (const line of series) {
    const reducer = new ScatterReducer(columns!, rows!);
    yield* line.scan(across, (value, rank, x) => reducer.add(along.place(x), up.place(value), rank));
    const reduced = reducer.finish();
    marks.push(
      reduced.kind === 'cloud'
        ? reduced
        : { kind: 'dots', dots: reduced.dots.map(([x, y, rank]) => point(x, y, line.indexOfShown(rank))) },
    );
  }
  return {
    marks,
    x: along.ticks(ticksAcross(look), across ? labellersOf(across) : [grouped]),
    y: up.ticks(ticksUp(look), labellersOf(series[0]!)),
  };
}

function* drawHistogram({ look, series, span }: Source): Steps<Drawing> {
  const edges = binEdges(span, look.bins, Math.floor(look.frame.width / ROOM.bin));
  const tallies: Float64Array[] = [];
  for (const line of series) {
    const reducer = new HistogramReducer(edges);
    yield* line.scan(undefined, (value) => reducer.add(value));
    tallies.push(reducer.counts);
  }
  const along = new Scale(edges[0]!, edges.at(-1)!);
  const up = Scale.around({ low: 0, high: Math.max(...tallies.map((counts) => Math.max(...counts))) }, ticksUp(look));
  const labellers = labellersOf(series[0]!);
  const labels = distinctLabels(edges, labellers);
  const marks = tallies.map((counts): Marks => ({
    kind: 'bars',
    bars: Array.from(counts, (count, bin) => ({
      from: along.place(edges[bin]!),
      to: along.place(edges[bin + 1]!),
      height: up.place(count),
      label: `${labels[bin]!} to ${bin + 1 < counts.length || look.bins === null ? 'under ' : ''}${labels[bin + 1]!}`,
      count,
    })),
  }));
  return { marks, x: along.ticks(ticksAcross(look), labellers), y: up.ticks(ticksUp(look), [grouped], 1) };
}

const DRAWERS: Readonly<Record<ChartType, (source: Source) => Steps<Drawing>>> = {
  line: drawLines,
  scatter: drawScatter,
  histogram: drawHistogram,
};

const NOTHING: Plot = { series: [], x: [], y: [], count: 0, span: '' };

export function* plotChart(workbook: Workbook, sheet: number, key: string): Steps<Plot | null> {
  const chart = workbook.document.items.find(CHART, sheet, key);
  if (!chart) return null;
  const [, values, axis] = chart.regions;
  if (!values) return NOTHING;
  const down = runsDown((axis ?? values).area);
  const lines = linesOf(workbook, values, down).slice(0, MAX_SERIES);
  const headings = Number(lines.some((line) => line.length > 1 && typeof line.at(0) === 'string'));
  const series = lines.map((line) => line.from(headings));
  const span = new Span();
  for (const line of series) yield* line.scan(undefined, (value) => span.add(value));
  const [first] = series;
  if (!first || span.count === 0) return NOTHING;

  // An axis that was chosen without its heading is that much shorter.
  const isHeadless = axis && (down ? axis.area.top > values.area.top : axis.area.left > values.area.left);
  const across = axis ? linesOf(workbook, axis, down)[0]?.from(isHeadless ? 0 : headings) : undefined;
  const { marks, x, y } = yield* DRAWERS[chart.data.type]({ look: chart.data, series, across, span });
  return {
    series: series.map((line, i) => ({
      name:
        (headings && lines[i]!.textAt(0)) ||
        (down ? `Column ${columnName(line.area.left)}` : `Row ${line.area.top + 1}`),
      cells: sheetAreaOf(workbook.document, line),
      across: across ? sheetAreaOf(workbook.document, across) : null,
      marks: marks[i]!,
    })),
    x,
    y,
    count: span.count,
    span: [span.low, span.high].map((value) => first.label(value, first.format)).join(' to '),
  };
}
