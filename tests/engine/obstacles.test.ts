import { describe, expect, it } from 'vitest';
import { compile, whyNotCompiled } from '../../electron/workbook/fast/compiler.ts';
import { sheet } from '../support/sheet.ts';

function whySlow(formula: string) {
  using book = sheet({ 'Z1:Z2': formula });
  const { calculation } = book.workbook.model.graph.groups[0]!;
  const reason = whyNotCompiled(calculation, 'rows');
  expect(compile(calculation, 'rows') === undefined).toBe(reason !== undefined);
  return reason;
}

describe('why a formula misses the fast path', () => {
  it.each([
    ['=SINH(A1)+1', /^SINH has no fast form\.$/, '=SINH($A$1)+A1'],
    ['=CONCAT(A1,B1)', /^CONCAT .* & is fast/, '=A1&B1'],
    ['=STDEVA(A1:A9)', /^STDEVA .* STDEV and VAR/, '=STDEV(A1:A9)'],
    ['=MEDIAN(A1,B1,C1)', /over one range/, '=MEDIAN(A1:C1)'],
    ['=RANDBETWEEN(1,9*RAND())', /itself random/, '=RANDBETWEEN(1,9*A1)'],
    ['=SUMPRODUCT(A1:A9*RAND())', /^RAND inside SUMPRODUCT/, '=SUMPRODUCT(A1:A9*C1)'],
    ['=1+OFFSET($A$1,B1,0)', /^OFFSET .* INDEX is fast/, '=1+INDEX($A$1:$A$9,B1+1)'],
    ['=SUM(A1#)', /^The # operator/, '=SUM(A1:A9)'],
    ['=SUM(A1:INDEX(A1:A9,B1))', /computed end/, '=SUM(A1:A9)'],
    ['=A1:B1*2', /range stands where one value/, '=A1*2'],
    ['=A1*{1,2}', /array in braces/, '=A1*$B$1'],
    ['=SUM(A1:B2 B1:C2)', /intersection/, '=SUM(B1:B2)'],
    ['=NOSUCH(A1)', /no function named NOSUCH/, '=ABS(A1)'],
    ['=MATCH(A1,$B$1:$B$9,C1)', /mode of a lookup is not a constant/, '=MATCH(A1,$B$1:$B$9,0)'],
    ['=MATCH(A1,$B$1:$C$9,0)', /not one row or column/, '=MATCH(A1,$B$1:$C$1,0)'],
    ['=MATCH(A1,IF(A1,B1:B9,C1:C9),0)', /range is computed/, '=IF(A1,MATCH(A1,B1:B9,0),MATCH(A1,C1:C9,0))'],
    ['=HLOOKUP(A1,$B$1:$D$9,A2,0)', /row number of HLOOKUP/, '=INDEX($B$1:$D$9,A2,MATCH(A1,$B$1:$D$1,0))'],
    ['=HLOOKUP(A1,$B$1:D9,2,0)', /changes size/, '=HLOOKUP(A1,$B$1:$D$9,2,0)'],
    ['=XLOOKUP(A1,B1:B9,C1:C9,0,2)', /^XLOOKUP is fast for/, '=XLOOKUP(A1,B1:B9,C1:C9,0,0,-1)'],
    ['=XLOOKUP(A1,B1:B9,C1:D9)', /ranges of XLOOKUP differ/, '=XLOOKUP(A1,B1:B9,C1:C9)'],
    ['=COUNTIF(A1:A9,"a*")', /wildcards/, '=COUNTIF(A1:A9,"a")'],
    ['=SUMIF(A1:A9,1,B1)', /differ in size/, '=SUMIF(A1:A9,1,B1:B9)'],
    ['=SUMPRODUCT(A:A*B1)', /whole columns/, '=SUMPRODUCT($A$1:$A$1000*B1)'],
    ['=SUMPRODUCT(A1:A9*MAX(B1:B9))', /^MAX inside SUMPRODUCT/, '=SUMPRODUCT(A1:A9*C1)'],
    ['=SUMPRODUCT(--(A1:A9&B1:B9="ab"))', /& inside SUMPRODUCT/, '=SUMPRODUCT(--(C1:C9="ab"))'],
    ['=SUMPRODUCT(IF(A1,B1:B9,C1:C9))', /move the choice/, '=IF(A1,SUMPRODUCT(B1:B9),SUMPRODUCT(C1:C9))'],
    [`=${'A1+('.repeat(30)}A1${')'.repeat(30)}`, /deeply nested/, `=${'A1+('.repeat(15)}A1${')'.repeat(15)}`],
  ])('explains %s, and its advice is fast', (slow, reason, advised) => {
    expect(whySlow(slow)).toMatch(reason);
    expect(whySlow(advised)).toBeUndefined();
  });

  it('leaves other errors their stack traces', () => {
    whySlow('=SINH(A1)');
    expect(new Error('later').stack).toContain('obstacles.test.ts');
  });
});
