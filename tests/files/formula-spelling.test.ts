import { describe, expect, it } from 'vitest';
import { restoreOperators } from '../../electron/workbook/files/xlsx/formula-spelling.ts';

describe('the operators that files spell as functions', () => {
  it.each([
    ["SUM(_xlfn.ANCHORARRAY('My (sheet)'!$A$1))", "SUM('My (sheet)'!$A$1#)"],
    ['_xlfn.SINGLE(A1:A9)+_xlfn.SINGLE(rate)', '@A1:A9+@rate'],
    ['_xlfn.SINGLE(_xlfn.ANCHORARRAY(A1))', '@A1#'],
  ])('come back in %s', (spelled, typed) => {
    expect(restoreOperators(spelled)).toBe(typed);
  });

  it.each(['"_xlfn.SINGLE(A1)"', "'_xlfn.SINGLE(A1)'!A1", '_xlfn.SINGLE(A1+B1)', '_xlfn.SINGLE(A1:A9):B9'])(
    'stay in %s',
    (spelled) => {
      expect(restoreOperators(spelled)).toBe(spelled);
    },
  );
});
