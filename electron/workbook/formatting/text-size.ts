/** The engine has no fonts, so it reckons the size of a text from the kinds of its letters, and errs on the large side. */
import type { Style } from '../../api/formatting.ts';
import { CELL_PADDING, fontPixels, indentOf, lineHeight, wrapText, wraps } from '../../api/text-layout.ts';

/** In ems. The first that matches holds. */
const LETTER_WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/\p{M}/u, 0],
  [/[ijlI.,:;'!| ]/, 0.29],
  [/[frt()[\]/]/, 0.39],
  [/[mwMW%@]|[^\0-\u10ff]/u, 1],
  [/\p{Lu}/u, 0.73],
  [/\p{Ll}/u, 0.6],
  [/[^]/u, 0.65],
];
const BOLD_WIDENING = 1.06;
/** Above and below together. */
const ROW_PADDING = 6;

const widthOfLetter = (letter: string): number => LETTER_WIDTHS.find(([kind]) => kind.test(letter))![1];
const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => widthOfLetter(String.fromCharCode(code)));

function textWidth(text: string, style: Style): number {
  let ems = 0;
  for (const letter of text) ems += ASCII_WIDTHS[letter.charCodeAt(0)] ?? widthOfLetter(letter);
  return ems * fontPixels(style) * (style.bold ? BOLD_WIDENING : 1);
}

const marginsOf = (style: Style): number => 2 * CELL_PADDING + 1 + indentOf(style);

/** The size of the cell that shows all of the text. It wraps, if it may, as in a cell of the given width. */
export function cellSize(text: string, style: Style, width: number): { width: number; height: number } {
  const measure = (piece: string): number => textWidth(piece, style);
  const turn = (Math.abs(Number(style.rotation ?? 0)) * Math.PI) / 180;
  const lines = wraps(style) && turn === 0 ? wrapText(text, width - marginsOf(style), measure) : [text];
  const along = lines.reduce((widest, line) => Math.max(widest, measure(line)), 0);
  const across = lines.length * lineHeight(style);
  return {
    width: Math.ceil(along * Math.cos(turn) + across * Math.sin(turn) + marginsOf(style)),
    height: Math.ceil(along * Math.sin(turn) + across * Math.cos(turn) + ROW_PADDING),
  };
}
