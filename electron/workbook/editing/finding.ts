/** Find Next and Find Previous: row by row from a cell, on through the other sheets if asked, and round again. */
import { MAX_COLUMNS, WHOLE_SHEET, cellArea, height, type Area } from '../../api/grid.ts';
import type { Found, Query } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { piecesIn, type Piece } from '../document/reading.ts';
import type { Formula } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { formulaText, numberFormatGrid } from '../inspection.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import { display, writeInput } from '../values/display.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';
import { SearchPattern } from './search-pattern.ts';
import { bandsOf } from './strips.ts';

export interface Match extends Place {
  readonly text: string;
}

/** The sheets that a query covers, starting with `first`. */
export function sheetsOf(document: Document, { scope }: Query, first: number): number[] {
  const sheets = [...document.sheetNames.keys()];
  const at = sheets.indexOf(first);
  return scope === 'sheet' ? [first] : [...sheets.slice(at), ...sheets.slice(0, at)];
}

function matchesAmong(
  pattern: SearchPattern,
  document: Document,
  { sheet, area }: Region,
  valueAt: (index: number) => Scalar,
  within: Query['within'],
): Match[] {
  const { dates1904 } = document;
  const spell = (value: Exclude<Scalar, null>, format: string | null): string => {
    if (within === 'values') return display(value, format, dates1904).text;
    return typeof value === 'string' ? value : writeInput(value, format, dates1904);
  };
  const matches: Match[] = [];
  for (const [index, format] of numberFormatGrid(document, sheet, area).entries()) {
    const value = valueAt(index);
    const isPlainNumber = typeof value === 'number' && (format === null || within === 'formulas');
    if (value === null || (isPlainNumber && !pattern.fitsNumbers)) continue;
    const text = spell(value, format);
    if (pattern.matches(text)) matches.push({ sheet, row: area.top + index, column: area.left, text });
  }
  return matches;
}

export const formulaInput = (document: Document, formula: Formula, own: Place): string =>
  `=${formulaText(document, formula, own)}`;

/** Whether any cell of a formula's piece can match, as far as its first cell tells. */
export const mayMatch = (pattern: SearchPattern, firstInput: string): boolean =>
  !pattern.ignoresRows || pattern.matches(firstInput);

/** The cells of a piece that match by what was typed into them, from the top. */
export function matchesIn(pattern: SearchPattern, document: Document, sheet: number, piece: Piece): Match[] {
  const { area } = piece;
  if (piece.kind !== 'formula') {
    return matchesAmong(
      pattern,
      document,
      { sheet, area },
      (index) => (piece.kind === 'scalar' ? piece.value : piece.values.get(index)),
      'formulas',
    );
  }
  const cellAt = (index: number): Match => {
    const own = { sheet, row: area.top + index, column: area.left };
    return { sheet, row: own.row, column: own.column, text: formulaInput(document, piece.formula, own) };
  };
  if (!mayMatch(pattern, cellAt(0).text)) return [];
  return Array.from({ length: height(area) }, (_, index) => cellAt(index)).filter(({ text }) => pattern.matches(text));
}

export function* find(workbook: Workbook, query: Query, from: Place, backwards: boolean): Steps<Found | null> {
  const { document, values } = workbook;
  const pattern = new SearchPattern(query);
  const matchesOf = (sheet: number, area: Area): Match[] => {
    if (query.within === 'formulas')
      return [...piecesIn(document, sheet, area)].flatMap((piece) => matchesIn(pattern, document, sheet, piece));
    const boxes = values.read(sheet, area);
    return matchesAmong(pattern, document, { sheet, area }, (index) => boxes.get(index), 'values');
  };

  // Everything in the order of a search forwards, which ends with the cell that it starts from.
  const { sheet, row, column } = from;
  const own = (area: Partial<Area>): Region => ({ sheet, area: { ...WHOLE_SHEET, ...area } });
  const regions = [
    own({ top: row, bottom: row, left: column + 1 }),
    own({ top: row + 1 }),
    ...sheetsOf(document, query, sheet)
      .slice(1)
      .map((other) => ({ sheet: other, area: WHOLE_SHEET })),
    own({ bottom: row - 1 }),
    own({ top: row, bottom: row, right: column - 1 }),
  ];
  const bands = regions.flatMap((region) => bandsOf(workbook, region));
  if (backwards) bands.reverse();
  bands.push(...bandsOf(workbook, { sheet, area: cellArea(row, column) }));

  const rank = (match: Match): number => (backwards ? -1 : 1) * (match.row * MAX_COLUMNS + match.column);
  for (const [index, band] of bands.entries()) {
    let best: Match | undefined;
    for (const strip of band.strips()) {
      const match = matchesOf(band.sheet, strip).at(backwards ? -1 : 0);
      if (match && (!best || rank(match) < rank(best))) best = match;
      yield index / bands.length;
    }
    if (best) return { ...best, sheet: document.identities.sheets.nameOf(best.sheet) };
  }
  return null;
}
