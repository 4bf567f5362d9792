/**
 * Tells the formulas that mean the same with and without dynamic arrays. Those are saved as ordinary formulas, since
 * programs without dynamic arrays show the others in braces. The lists need not be complete: any doubt gives "no".
 */
import { isReference, tokenTypes, type Token } from '@borgar/fx/xlsx';

type TakesRange = (argument: number) => boolean;

const family = (names: string, takesRange: TakesRange) => names.split(/\s+/).map((name) => [name, takesRange] as const);

/** Functions that give one value, each with the arguments in which it takes a range whole. */
const ONE_VALUE_FUNCTIONS = new Map<string, TakesRange>([
  ...family(
    `ABS CHOOSE COS DATE DAY EDATE EOMONTH EXP FALSE FIND FV IF IFERROR IFNA INT ISBLANK ISERROR ISNA ISNUMBER ISTEXT
    LEFT LEN LN LOG LOG10 LOWER MID MOD MONTH NA NOT NOW PI PMT POWER PV RAND RIGHT ROUND ROUNDDOWN ROUNDUP SIGN SIN
    SQRT SUBSTITUTE TAN TEXT TODAY TRIM TRUE TRUNC UPPER VALUE YEAR CONCATENATE`,
    () => false,
  ),
  ...family('AND AVERAGE CONCAT COUNT COUNTA MAX MEDIAN MIN OR PRODUCT STDEV SUM SUMPRODUCT', () => true),
  ...family('HLOOKUP MATCH VLOOKUP', (argument) => argument === 1),
  ...family('AVERAGEIF COUNTIF COUNTIFS SUMIF', (argument) => argument % 2 === 0),
  ...family('AVERAGEIFS MAXIFS MINIFS SUMIFS', (argument) => argument === 0 || argument % 2 === 1),
  ...family('NPV', (argument) => argument > 0),
]);

const ONE_CELL_OF_TABLE = /\[(?:@|\[#This Row\],)[^:\]][^:]*$/i;
const ARRAY_OPERATORS = ['{', '#', ':'];

export function isPlainFormula(tokens: readonly Token[]): boolean {
  const significant = tokens.filter(({ value }) => value.trim() !== '');
  const calls: { takesRange: TakesRange | undefined; argument: number }[] = [];

  return significant.every((token, index) => {
    const { type, value } = token;
    const previous = significant[index - 1]?.value.toUpperCase() ?? '';
    const call = calls.at(-1);
    if (type === tokenTypes.FUNCTION) return ONE_VALUE_FUNCTIONS.has(value.toUpperCase());
    if (isReference(token)) {
      if (type === tokenTypes.REF_RANGE && !value.includes(':')) return true;
      if (ONE_CELL_OF_TABLE.test(value)) return true;
      const isWholeArgument = /^[(,]$/.test(previous) && /^[,)]$/.test(significant[index + 1]?.value ?? '');
      return isWholeArgument && call?.takesRange?.(call.argument) === true;
    }
    if (value === '(') calls.push({ takesRange: ONE_VALUE_FUNCTIONS.get(previous), argument: 0 });
    else if (value === ')') calls.pop();
    else if (value === ',' && call) call.argument++;
    return type !== tokenTypes.UNKNOWN && !ARRAY_OPERATORS.includes(value);
  });
}
