/** Works out from the start of a file what separates its fields and which format it has. */
import type { ModelFormat } from '../../api/model-files.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { detectLayout, type Layout } from '../../workbook/files/csv/dialect.ts';
import { namedColumns } from './edge-list.ts';
import { isRemark } from './header.ts';
import { isCrossTable } from './matrix.ts';
import { declaredKind, isProgramLine } from './qbsolv.ts';
import { isComment } from './rows.ts';
import { isNumeric, type Source } from './source.ts';
import { isWord, tableStart } from './tables.ts';

const SAMPLE_LINES = 200;
const SAMPLE_LINE_LENGTH = 1000;
/** Many of the first may be remarks. */
const SAMPLE_ROWS = 5000;

/** Any commas in such a line are decimal marks. */
const SPACED_NUMBERS = /^\s*[-+]?\d+(?:[.,]\d+)? +[-+]?\d[^;|]*$/;

const mostly = <T>(items: readonly T[], test: (item: T) => boolean): boolean =>
  2 * items.filter(test).length > items.length;

/** Undefined if fields stand between spaces. */
export function layoutOf(head: string): Layout | undefined {
  const lines = head
    .matchAll(/[^\r\n]+/g)
    .map(([line]) => line.slice(0, SAMPLE_LINE_LENGTH))
    .filter((line) => /[^\s,;]/.test(line) && !isComment(line) && !/^c( |$)/i.test(line))
    .take(SAMPLE_LINES)
    .toArray();
  if (mostly(lines, (line) => SPACED_NUMBERS.test(line))) return undefined;
  const layout = detectLayout(`${lines.join('\n')}\n`);
  return mostly(lines, (line) => line.includes(layout.delimiter)) ? layout : undefined;
}

export const isJson = (head: string, fileName: string): boolean =>
  /^\s*\{/.test(head) || /\.json(\.gz)?$/i.test(fileName);

const isCount = (field: string | undefined): boolean => /^\d+$/.test(field ?? '');

/** The formats that a header marks. `gset` stands for Biq Mac's too, which only its entries tell apart. */
export function markedFormat(source: Source): ModelFormat | undefined {
  const { head } = source.text;
  if (/^%%MatrixMarket/i.test(head)) throw new FileFault('it is a Matrix Market file, so save it as an edge list');
  const sample = source.sample(SAMPLE_ROWS).filter((fields) => !isRemark(fields[0]!));
  const [first = [], ...rest] = sample;
  if (declaredKind(source) && (isProgramLine(first) || (isCount(first[0]) && first.length <= 3))) return 'dimod-coo';
  if (isProgramLine(first)) return 'qbsolv';
  if (first[0] === 'p' && /^(edges?|col|cnf|wcnf)$/.test(first[1] ?? '') && first.length >= 4)
    throw new FileFault('it is a DIMACS file, so save it as an edge list');
  if (/\.(coo|qubo)(\.|$)/i.test(source.fileName) && first.length === 3 && isCount(first[0])) return 'dimod-coo';
  if (first.length !== 2 || !isCount(first[0])) return undefined;
  if (!mostly(rest, (fields) => fields.length === 2)) return 'gset';
  // Two numbers over pairs of numbers are a header only if the second counts those pairs, or is too large to be in one.
  const [variables, edges] = first.map(Number) as [number, number];
  const fits = rest.every((ends) => ends.every((end) => Number(end) >= 1 && Number(end) <= variables));
  return fits && (edges > variables || source.countRows(edges + 1) === edges + 1) ? 'gset' : undefined;
}

/** Three rows of three numbers may be three edges. They are a matrix if they look like one, or not like edges. */
function isSmallMatrix(rows: readonly (readonly string[])[]): boolean {
  if (rows.length < 2 || !rows.every((fields) => fields.length === rows.length && fields.every(isNumeric)))
    return false;
  const below = rows.flatMap((fields, row) => fields.slice(0, row));
  const above = rows.flatMap((_, column) => rows.slice(0, column).map((fields) => fields[column]));
  const isTriangular = [below, above].some((triangle) => triangle.every((field) => Number(field) === 0));
  const ends = rows.flatMap((fields) => fields.slice(0, 2).map(Number));
  return below.join() === above.join() || isTriangular || !ends.every((end) => Number.isInteger(end) && end >= 0);
}

export function tableFormat(source: Source): 'csv-edges' | 'csv-matrix' {
  const { sample } = tableStart(source);
  const [first = []] = sample;
  const holdsNumbers = !sample.slice(1).some((fields) => isWord(fields[1]));
  if (holdsNumbers && isCrossTable(sample)) return 'csv-matrix';
  if (namedColumns(first)) return 'csv-edges';
  const body = first.every(isWord) ? sample.slice(1) : sample;
  const margin = Math.min(...body.map((fields) => fields.findIndex((field) => field !== '')));
  const isWide = (fields: readonly string[]): boolean => fields.length - margin > 3 && !isWord(fields[margin + 1]);
  const isTriangle = body.length > 3 && body.every((fields, row) => fields.length === row + 1);
  return mostly(body, isWide) || isTriangle || isSmallMatrix(body) ? 'csv-matrix' : 'csv-edges';
}
