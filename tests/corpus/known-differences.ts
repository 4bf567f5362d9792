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
    reason: 'numfmt does not read a lower-case a/p, or an h or s after [h] or [s], as Excel does.',
    cells: {
      'poi/DateFormatTests': { Tests: 'A11 A17 A30 A36 A45' },
      'poi/ElapsedFormatTests': { Tests: 'A10:A11 A21 A41 A50:A51' },
    },
  },
  {
    reason: 'numfmt differs on a scaling comma before the point, on %%, and on text in and around a fraction.',
    cells: {
      'poi/NumberFormatTests': {
        Tests: `A93 A97 A101 A104 A141:A143 A146:A148 A151:A153 A160 A162:A163 A165:A196 A199:A201 A203:A210 A212:A215
          A217:A219 A221:A224 A226:A227 A232:A234 A240 A243:A251 A253:A255 A257:A259 A261:A264 A266:A268 A271:A273
          A275:A277 A280:A281 A286:A288 A294 A297:A305 A307:A309 A311:A313 A315:A318 A320:A322 A325:A327 A329:A331`,
      },
    },
  },
];
