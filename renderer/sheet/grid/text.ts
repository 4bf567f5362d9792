import type { ViewCell } from '../../../electron/api/workbook.ts';
import { shorterForms } from './fit-number.ts';

const FAMILIES = '"Inter Figures", "Inter Variable", system-ui, sans-serif';
export const CELL_FONT = `13px ${FAMILIES}`;
export const HEADER_FONT = `500 11.5px ${FAMILIES}`;
export const CELL_PADDING = 6;

/** Widths from Excel assume a narrower face than ours, so a number may be condensed this much rather than hidden. */
const MOST_CONDENSED = 0.8;
/** More than fits across any screen. */
const MAX_DRAWN_LENGTH = 600;
const MAX_REMEMBERED_WIDTHS = 20_000;

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
const widths = new Map<string, number>();
document.fonts.addEventListener('loadingdone', () => widths.clear());

export function measure(text: string): number {
  // Digits are all one width, so a column of numbers is measured once a shape.
  const shape = text.replace(/\d/g, '0');
  let width = widths.get(shape);
  if (width === undefined) {
    if (widths.size >= MAX_REMEMBERED_WIDTHS) widths.clear();
    ruler.font = CELL_FONT;
    widths.set(shape, (width = ruler.measureText(shape).width));
  }
  return width;
}

export const drawable = (text: string): string => text.slice(0, MAX_DRAWN_LENGTH);

/** What to draw for a value that must never be cut off: itself, a shorter form or hashes. */
export function fitted({ text, number }: ViewCell, room: number): string {
  const width = measure(text);
  if (width <= room) return text;
  const isInteger = number === undefined || Number.isInteger(number);
  if (isInteger && width * MOST_CONDENSED <= room) return text;
  if (number !== undefined) for (const form of shorterForms(number)) if (measure(form) <= room) return form;
  return '#'.repeat(Math.max(1, Math.floor(room / measure('#'))));
}
