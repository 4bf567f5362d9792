/** How cells and sheets look. */
import { z } from 'zod';
import type { Area } from './grid.ts';

export const DEFAULT_FONT = 'Calibri';
/** In points. */
export const DEFAULT_FONT_SIZE = 11;
const LARGEST_FONT_SIZE = 409;
/** Those on offer. */
export const FONT_SIZES = [6, 8, 9, 10, 11, 12, 14, 16, 18, 20, 24, 28, 36, 48, 72];
export const DEEPEST_INDENT = 250;

/** In pixels, like all sizes of lines. */
export const ROW_HEIGHT = 24;
export const DEFAULT_COLUMN_WIDTH = 104;
export const SMALLEST_LINE = 4;
export const LARGEST_LINE = 2000;

export const ZOOM_RANGE = { least: 0.1, most: 4 };

/** Excel's names. */
export const BORDER_LINES = [
  'hair',
  'thin',
  'medium',
  'thick',
  'double',
  'dotted',
  'dashed',
  'dashDot',
  'dashDotDot',
  'mediumDashed',
  'mediumDashDot',
  'mediumDashDotDot',
  'slantDashDot',
] as const;
export type BorderLine = (typeof BORDER_LINES)[number];

const flag = z.literal('1');
const color = z.string().regex(/^#[\da-f]{6}$/);
/** A line, and then its colour unless that is automatic: `thin` or `double #c00000`. */
export const border = z.string().regex(new RegExp(`^(${BORDER_LINES.join('|')})( #[\\da-f]{6})?$`));
const between = (least: number, most: number, spelling = /^-?\d+$/) =>
  z
    .string()
    .regex(spelling)
    .refine((text) => least <= Number(text) && Number(text) <= most, `must be from ${least} to ${most}`);

/** The values that each aspect of a format can have, besides its default. */
export const ASPECT_VALUES = {
  /** An Excel format code. */
  number: z.string(),
  font: z.string().regex(/^\P{Cc}{1,64}$/u),
  size: between(1, LARGEST_FONT_SIZE, /^\d+(\.\d+)?$/),
  bold: flag,
  italic: flag,
  underline: z.enum(['single', 'double', 'singleAccounting', 'doubleAccounting']),
  strike: flag,
  color,
  fill: color,
  borderTop: border,
  borderRight: border,
  borderBottom: border,
  borderLeft: border,
  horizontal: z.enum(['left', 'center', 'right', 'fill', 'justify', 'centerContinuous', 'distributed']),
  /** The default is the bottom. */
  vertical: z.enum(['top', 'center', 'justify', 'distributed']),
  wrap: flag,
  indent: between(1, DEEPEST_INDENT),
  /** Degrees anticlockwise. */
  rotation: between(-90, 90),
};

export type FormatAspect = keyof typeof ASPECT_VALUES;
export const FORMAT_ASPECTS = Object.keys(ASPECT_VALUES) as [FormatAspect, ...FormatAspect[]];

/** The aspects of a cell's format that are not at their default. */
export type Style = { readonly [Aspect in FormatAspect]?: string };
export const PLAIN: Style = {};

/** The same for equal styles, and only for them. */
export const styleKey = (style: Style): string => FORMAT_ASPECTS.map((aspect) => style[aspect]).join('\0');

export const isAspectValue = (aspect: FormatAspect, value: unknown): value is string =>
  typeof value === 'string' && ASPECT_VALUES[aspect].safeParse(value).success;

export const BORDER_SIDES = ['borderTop', 'borderRight', 'borderBottom', 'borderLeft'] as const;
export type BorderSide = (typeof BORDER_SIDES)[number];

export function readBorder(value: string): { line: BorderLine; color: string | undefined } {
  const [line, color] = value.split(' ');
  return { line: line as BorderLine, color };
}

/** Lines from the first to the last, each of one size. */
export interface SizeRun {
  readonly first: number;
  readonly last: number;
  readonly pixels: number;
}

/** How a sheet is shown. */
export interface SheetView {
  /** How many lines stay in place. */
  readonly frozen: { readonly rows: number; readonly columns: number };
  readonly zoom: number;
  readonly gridlines: boolean;
  readonly hidden: boolean;
}

export const USUAL_VIEW: SheetView = { frozen: { rows: 0, columns: 0 }, zoom: 1, gridlines: true, hidden: false };

/** What is too large to be sent with the state after each edit. */
export interface SheetLayout {
  /** Differs whenever the rest does. It is 0 if there is nothing in the rest. */
  readonly version: number;
  readonly rowHeights: readonly SizeRun[];
  /** Each is a `LineSet` as text. */
  readonly hiddenRows: string;
  readonly hiddenColumns: string;
  readonly merges: readonly Area[];
}

export const USUAL_LAYOUT: SheetLayout = { version: 0, rowHeights: [], hiddenRows: '', hiddenColumns: '', merges: [] };
