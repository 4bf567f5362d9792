/** Marks as SVG paths, in a box of so many pixels whose y runs down. */
import type { Marks, PlotPoint } from '../../../electron/api/charts.ts';
import type { Size } from '../model/layout.ts';

export interface Shape {
  readonly path: string;
  readonly style: 'line' | 'dot' | 'solid';
  readonly opacity: number;
}

export const seriesColour = (series: number): string => `var(--series-${series})`;

const tenth = (pixels: number): string => pixels.toFixed(1);

/** Bars of several series share each bin side by side: this is the `place`th of `places`. */
export function shapesOf(marks: Marks, { width, height }: Size, place: number, places: number): Shape[] {
  const at = ([x, y]: PlotPoint): string => `${tenth(x * width)} ${tenth((1 - y) * height)}`;
  const dots = (points: readonly PlotPoint[], opacity: number): Shape => ({
    path: points.map((point) => `M${at(point)}h0`).join(''),
    style: 'dot',
    opacity,
  });
  switch (marks.kind) {
    case 'lines': {
      const path = marks.lines.map((line) => `M${line.map(at).join('L')}`).join('');
      return [{ path, style: 'line', opacity: 1 }, dots(marks.lines.filter((line) => line.length === 1).flat(), 1)];
    }
    case 'dots':
      return [dots(marks.dots, 0.8)];
    case 'cloud': {
      const { columns, rows, shades } = marks.cloud;
      const x = (column: number): number => Math.round((column * width) / columns);
      const y = (row: number): number => Math.round((1 - row / rows) * height);
      return shades.map(({ density, runs }) => ({
        path: runs
          .map(([column, row, length]) => `M${x(column)} ${y(row)}H${x(column + length)}V${y(row + 1)}H${x(column)}z`)
          .join(''),
        style: 'solid',
        opacity: 0.2 + 0.8 * density,
      }));
    }
    case 'bars': {
      const bars = marks.bars.map(({ from, to, height: share, count }) => {
        const room = (to - from) * width;
        const gap = room > 4 ? 1 : 0;
        const thickness = (room - gap) / places;
        const tall = count && Math.max(1, share * height);
        return `M${tenth(from * width + gap + place * thickness)} ${height}v${tenth(-tall)}h${tenth(thickness)}V${height}z`;
      });
      return [{ path: bars.join(''), style: 'solid', opacity: 1 }];
    }
  }
}

/** How near the pointer has to come, in pixels. */
const REACH = 24;

/** The drawn point that is nearest to a place in the box. */
export function nearestPoint(
  all: readonly Marks[],
  x: number,
  y: number,
  { width, height }: Size,
): { series: number; point: PlotPoint } | undefined {
  let [nearest, least]: [{ series: number; point: PlotPoint } | undefined, number] = [undefined, REACH];
  for (const [series, marks] of all.entries()) {
    for (const point of marks.kind === 'lines' ? marks.lines.flat() : marks.kind === 'dots' ? marks.dots : []) {
      const distance = Math.hypot(point[0] * width - x, (1 - point[1]) * height - y);
      if (distance < least) [nearest, least] = [{ series, point }, distance];
    }
  }
  return nearest;
}
