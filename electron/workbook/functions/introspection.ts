/** The functions that find references in text, or ask about references, formulas and sheets. */
import { columnName } from '../../api/grid.ts';
import { pixelsPerDigit } from '../files/xlsx/excel.ts';
import { quoteSheet } from '../formula/printer.ts';
import { fromR1C1 } from '../formula/r1c1.ts';
import type { Place } from '../formula/scanner.ts';
import { Matrix, Range, type Operand } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { Union, type Term } from '../reference/terms.ts';
import { toBoolean, toText } from '../values/coercion.ts';
import { NA, REF, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { describeFormat } from './cell-format.ts';
import { define, type Family, type FunctionDefinition } from './definition.ts';

/** Excel's standard width, in digits. */
const DEFAULT_WIDTH = 8;
/** What a column has besides its digits. */
const PADDING_PIXELS = 5;

const cornerOf = ({ sheet, area }: Range): Place => ({ sheet, row: area.top, column: area.left });
const isPlainA1 = (text: string): boolean => /(?:^|!)[$A-Z]+\$?\d+(?::[^!]*)?$/i.test(text);

/** Declares a function of one argument that is not read. It is undefined if it was left out. */
const ofTerm = (fewest: number, body: (term: Term | undefined, scope: Scope) => Operand): FunctionDefinition => ({
  fewest,
  most: 1,
  call: ([argument], scope) => body(argument && scope.term(argument), scope),
});

/** Declares a function of the formula in each cell of a range. */
const ofFormula = (ofNoReference: Scalar, body: (text: string | undefined) => Scalar): FunctionDefinition => ({
  ...ofTerm(1, (range, { cells, intersects }) => {
    if (!(range instanceof Range)) return isError(range) ? range : ofNoReference;
    const at = (i: number, j: number): Scalar => body(cells.book.formulaText(cornerOf(range.part(i, j, 1, 1))));
    if (intersects) return at(0, 0);
    const distinctRows = Math.max(cells.book.formulasEnd(range), range.area.top) - range.area.top + 1;
    return Matrix.build(range.rows, range.columns, at, Math.min(distinctRows, range.rows));
  }),
  readsStructure: true,
});

function describeCell(scope: Scope, aspect: string, range: Range): Scalar {
  const { book } = scope.cells;
  const cell = cornerOf(range);
  switch (aspect) {
    case 'address': {
      const prefix = cell.sheet === scope.own.sheet ? '' : `${quoteSheet(book.sheetName(cell.sheet))}!`;
      return `${prefix}$${columnName(cell.column)}$${cell.row + 1}`;
    }
    case 'col':
      return cell.column + 1;
    case 'row':
      return cell.row + 1;
    case 'contents':
      return scope.first(range);
    case 'type': {
      const value = scope.first(range);
      return value === null ? 'b' : typeof value === 'string' ? 'l' : 'v';
    }
    case 'prefix':
      return typeof scope.first(range) === 'string' && book.formulaText(cell) === undefined ? "'" : '';
    case 'protect':
      return 1;
    // Copies of a workbook have different paths. What most formulas want from this is the sheet's name after the `]`.
    case 'filename':
      return `[Workbook]${book.sheetName(cell.sheet)}`;
    case 'width': {
      const pixels = book.columnWidth(cell);
      return pixels === undefined
        ? DEFAULT_WIDTH
        : Math.max(Math.round((pixels - PADDING_PIXELS) / pixelsPerDigit(book.normalStyle)), 0);
    }
    case 'format':
    case 'color':
    case 'parentheses':
      return describeFormat(book.numberFormat(cell))[aspect];
    default:
      return VALUE;
  }
}

export const introspection: Family = {
  INDIRECT: {
    ...define({ parameters: ['value', 'value'], fewest: 1, mapsReferences: true }, (scope, ...operands) => {
      const [value = null, style = operands.length === 1] = operands;
      const isA1 = toBoolean(style);
      if (isError(value)) return value;
      if (isError(isA1)) return isA1;
      const written = toText(value).trim();
      const text = isA1 ? written : (fromR1C1(written, scope.own) ?? (isPlainA1(written) ? '' : written));
      const range = scope.cells.book.findRange(text, scope.own);
      return range ? scope.found(range) : REF;
    }),
    findsPrecedents: () => true,
    readsStructure: true,
  },

  AREAS: ofTerm(1, (term) => {
    if (term instanceof Union && !term.spansSheets) return term.ranges.length;
    return term instanceof Range ? 1 : isError(term) ? term : VALUE;
  }),

  ISREF: ofTerm(1, (term) => term instanceof Range || (term instanceof Union && !term.spansSheets)),
  ISFORMULA: ofFormula(VALUE, (text) => text !== undefined),
  FORMULATEXT: ofFormula(NA, (text) => text ?? NA),

  SHEET: {
    ...ofTerm(0, (term, { cells: { book }, own }) => {
      if (isError(term)) return term;
      const subject = term instanceof Union ? term.ranges[0] : term;
      if (subject === undefined) return book.sheetNumber(own.sheet);
      if (subject instanceof Range) return book.sheetNumber(subject.sheet);
      const sheet = typeof subject === 'object' ? undefined : book.findSheet(toText(subject));
      return sheet === undefined ? NA : book.sheetNumber(sheet);
    }),
    readsStructure: true,
  },

  SHEETS: {
    ...ofTerm(0, (term, { cells }) => {
      if (term === undefined) return cells.book.sheetCount;
      if (term instanceof Union) return term.spansSheets ? term.ranges.length : 1;
      return term instanceof Range ? 1 : isError(term) ? term : NA;
    }),
    readsStructure: true,
  },

  CELL: {
    ...define({ parameters: ['value', 'range'], fewest: 1 }, (scope, aspect = null, range = scope.ownCell) => {
      if (isError(aspect)) return aspect;
      if (!(range instanceof Range)) return isError(range) ? range : VALUE;
      return describeCell(scope, toText(aspect).toLowerCase(), range);
    }),
    // Formats and widths are no precedents.
    isVolatile: true,
    readsOwnRow: true,
  },
};
