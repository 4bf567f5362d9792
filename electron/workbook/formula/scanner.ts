/**
 * Lifts the references out of A1 text. The rest is parsed once however many cells share it, and the parser, which
 * knows only Excel's 1,048,576 rows, never sees a row number.
 */
import { MAX_COLUMNS, MAX_ROWS, columnIndex, type Position } from '../../api/grid.ts';
import { ALL_LINES, spanOf, type Edge, type Reference, type Span } from './formula.ts';

const WORD = String.raw`[\p{L}\p{N}_.\\?]+`;
const COLUMN = String.raw`\$?[A-Za-z]{1,3}`;
const ROW = String.raw`\$?\d{1,8}`;
const TOKEN = new RegExp(
  [
    String.raw`"(?:[^"]|"")*"`,
    String.raw`(?<sheet>'(?:[^']|'')+'!|(?:\[[^\]]*\])?(?!${COLUMN}${ROW}:)${WORD}(?::${WORD})?!)?` +
      String.raw`(?:(?<lines>${COLUMN}${ROW}(?::${COLUMN}${ROW})?|${COLUMN}:${COLUMN}|${ROW}:${ROW})(?![\p{L}\p{N}_.(\[!])|(?<lost>#REF!))`,
    String.raw`#[A-Za-z/0]+[!?]?`,
    String.raw`\[(?:'.|\[(?:'.|[^\]'])*\]|[^[\]'])*\]`,
    String.raw`'(?:[^']|'')+'!`,
    String.raw`[\d.]+(?:[Ee][+-]?\d+)?`,
    String.raw`(?<word>${WORD})(?<call>\()?`,
  ].join('|'),
  'gu',
);
const CORNER = /^(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?$/;
const FILE_PREFIX = /^(?:_xl(?:fn|ws|pm|udf)\.)+/i;

export interface Place extends Position {
  readonly sheet: number;
}

export interface ScannedFormula {
  readonly pieces: string[];
  readonly references: Reference[];
  /** Sheet prefixes that name no one sheet of this workbook. Their references stay in the text. */
  readonly foreignSheets: string[];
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

export function scanFormula(text: string, own: Place, findSheet: (name: string) => number | undefined): ScannedFormula {
  const scanned: ScannedFormula = { pieces: [], references: [], foreignSheets: [] };
  let piece = '';
  let copied = 0;
  for (const match of text.matchAll(TOKEN)) {
    const { sheet: prefix, lines, lost, word, call } = match.groups!;
    piece += text.slice(copied, match.index);
    copied = match.index + match[0].length;

    const sheetName = prefix === undefined ? undefined : unquoteSheet(prefix.slice(0, -1));
    const sheet = sheetName === undefined ? own.sheet : findSheet(sheetName);
    const shape = lines === undefined ? undefined : readLines(lines, own);
    if (shape && sheet !== undefined) {
      scanned.pieces.push(piece);
      scanned.references.push({
        sheet,
        qualified: prefix !== undefined,
        form: shape.form,
        rows: shape.rows,
        columns: shape.columns,
      });
      piece = '';
    } else if (word !== undefined) {
      const bare = word.replace(FILE_PREFIX, '');
      piece += call !== undefined || /^(?:true|false)$/i.test(bare) ? bare.toUpperCase() + (call ?? '') : bare;
    } else {
      if (shape && sheetName !== undefined) scanned.foreignSheets.push(sheetName);
      piece += lost ?? match[0];
    }
  }
  scanned.pieces.push(piece + text.slice(copied));
  return scanned;
}
