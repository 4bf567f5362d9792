/** Draws cells' borders over the grid lines, in whole device pixels. */
import { readBorder, type BorderLine } from '../../../electron/api/formatting.ts';
import type { Rect } from '../model/layout.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';

/** Both are in hairlines. */
const LINES: Record<BorderLine, readonly [weight: number, ...dashes: number[]]> = {
  hair: [1, 1, 1],
  thin: [1],
  medium: [2],
  thick: [3],
  double: [3],
  dotted: [1, 2, 2],
  dashed: [1, 3, 1],
  dashDot: [1, 9, 3, 3, 3],
  dashDotDot: [1, 9, 3, 3, 3, 3, 3],
  mediumDashed: [2, 9, 3],
  mediumDashDot: [2, 9, 3, 3, 3],
  mediumDashDotDot: [2, 9, 3, 3, 3, 3, 3],
  slantDashDot: [2, 11, 1, 5, 1],
};

/** One side of a cell: a rectangle with no width or no height. */
export interface Edge extends Rect {
  readonly border: string;
}

function paintEdge(pen: Pen, edge: Edge, palette: Palette): void {
  const { context, hairline } = pen;
  const { line, color } = readBorder(edge.border);
  const [weight, ...dashes] = LINES[line];
  // The grid line lies just before the edge, and a heavier line grows around it. Its ends close the corners.
  const [before, after] = [(1 + Math.floor(weight / 2)) * hairline, Math.floor((weight - 1) / 2) * hairline];
  const [left, top] = [pen.snap(edge.x) - before, pen.snap(edge.y) - before];
  const [right, bottom] = [pen.snap(edge.x + edge.width) + after, pen.snap(edge.y + edge.height) + after];
  const stroke = (thickness: number, ink: string): void => {
    context.strokeStyle = ink;
    context.lineWidth = thickness * hairline;
    context.beginPath();
    if (edge.height === 0) {
      context.moveTo(left, (top + bottom) / 2);
      context.lineTo(right, (top + bottom) / 2);
    } else {
      context.moveTo((left + right) / 2, top);
      context.lineTo((left + right) / 2, bottom);
    }
    context.stroke();
  };
  context.setLineDash(dashes.map((length) => length * hairline));
  stroke(weight, palette.rule(color));
  if (line === 'double') stroke(1, palette.surface);
}

/** Where two cells disagree about the edge between them, the heavier line wins. */
export function paintBorders(pen: Pen, edges: readonly Edge[], palette: Palette): void {
  const byWeight = Map.groupBy(edges, ({ border }) => LINES[readBorder(border).line][0]);
  for (const weight of [...byWeight.keys()].sort())
    for (const edge of byWeight.get(weight)!) paintEdge(pen, edge, palette);
}
