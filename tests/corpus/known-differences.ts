/** Every formula of the corpus whose result is not Excel's, and why. The test fails if this list is wrong either way. */

interface KnownDifference {
  readonly reason: string;
  /** By file, then by sheet: cells and ranges, with spaces between them. */
  readonly cells: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

export const KNOWN_DIFFERENCES: readonly KnownDifference[] = [
  {
    reason: 'A whole column has 16,777,216 rows here, so it has more rows and more blanks to count.',
    cells: {
      'ironcalc/lookup-ROW_COLUM': { ROWS_COLUMNS: 'A6 A8' },
      'ironcalc/statistical-COUNTIF': { Rows: 'R2:R8 W2 AC5 AD4 AL3:AL7 AL10' },
      'ironcalc/statistical-COUNTIFS': { Rows2: 'H2:H8' },
    },
  },
  {
    reason: 'Excel stops iterating sooner, so it differs at a rate of zero and in the NPV that is left over.',
    cells: {
      'ironcalc/financial-IRR': {
        General: 'L22 M2:M4 M6 M8 M17',
        'Three Parameters': 'D2',
        FullRow: 'Q1',
        FullColumn: 'B21:B23',
      },
    },
  },
  {
    reason: 'RATE finds the rate where Excel gives up with #NUM!.',
    cells: { 'ironcalc/financial-RATE': { Sheet1: 'F17:G17 F20:G20' } },
  },
  {
    reason: 'Within 1e-12 of a pole the result depends on how many digits of pi are used, and Excel has fewer.',
    cells: { 'ironcalc/math-TRIGONOMETRIC': { COT_CSC_SEC: 'B33:C33 D34:D35' } },
  },
  {
    reason: 'The file was saved in a locale that writes the day first. We always read the month first.',
    cells: { 'ironcalc/text-T_VALUE_VALUETOTEXT': { Sheet1: 'C15 I5' } },
  },
  {
    reason: 'Match mode 3, regular expressions, is not implemented.',
    cells: { 'ironcalc/lookup-XMATCH': { Sheet1: 'B14 D6:E7' } },
  },
  {
    reason: 'AND skips text that is no boolean, as Excel does in ironcalc/logical-AND_OR_XOR. Here it gave #VALUE!.',
    cells: { 'poi/FormulaEvalTestData_Copy': { EverythingTests: 'J136' } },
  },
  {
    reason: 'SUMPRODUCT takes text as zero in a range of any size. Excel gives #VALUE! for a range of one cell.',
    cells: { 'poi/FormulaEvalTestData_Copy': { EverythingTests: 'J1328' } },
  },
  {
    reason: 'Excel stops XIRR at eight digits.',
    cells: { 'ironcalc/financial-XNPV': { Sheet1: 'R2 R4:R5' } },
  },
  {
    reason: 'The answer is zero, and both results are what rounding leaves of a probability near one.',
    cells: { 'ironcalc/statistical-NORM_DIST': { 'NORM.DIST NORM.INV': 'F16' } },
  },
];
