/** Excel's own limits and units. */
import { DEFAULT_FONT_SIZE, type Style } from '../../../api/formatting.ts';

export const EXCEL_ROWS = 1_048_576;
export const EXCEL_TEXT_LENGTH = 32_767;
export const EXCEL_FORMULA_LENGTH = 8192;
/** The prefixes that files put on functions and parameters make a formula longer than it was typed. */
export const MAX_SAVED_FORMULA_LENGTH = 4 * EXCEL_FORMULA_LENGTH;
export const EXCEL_QUOTED_LENGTH = 255;
export const EXCEL_NESTING = 64;
export const EXCEL_ITERATIONS = 32_767;

/** Widths are given in digits of the workbook's usual font. In Calibri 11 and Arial 10 those are 7 pixels wide. */
export const pixelsPerDigit = ({ size }: Style = {}): number =>
  Math.max(7, Math.round((7 * Number(size ?? DEFAULT_FONT_SIZE)) / DEFAULT_FONT_SIZE));
export const EXCEL_COLUMN_DIGITS = 255;
/** Excel's usual row of 15 points becomes our usual row. */
export const PIXELS_PER_POINT = 1.6;
export const EXCEL_ROW_POINTS = 409.5;
export const EXCEL_STYLES = 65_490;
