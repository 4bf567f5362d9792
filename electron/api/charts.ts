/** Charts that float over a sheet. The engine reduces their cells to what the pixels can show. */
import { z } from 'zod';
import { area, column, row, sheet } from './addresses.ts';
import type { Position } from './grid.ts';
import type { SheetArea } from './workbook.ts';

export const MAX_SERIES = 10;
export const MAX_BINS = 500;
export const CHART_SIDES = { least: 160, most: 2400 } as const;

const side = z.int().min(CHART_SIDES.least).max(CHART_SIDES.most);
const offset = z.int().min(0).max(4096);

export const chartLook = z.object({
  type: z.enum(['line', 'scatter', 'histogram']),
  title: z.string().max(255),
  /** Of a histogram. Null chooses by the number of values. */
  bins: z.int().min(1).max(MAX_BINS).nullable(),
  /** In pixels, from the corner of the cell that it is anchored to. */
  frame: z.object({ x: offset, y: offset, width: side, height: side }),
});
export type ChartLook = z.infer<typeof chartLook>;
export type ChartType = ChartLook['type'];

const chart = { sheet, key: z.string().max(64) };
const source = z.object({ sheet, area });
const anchor = z.object({ row, column });

export const chartCommands = [
  /** Takes the area's first line for the horizontal axis if it looks like one. One cell stands for the data around it. */
  z.object({ type: z.literal('addChart'), sheet, area, anchor, look: chartLook }),
  /** What is left out stays as it is. */
  z.object({
    type: z.literal('changeChart'),
    ...chart,
    look: chartLook.partial().optional(),
    anchor: anchor.optional(),
    values: source.optional(),
    across: source.nullable().optional(),
  }),
  z.object({ type: z.literal('deleteChart'), ...chart }),
] as const;
export type ChartCommand = z.infer<(typeof chartCommands)[number]>;

export interface Chart {
  readonly key: string;
  readonly look: ChartLook;
  readonly anchor: Position;
  /** One series for each line along the longer side. Null once the cells are deleted. */
  readonly values: SheetArea | null;
  /** What goes on the horizontal axis. Without it the points are counted. */
  readonly across: SheetArea | null;
}

/** `at` runs from 0 to 1, rightwards or upwards, as all places in a plot do. */
export interface Tick {
  readonly at: number;
  readonly label: string;
}

/** `index` is the place of its cell in the series. */
export type PlotPoint = readonly [x: number, y: number, index: number];

export interface Bar {
  readonly from: number;
  readonly to: number;
  readonly height: number;
  readonly label: string;
  readonly count: number;
}

/** Points too many to tell apart, as a grid. A run is cells of one row that are about equally full, from 0 to 1. */
export interface Cloud {
  readonly columns: number;
  readonly rows: number;
  readonly shades: readonly { readonly density: number; readonly runs: readonly CloudRun[] }[];
}
export type CloudRun = readonly [column: number, row: number, length: number];

export type Marks =
  | { readonly kind: 'lines'; readonly lines: readonly (readonly PlotPoint[])[] }
  | { readonly kind: 'dots'; readonly dots: readonly PlotPoint[] }
  | { readonly kind: 'cloud'; readonly cloud: Cloud }
  | { readonly kind: 'bars'; readonly bars: readonly Bar[] };

export interface PlottedSeries {
  readonly name: string;
  /** Its cells, and those of the horizontal axis, without their headings. */
  readonly cells: SheetArea;
  readonly across: SheetArea | null;
  readonly marks: Marks;
}

export interface Plot {
  readonly series: readonly PlottedSeries[];
  readonly x: readonly Tick[];
  readonly y: readonly Tick[];
  /** How many values there are, and their span in words. */
  readonly count: number;
  readonly span: string;
}

export const chartRequests = { 'sheet.plot': z.object(chart) };

export interface ChartResults {
  /** Null if the chart is gone, or an edit came before it was done. */
  'sheet.plot': Plot | null;
}
