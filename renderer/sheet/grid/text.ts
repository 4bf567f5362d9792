import type { Style } from '../../../electron/api/formatting.ts';
import { fontPixels } from '../../../electron/api/text-layout.ts';
import type { ViewCell } from '../../../electron/api/workbook.ts';
import { shorterForms } from './fit-number.ts';

const TEXT_FAMILIES = '"Inter Variable", system-ui, sans-serif';
const FIGURE_FAMILIES = `"Inter Figures", ${TEXT_FAMILIES}`;
export const FIGURE_FONT = `13px ${FIGURE_FAMILIES}`;
export const HEADER_FONT = `500 11.5px ${FIGURE_FAMILIES}`;

/** Widths from Excel assume a narrower face than ours, so a value may be condensed this much rather than cut. */
export const MOST_CONDENSED = 0.8;
/** A number is condensed further, since hashes tell nothing. */
const MOST_CONDENSED_NUMBER = 0.68;
/** Most faces look smaller than ours at the same size. */
const OTHER_FACE_SCALE = 1.08;
const MAX_REMEMBERED_WIDTHS = 10_000;

/** Shaping is most of a frame's cost, and goes a third faster without kerning and ligatures. */
export function useFont(context: CanvasTextDrawingStyles, font: string): void {
  context.font = font;
  context.fontKerning = 'none';
  context.textRendering = 'optimizeSpeed';
}

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
const widths = new Map<string, Map<string, number>>();
let widthCount = 0;

function forgetWidths(): void {
  widths.clear();
  widthCount = 0;
}
document.fonts.addEventListener('loadingdone', forgetWidths);

function widthIn(font: string, text: string): number {
  let width = widths.get(font)?.get(text);
  if (width === undefined) {
    if (++widthCount > MAX_REMEMBERED_WIDTHS) forgetWidths();
    useFont(ruler, font);
    width = ruler.measureText(text).width;
    widths.set(font, (widths.get(font) ?? new Map<string, number>()).set(text, width));
  }
  return width;
}

const familyOf = (name: string): string => JSON.stringify(name);

/** A face that is missing leaves the text to whichever comes next. */
export const isInstalled = (name: string): boolean =>
  widthIn(`20px ${familyOf(name)}, monospace`, 'Will 0') === widthIn(`20px ${familyOf(name)}, serif`, 'Will 0');

export interface Face {
  readonly font: string;
  readonly pixels: number;
  readonly measure: (text: string) => number;
}

const faces = new WeakMap<Style, { readonly words: Face; readonly figures: Face }>();

/** Our own face stands in for the usual font, and for any that the machine lacks. */
export function facesOf(style: Style): { readonly words: Face; readonly figures: Face } {
  let known = faces.get(style);
  if (known) return known;
  const own = style.font !== undefined && isInstalled(style.font) ? `${familyOf(style.font)}, ` : '';
  const pixels = fontPixels(style) * (own ? OTHER_FACE_SCALE : 1);
  const start = `${style.italic ? 'italic ' : ''}${style.bold ? '650 ' : ''}${pixels}px ${own}`;
  const [words, figures] = [start + TEXT_FAMILIES, start + FIGURE_FAMILIES];
  known = {
    words: { font: words, pixels, measure: (text) => widthIn(words, text) },
    // Digits are all one width, so a column of numbers is measured once a shape.
    figures: { font: figures, pixels, measure: (text) => widthIn(figures, text.replace(/\d/g, '0')) },
  };
  faces.set(style, known);
  return known;
}

/** What to draw for a value that must never be cut off: itself, a shorter form or hashes. */
export function fitted({ text, number }: ViewCell, room: number, { measure }: Face): string {
  const width = measure(text);
  if (width <= room) return text;
  const hasDecimalsToSpare = number !== undefined && !Number.isInteger(number);
  if (!hasDecimalsToSpare && width * MOST_CONDENSED_NUMBER <= room) return text;
  if (number !== undefined) for (const form of shorterForms(number)) if (measure(form) <= room) return form;
  return '#'.repeat(Math.max(1, Math.floor(room / measure('#'))));
}
