/** The number format that a typed formula suggests, so that a date shows as a date and a total as its terms do. */
import { getFormatInfo, isValidFormat } from 'numfmt';
import { cellArea, cellCount, type Area } from '../../api/grid.ts';
import type { Document } from '../document/document.ts';
import { formulaAt, numberFormatAt, numberFormatsIn } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Expression } from '../formula/expression.ts';
import { reach, type Formula } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { Region } from '../model/area-index.ts';
import { Expansion } from '../model/expansion.ts';
import { shownParts } from './shown-rows.ts';

const each = (names: string, code: string) => names.split(' ').map((name) => [name, code] as const);

const OWN_FORMATS = new Map([
  ...each('DATE DATEVALUE TODAY EDATE EOMONTH WORKDAY WORKDAY.INTL', 'yyyy-mm-dd'),
  ...each('NOW', 'yyyy-mm-dd hh:mm'),
  ...each('TIME TIMEVALUE', 'hh:mm:ss'),
  ...each('RATE IRR XIRR MIRR', '0.00%'),
]);
/** Their result is of the kind of their first argument. */
const KEEP_THE_KIND = new Set(
  'SUM AVERAGE MEDIAN MIN MAX LARGE SMALL SUMIFS AVERAGEIFS MINIFS MAXIFS ABS INT TRUNC ROUND ROUNDUP ROUNDDOWN'.split(
    ' ',
  ),
);

/** A row of totals may add up money and counts. A larger fill goes by its first cell. */
const MOST_TOLD_APART = 1024;

type Code = string | undefined;

const kindOf = (code: Code) => (code !== undefined && isValidFormat(code) ? getFormatInfo(code).type : undefined);
const showsDay = (code: Code): boolean => kindOf(code) === 'date' || kindOf(code) === 'datetime';
/** `[$` also opens a locale's code, which has a hyphen next. */
const isMoney = (code: Code): boolean => !showsDay(code) && /\p{Sc}(?!-)/u.test(code ?? '');

function formatOfArithmetic(operator: string, left: Code, right: Code): Code {
  switch (operator) {
    case '+':
      return [left, right].find(showsDay) ?? left ?? right;
    case '-':
      return showsDay(right) ? undefined : (left ?? right);
    case '*':
      return [left, right].find(isMoney);
    case '/':
      return isMoney(left) && !isMoney(right) ? left : undefined;
    default:
      return undefined;
  }
}

function impliedFormat(document: Document, own: Place, formula: Formula): Code {
  const expansion = new Expansion(document, own);
  const formatOf = (node: Expression): Code => {
    switch (node.type) {
      case 'reference': {
        const reference = expansion.references[node.slot];
        if (!reference) return undefined;
        const { top, left } = reach(reference, cellArea(own.row, own.column));
        const code = numberFormatAt(document, reference.sheet, top, left) ?? undefined;
        return kindOf(code) === 'text' ? undefined : code;
      }
      case 'unary':
        return node.operator === '%' ? undefined : formatOf(node.operands[0]);
      case 'binary':
        return formatOfArithmetic(node.operator, formatOf(node.operands[0]), formatOf(node.operands[1]));
      case 'call':
        return KEEP_THE_KIND.has(node.name) ? node.operands.map(formatOf)[0] : OWN_FORMATS.get(node.name);
      default:
        return undefined;
    }
  };
  return formatOf(expansion.expand(formula));
}

function* cellsOf({ top, left, bottom, right }: Area): Generator<Area> {
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) yield cellArea(row, column);
}

/** Formats the cells that a formula has just been typed into, if they have no format. */
export function applyImpliedFormat(transaction: Transaction, region: Region): void {
  const { document } = transaction;
  const parts = shownParts(document, region);
  const areas = cellCount(region.area) <= MOST_TOLD_APART ? parts.flatMap((part) => [...cellsOf(part)]) : parts;
  for (const area of areas) {
    const own = { sheet: region.sheet, row: area.top, column: area.left };
    const formula = formulaAt(document, own);
    if (!formula || !numberFormatsIn(document, own.sheet, area).next().done) continue;
    const code = impliedFormat(document, own, formula);
    if (code !== undefined) transaction.setNumberFormat(own.sheet, area, code);
  }
}
