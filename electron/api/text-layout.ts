/** How text lies in a cell. The grid draws by this, and the engine fits rows and columns by it. */
import { DEFAULT_FONT_SIZE, type Style } from './formatting.ts';

/** On each side. */
export const CELL_PADDING = 6;
const INDENT_STEP = 10;

/** Of the app's own face, whose 13 pixels stand for the usual size. */
export const fontPixels = ({ size }: Style): number => (Number(size ?? DEFAULT_FONT_SIZE) * 13) / DEFAULT_FONT_SIZE;
export const lineHeight = (style: Style): number => Math.round(fontPixels(style) * 1.25);
export const indentOf = ({ indent }: Style): number => Number(indent ?? 0) * INDENT_STEP;

const SPREAD = new Set<string | undefined>(['justify', 'distributed']);
export const wraps = ({ wrap, horizontal, vertical }: Style): boolean =>
  wrap !== undefined || SPREAD.has(horizontal) || SPREAD.has(vertical);

/** Breaks at line ends, after spaces and hyphens, and inside a word that is too long for a line of its own. */
export function wrapText(text: string, room: number, measure: (text: string) => number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split(/\r?\n/)) {
    let [line, used] = ['', 0];
    for (const word of paragraph.split(/(?<=[ -])(?! )/)) {
      for (const piece of measure(word.trimEnd()) > room ? word : [word]) {
        if (line !== '' && used + measure(piece.trimEnd()) > room && piece !== ' ') {
          lines.push(line.trimEnd());
          [line, used] = ['', 0];
        }
        line += piece;
        used += measure(piece);
      }
    }
    lines.push(line.trimEnd());
  }
  return lines;
}
