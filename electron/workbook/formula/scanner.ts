/**
 * Lifts the references out of A1 text. The rest is parsed once however many cells share it, and the parser, which
 * knows only Excel's 1,048,576 rows, never sees a row number.
 */
import { MAX_COLUMNS, MAX_ROWS, columnIndex, type Position } from '../../api/grid.ts';
import { ALL_LINES, spanOf, type Edge, type Reference, type Span } from './formula.ts';

export const STRING = '"(?:[^"]|"")*"';
/** With room for another workbook's path. Unbounded, a run of apostrophes would take quadratic time. */
export const QUOTED_SHEET = "'(?:[^']|''){1,600}'!";
export const BRACKETS = String.raw`\[(?:'.|\[(?:'.|[^[\]'])*\]|[^[\]'])*\]`;
export const WORD = String.raw`[\p{L}\p{N}_.\\?]+`;
const COLUMN = String.raw`\$?[A-Za-z]{1,3}`;
const ROW = String.raw`\$?\d{1,8}`;
const TOKEN = new RegExp(
  [
    STRING,
    String.raw`(?<sheet>${QUOTED_SHEET}|(?:\[[^[\]]*\])?(?!${COLUMN}${ROW}:)${WORD}(?::${WORD})?!)?` +
      String.raw`(?:(?<lines>${COLUMN}${ROW}(?::${COLUMN}${ROW})?|${COLUMN}:${COLUMN}|${ROW}:${ROW})(?![\p{L}\p{N}_.(\[!])|(?<lost>#REF!))`,
    String.raw`#[A-Za-z/0]+[!?]?`,
    String.raw`(?<context>${QUOTED_SHEET}|\[[^[\]]*\](?:${WORD})?!)`,
    BRACKETS,
    String.raw`[\d.]+(?:[Ee][+-]?\d+)?`,
    String.raw`(?<word>${WORD})(?<call>\()?`,
  ].join('|'),
  'gu',
);
const CORNER = /^(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?$/;
const FILE_PREFIX = /^(?:_xl(?:fn|ws|pm|udf|eta)\.)+/i;
const OPTIONAL_PREFIX = /^_xlop\./i;

export interface Place extends Position {
  readonly sheet: number;
}

export interface ScannedFormula {
  readonly pieces: string[];
  readonly references: Reference[];
  /** Sheet prefixes that name nothing in this workbook. Their references stay in the text. */
  readonly foreignSheets: string[];
  /** Whether it refers to another workbook, or to a pivot table. */
  isExternal: boolean;
}

const edgeOf = (line: number, dollar: string | undefined, own: number): Edge =>
  dollar ? { base: line, step: 0 } : { base: line - own, step: 1 };

/** Undefined where the text lies off the grid, and so is a name. */
function readLines(text: string, own: Position): Pick<Reference, 'form' | 'rows' | 'columns'> | undefined {
  const rows: Edge[] = [];
  const columns: Edge[] = [];
  const corners = text.split(':');
  for (const corner of corners) {
    const [, columnDollar, letters, rowDollar, digits] = CORNER.exec(corner)!;
    if (letters !== undefined) {
      if (columnIndex(letters) >= MAX_COLUMNS) return undefined;
      columns.push(edgeOf(columnIndex(letters), columnDollar, own.column));
    }
    if (digits !== undefined) {
      if (Number(digits) < 1 || Number(digits) > MAX_ROWS) return undefined;
      rows.push(edgeOf(Number(digits) - 1, rowDollar, own.row));
    }
  }
  const span = (edges: Edge[]): Span | undefined => edges[0] && spanOf(edges[0], edges[1] ?? edges[0]);
  const form = rows.length === 0 ? 'columns' : columns.length === 0 ? 'rows' : corners.length === 1 ? 'cell' : 'area';
  return { form, rows: span(rows) ?? ALL_LINES.rows, columns: span(columns) ?? ALL_LINES.columns };
}

export const unquoteSheet = (name: string): string =>
  name.startsWith("'") ? name.slice(1, -1).replaceAll("''", "'") : name;

type FindSheet = (name: string) => number | undefined;

/** One sheet, or the two ends of a run. */
function findSheets(written: string, findSheet: FindSheet): number[] | undefined {
  const whole = findSheet(written);
  if (whole !== undefined) return [whole];
  const ends = written.split(':').map(findSheet);
  return ends.length === 2 && ends.every((end) => end !== undefined) ? ends : undefined;
}

export function scanFormula(text: string, own: Place, findSheet: FindSheet): ScannedFormula {
  const scanned: ScannedFormula = { pieces: [], references: [], foreignSheets: [], isExternal: false };
  let piece = '';
  let copied = 0;
  for (const match of text.matchAll(TOKEN)) {
    const { sheet: prefix, lines, lost, context, word, call } = match.groups!;
    piece += text.slice(copied, match.index);
    copied = match.index + match[0].length;

    const sheetName = prefix === undefined ? undefined : unquoteSheet(prefix.slice(0, -1));
    scanned.isExternal ||= (prefix ?? context)?.includes(']') === true;
    const sheets = sheetName === undefined ? undefined : findSheets(sheetName, findSheet);
    const sheet = sheetName === undefined ? own.sheet : sheets?.[0];
    const shape = lines === undefined ? undefined : readLines(lines, own);
    if (shape && sheet !== undefined) {
      scanned.pieces.push(piece);
      const { form, rows, columns } = shape;
      const reference = { sheet, qualified: prefix !== undefined, form, rows, columns };
      scanned.references.push(sheets?.[1] === undefined ? reference : { ...reference, through: sheets[1] });
      piece = '';
    } else if (word !== undefined && OPTIONAL_PREFIX.test(word)) {
      piece += `[${word.replace(OPTIONAL_PREFIX, '')}]`;
    } else if (word !== undefined) {
      const bare = word.replace(FILE_PREFIX, '');
      scanned.isExternal ||= call !== undefined && bare.toUpperCase() === 'GETPIVOTDATA';
      piece += call !== undefined || /^(?:true|false)$/i.test(bare) ? bare.toUpperCase() + (call ?? '') : bare;
    } else {
      if (shape && sheetName !== undefined) scanned.foreignSheets.push(sheetName);
      piece += lost ?? match[0];
    }
  }
  scanned.pieces.push(piece + text.slice(copied));
  return scanned;
}
