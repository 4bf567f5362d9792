/** R1C1 notation, which INDIRECT can read. */
import { columnName, type Position } from '../../api/grid.ts';
import { LINE_LIMITS } from './formula.ts';

const LINE = String.raw`\d+|\[[-+]?\d+\]|`;
const CORNER = new RegExp(`^(?:R(${LINE}))?(?:C(${LINE}))?$`, 'i');

/** A number, an offset in brackets, or nothing for the formula's own line. */
const lineOf = (written: string, own: number): number =>
  written === '' ? own : written.startsWith('[') ? own + Number(written.slice(1, -1)) : Number(written) - 1;

function cornerInA1(corner: string, own: Position): string | undefined {
  const [, rowText, columnText] = CORNER.exec(corner) ?? [];
  const row = rowText === undefined ? undefined : lineOf(rowText, own.row);
  const column = columnText === undefined ? undefined : lineOf(columnText, own.column);
  const isOff = (line: number | undefined, limit: number): boolean => line !== undefined && (line < 0 || line >= limit);
  if ((row ?? column) === undefined || isOff(row, LINE_LIMITS.rows) || isOff(column, LINE_LIMITS.columns))
    return undefined;
  return (column === undefined ? '' : columnName(column)) + (row === undefined ? '' : String(row + 1));
}

/** One reference, with or without a sheet. Undefined for any other text. */
export function fromR1C1(text: string, own: Position): string | undefined {
  const start = text.lastIndexOf('!') + 1;
  const corners = text.slice(start).split(':');
  const [first, last] = [corners[0]!, corners.at(-1)!].map((corner) => cornerInA1(corner, own));
  return corners.length <= 2 && first && last ? `${text.slice(0, start)}${first}:${last}` : undefined;
}
