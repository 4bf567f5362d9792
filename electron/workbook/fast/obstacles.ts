/** What keeps a formula off the fast path, in words for whoever wrote it. */

/** Its message says why the fast evaluators cannot run a formula. */
export class Obstacle extends Error {
  override readonly name = 'Obstacle';

  /** A sheet can have a million such formulas, and a stack trace costs more than trying to compile one. */
  constructor(reason: string) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(reason);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new Obstacle(reason);
}

export const REASONS = {
  tooLarge: 'The formula is too long or too deeply nested for the fast path; split it over two columns.',
  fixedArray: 'A Ctrl+Shift+Enter formula has no fast form; an ordinary formula filled down is fast.',
  arrayResult: 'A range stands where one value is expected; refer to one cell and fill the formula down.',
  arrayConstant: 'An array in braces has no fast form; put its values in cells and refer to those.',
  computedRange: 'A range with a computed end, as in A1:INDEX(…), is known only as it is evaluated; write it out.',
  combinedRanges: 'A union or intersection of ranges has no fast form; write out each range.',
  runOfSheets: 'A run of sheets, as in Jan:Dec!A1, has no fast form; write out each sheet.',
  variables: 'LET and LAMBDA have no fast form; give each step a column of its own.',
  unwrittenRange:
    'A range is computed or deleted; lookups, conditional sums and statistics are fast over ranges such as A1:B9.',
  emptyArgument: 'A condition, a criterion or a value to look up is left empty; write it out.',
  oneRange: 'The numbers are given in several arguments; this function is fast over one range, such as A1:B9.',
  nestedDraw: 'A bound of RANDBETWEEN is itself random; draw it in a column of its own.',
  computedMode: 'The match mode of a lookup is not a constant; write it as a whole number, TRUE or FALSE.',
  notALine: 'The range to search is not one row or column.',
  growingTable: 'The table of a lookup changes size from cell to cell; fix both its corners with $.',
  computedRow: 'The row number of HLOOKUP is computed or outside its table; INDEX with MATCH is fast.',
  xlookupMode: 'XLOOKUP is fast for exact matches from either end, and for the next smaller or larger from the top.',
  xlookupShapes:
    'The two ranges of XLOOKUP differ in size; return a single row or column, as long as the one searched.',
  indexArea: 'INDEX with an area number has no fast form; leave out its fourth argument.',
  pattern: 'A criterion has wildcards or tests for empty text; work the test out in a column and match on that.',
  criteriaCount: (most: number): string =>
    `A conditional sum or count is fast with 1 to ${most} ranges, each with its criterion.`,
  criteriaShapes: 'The ranges of a conditional sum or count differ in size; give them all the same size.',
  productLines: 'SUMPRODUCT over whole columns or rows has no fast form; give its ranges an end, as in A1:A1000.',
  productOperand: 'An argument of SUMPRODUCT has no range in it; multiply by it outside SUMPRODUCT.',
  productShapes: 'The ranges in SUMPRODUCT differ in size; give them all the same size.',
  productJoin: 'Joining texts with & inside SUMPRODUCT has no fast form; join them in a column of their own.',
  productChoice: 'Inside SUMPRODUCT, one condition chooses between whole ranges; move the choice outside it.',
  productCall: (name: string): string =>
    `${name} inside SUMPRODUCT has no fast form; work it out in a cell of its own.`,
  argumentCount: (name: string): string => `${name} has the wrong number of arguments.`,
  unknownFunction: (name: string): string => `There is no function named ${name}.`,
} as const;

const SUBSTITUTES: readonly (readonly [names: string, advice: string])[] = [
  ['CONCAT CONCATENATE TEXTJOIN', 'joining with & is fast'],
  ['XMATCH', 'MATCH is fast'],
  ['OFFSET', 'INDEX is fast'],
  ['RANDARRAY', 'RAND filled down is fast'],
  ['STDEVA STDEVPA VARA VARPA', 'STDEV and VAR are fast, and pass over text and booleans'],
  ['PRODUCT', 'multiplying with * is fast'],
];
const ADVICE = new Map(SUBSTITUTES.flatMap(([names, advice]) => names.split(' ').map((name) => [name, advice])));

/** These are calls in the syntax tree, and operators to their author. */
const OPERATOR_NAMES = new Map([
  ['SINGLE', 'The @ operator'],
  ['ANCHORARRAY', 'The # operator'],
]);

export function lacksFunction(name: string): string {
  const advice = ADVICE.get(name);
  return `${OPERATOR_NAMES.get(name) ?? name} has no fast form${advice ? `; ${advice}` : ''}.`;
}
