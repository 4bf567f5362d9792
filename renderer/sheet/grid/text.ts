import type { ViewCell } from '../../../electron/api/workbook.ts';
import { shorterForms } from './fit-number.ts';

const TEXT_FAMILIES = '"Inter Variable", system-ui, sans-serif';
const FIGURE_FAMILIES = `"Inter Figures", ${TEXT_FAMILIES}`;
export const TEXT_FONT = `13px ${TEXT_FAMILIES}`;
export const FIGURE_FONT = `13px ${FIGURE_FAMILIES}`;
export const HEADER_FONT = `500 11.5px ${FIGURE_FAMILIES}`;
export const CELL_PADDING = 6;

/** Widths from Excel assume a narrower face than ours, so a value may be condensed this much rather than cut. */
export const MOST_CONDENSED = 0.8;
/** More than fits across any screen. */
const MAX_DRAWN_LENGTH = 600;
const MAX_REMEMBERED_WIDTHS = 10_000;

/** Shaping is most of a frame's cost, and goes a third faster without kerning and ligatures. */
export function useFont(context: CanvasTextDrawingStyles, font: string): void {
  context.font = font;
  context.fontKerning = 'none';
  context.textRendering = 'optimizeSpeed';
}

function ruler(font: string): (text: string) => number {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  const widths = new Map<string, number>();
  document.fonts.addEventListener('loadingdone', () => widths.clear());
  return (text) => {
    let width = widths.get(text);
    if (width === undefined) {
      if (widths.size >= MAX_REMEMBERED_WIDTHS) widths.clear();
      useFont(context, font);
      widths.set(text, (width = context.measureText(text).width));
    }
    return width;
  };
}

export const textWidth = ruler(TEXT_FONT);
const shapeWidth = ruler(FIGURE_FONT);
/** Digits are all one width, so a column of numbers is measured once a shape. */
export const figureWidth = (text: string): number => shapeWidth(text.replace(/\d/g, '0'));

export const drawable = (text: string): string => text.slice(0, MAX_DRAWN_LENGTH);

/** What to draw for a value that must never be cut off: itself, a shorter form or hashes. */
export function fitted({ text, number }: ViewCell, room: number): string {
  const width = figureWidth(text);
  if (width <= room) return text;
  const hasDecimalsToSpare = number !== undefined && !Number.isInteger(number);
  if (!hasDecimalsToSpare && width * MOST_CONDENSED <= room) return text;
  if (number !== undefined) for (const form of shorterForms(number)) if (figureWidth(form) <= room) return form;
  return '#'.repeat(Math.max(1, Math.floor(room / figureWidth('#'))));
}
