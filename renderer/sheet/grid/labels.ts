/** Decides where the text of each cell goes, and draws it. */
import type { Style } from '../../../electron/api/formatting.ts';
import { CELL_PADDING, indentOf, lineHeight, wrapText, wraps } from '../../../electron/api/text-layout.ts';
import type { ViewCell } from '../../../electron/api/workbook.ts';
import type { Rect } from '../model/layout.ts';
import type { Pen } from './pen.ts';
import { MOST_CONDENSED, facesOf, fitted, useFont, type Face } from './text.ts';

/** More than fits across any screen, and more than fills a cell of any size. */
const LONGEST_LINE = 600;
const LONGEST_WRAPPED_TEXT = 8000;
/** Above the first line, or below the last. */
const VERTICAL_PADDING = 4;
/** From the middle of a line to its baseline, in ems. */
const BASELINE = 0.33;

type Side = 'left' | 'center' | 'right';

const SIDES: Partial<Record<string, Side>> = {
  left: 'left',
  fill: 'left',
  justify: 'left',
  center: 'center',
  centerContinuous: 'center',
  distributed: 'center',
  right: 'right',
};
const SIDES_BY_KIND: Record<ViewCell['kind'], Side> = {
  text: 'left',
  number: 'right',
  boolean: 'center',
  error: 'center',
};
/** How much of the spare room goes before the text. */
const SHARES: Partial<Record<string, number>> = { left: 0, top: 0, justify: 0, center: 0.5, distributed: 0.5 };

export interface Label {
  readonly cell: ViewCell;
  readonly style: Style;
  readonly face: Face;
  readonly box: Rect;
  readonly lines: readonly string[];
  readonly side: Side;
  /** Where the lines start, are centred or end. */
  readonly x: number;
  /** The width that a line is condensed to. */
  readonly room?: number;
  readonly clip?: Rect;
}

/** Gives the edge of the blank cells that a text may run into on one side, going no further than it needs to reach `x`. */
export type Overflow = (towards: 1 | -1, x: number) => number;

/** Text runs on into blank cells, and is cut off at a filled one. Other values are shortened to fit. */
export function layOut(cell: ViewCell, style: Style, box: Rect, overflow?: Overflow): Label {
  const isText = cell.kind === 'text';
  const face = facesOf(style)[isText ? 'words' : 'figures'];
  const side = SIDES[style.horizontal ?? ''] ?? SIDES_BY_KIND[cell.kind];
  const padding = Math.min(CELL_PADDING, box.width / (isText ? 4 : 16));
  const indent = side === 'center' ? 0 : indentOf(style);
  const room = Math.max(box.width - 2 * padding - 1 - indent, 1);
  const x = box.x + padding + (side === 'left' ? indent : side === 'right' ? room : room / 2);
  const label = (lines: string[], rest: Pick<Label, 'room' | 'clip'>): Label => {
    const clip = rest.clip ?? (lines.length * face.pixels > box.height ? box : undefined);
    return { cell, style, face, box, lines, side, x, room: rest.room, clip };
  };

  const text = cell.text.slice(0, LONGEST_LINE);
  if (style.rotation) return label([text], {});
  if (!isText) return label([fitted(cell, room, face)], { room });
  if (wraps(style)) {
    const whole = cell.text.slice(0, LONGEST_WRAPPED_TEXT);
    const lines = wrapText(whole, room, face.measure);
    const isTooTall = lines.length * lineHeight(style) > box.height;
    return label(isTooTall ? wrapText(whole, room / MOST_CONDENSED, face.measure) : lines, {
      room,
      clip: isTooTall ? box : undefined,
    });
  }
  const width = face.measure(text);
  if (style.horizontal === 'fill')
    return label([text.repeat(Math.max(1, Math.floor(room / (width || room))))], { clip: box });
  if (width <= room) return label([text], {});

  const start = x - width * (SHARES[side] ?? 1);
  const left = start < box.x ? (overflow?.(-1, start) ?? box.x) : box.x;
  const right =
    start + width >= box.x + box.width ? (overflow?.(1, start + width) ?? box.x + box.width) : box.x + box.width;
  if (left <= start && start + width < right) return label([text], {});
  const free = (side === 'left' ? right - x : side === 'right' ? x - left : 2 * Math.min(x - left, right - x)) - 3;
  return label(
    [text],
    width * MOST_CONDENSED <= free ? { room: free } : { clip: { ...box, x: left, width: right - left - 1 } },
  );
}

function drawLine(pen: Pen, { style, face, side, room }: Label, line: string, x: number, baseline: number): void {
  const { context, hairline } = pen;
  context.fillText(line, x, baseline, room);
  if (!style.underline && !style.strike) return;
  const width = Math.min(face.measure(line), room ?? Infinity);
  const thickness = Math.max(hairline, pen.snap(face.pixels / 16));
  const rule = (offset: number) =>
    context.fillRect(x - width * (SHARES[side] ?? 1), baseline + pen.snap(offset), width, thickness);
  if (style.underline) rule(face.pixels / 7);
  if (style.underline?.startsWith('double')) rule(face.pixels / 7 + 2 * thickness);
  if (style.strike) rule(-face.pixels * BASELINE);
}

/** The top of something that tall in the label's box. What is too tall for it shows its start. */
function topOf({ box, style, lines }: Label, height: number): number {
  const spare = box.height - height;
  if (spare < 0 && lines.length > 1) return box.y;
  const padding = Math.min(VERTICAL_PADDING, spare / 2);
  return box.y + padding + (spare - 2 * padding) * (SHARES[style.vertical ?? ''] ?? 1);
}

function drawTurned(pen: Pen, label: Label): void {
  const { box, style, face, lines, x } = label;
  const turn = (Number(style.rotation) * Math.PI) / 180;
  const [along, across] = [face.measure(lines[0]!), lineHeight(style)];
  const [cos, sin] = [Math.cos(turn), Math.abs(Math.sin(turn))];
  const [width, height] = [along * cos + across * sin, along * sin + across * cos];
  pen.clipped({ ...box, x: box.x - width, width: box.width + 2 * width }, () => {
    pen.context.translate(x + width * (0.5 - (SHARES[label.side] ?? 1)), topOf(label, height) + height / 2);
    pen.context.rotate(-turn);
    pen.context.textAlign = 'center';
    drawLine(pen, { ...label, side: 'center' }, lines[0]!, 0, face.pixels * BASELINE);
  });
}

function drawLevel(pen: Pen, label: Label): void {
  const { box, style, face, lines, x } = label;
  const height = lineHeight(style);
  const top = topOf(label, lines.length * height);
  for (let i = 0; i < lines.length && top + i * height < box.y + box.height; i++)
    drawLine(pen, label, lines[i]!, x, pen.snap(top + (i + 0.5) * height + face.pixels * BASELINE));
}

/** Font by font, since changing them is slow. */
export function drawLabels(pen: Pen, labels: readonly Label[], colorOf: (label: Label) => string): void {
  for (const [font, group] of Map.groupBy(labels, ({ face }) => face.font)) {
    useFont(pen.context, font);
    for (const label of group) {
      pen.context.fillStyle = colorOf(label);
      pen.context.textAlign = label.side;
      if (label.style.rotation) drawTurned(pen, label);
      else if (label.clip) pen.clipped(label.clip, () => drawLevel(pen, label));
      else drawLevel(pen, label);
    }
  }
}
