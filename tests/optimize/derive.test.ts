import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Decision } from '../../electron/api/optimize.ts';
import { derive, deriving } from '../../electron/optimize/derive/derive.ts';
import { isLinear, isObstacle, valueAt, type Polynomial } from '../../electron/optimize/programme.ts';
import { resolve } from '../../electron/optimize/resolve.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { sheet } from '../support/sheet.ts';
import { deriveCell, expectAgreement, verdictOn } from './deriving.ts';

/** A1:A3 are continuous and B1:B3 binary. */
const DECISIONS: Decision[] = [
  { cells: 'A1:A3', kind: 'continuous' },
  { cells: 'B1:B3', kind: 'binary' },
];
const DATA = {
  'A1:B3': 1,
  'C1:C3': '=ROW()*2+1',
  D1: 'north',
  D2: 'south',
  D3: 'North',
  'E1:E3': '=A1*C1',
  'F1:H3': '=ROW()+COLUMN()^2/7',
  I1: '=MMULT(F1:H3,A1:A3)',
  J1: '=A1',
  J2: 'none',
  J4: true,
  J5: '=B1=1',
  J6: 4,
  'K1:K3': '=IF(B1=1,C1,"")',
  L1: '=SQRT(A1)',
  L2: '=A2',
  M1: '=SUBTOTAL(9,A1:A3)',
  M2: '=A2',
};
const POINTS = [
  [2.5, -1, 7, 1, 0, 1],
  [-3, 0.25, 4, 0, 1, 1],
  [0, 6, -2, 0, 0, 0],
  [9, 1, 3, 1, 1, 0],
];

const LINEAR = [
  '=2*A1-A2/4+10%*A3+-A1%+"3"',
  '=SUM(A1:A3,5,B1)',
  '=SUM(A:A)+SUMPRODUCT((D:D="north")*C:C,A:A)',
  '=SUM(J1:J6)+AVERAGE(J1:J6)+COUNT(J1:J6)*A1',
  '=SUM((A1:A2,B2:B3))',
  '=SUM(A1:A3*TRANSPOSE(C1:C3))',
  '=SUMPRODUCT(C1:C3,A1:A3,--(C1:C3>3))',
  '=SUMIF(D1:D3,"north",E1:E3)+SUMIF(D1:D3,"s*",A1)',
  '=SUMIFS(A1:A3,D1:D3,"north",C1:C3,">3")+AVERAGEIF(D1:D3,"north",A1:A3)',
  '=SUM(SUMIF(D1:D3,D1:D2,A1:A3))',
  '=SUMIF(B1:B3,1,C1:C3)+COUNTIF(B1:B3,">0")+COUNTIFS(B1:B3,0,D1:D3,"north")',
  '=VLOOKUP("south",D1:E3,2,FALSE)+INDEX(A1:A3,MATCH(7,C1:C3,0))+XLOOKUP(5,C1:C3,A1:A3)+LOOKUP(4,C1:C3,E1:E3)',
  '=SUM(OFFSET(A1,1,0,2))+INDIRECT("A"&1)+SUM(A1:INDEX(A1:A3,2))',
  '=SUM(I1#)+I3+INDEX(MMULT(F1:H3,A1:A3),2)',
  '=IF(C1>1,A1,SQRT(A1))+CHOOSE(2,L1,A2)+IFERROR(A1/0,A3)+IFERROR(A2,9)+SWITCH(D2,"south",A1,0)',
  '=SUM(IF(D1:D3="north",A1:A3))+SUM(IFERROR(A1:A3/(C1:C3-5),A1))',
  '=LET(x,A1:A3*2,f,LAMBDA(v,v+A1),SUM(MAP(x,f)))+REDUCE(0,A1:A3,LAMBDA(s,v,2*s+v))',
  '=SUM(FILTER(A1:A3,C1:C3>3))+SUM(TAKE(VSTACK(A1*2,A1:A3),2))+ROWS(A1:A3)*A1',
  '=NPV(0.1,A1:A3,4)+PMT(0.05,10,A1)+FV(0.05,10,A2,100,1)',
  '=PRODUCT(A1,C1:C2)+POWER(A2,1)+N(A3)+ISNUMBER(A1)*A2',
  '=SUBTOTAL(109,M1:M2)',
  '=INDEX(L1:L2,2)',
  '=IFNA(NA(),2*A1)+SUM(MAKEARRAY(2,1,LAMBDA(i,j,i*A2)))',
  '=B1*B1+B2^2+B3^5+2^B1+SQRT(4*B2)',
  '=IF(B1=1,5,2)+IF(B2,3)+SUM(K1:K3)+CHOOSE(B3+1,4,9)+NOT(B1)',
  '=(A1+A2)^2-A1^2-A2^2-2*A1*A2+A3',
];
const QUADRATIC = [
  '=A1*A2+(A1-3)^2',
  '=SUMPRODUCT(MMULT(F1:H3,A1:A3),A1:A3)',
  '=MMULT(MMULT(TRANSPOSE(A1:A3),F1:H3),A1:A3)',
  '=SUMPRODUCT(A1:A3*TRANSPOSE(B1:B3)*F1:H3)',
  '=SUMSQ(A1:A3,2)+SUMXMY2(A1:A3,C1:C3)+SUMX2MY2(J1:J3,E1:E3)+SUMX2PY2(A1:A3,B1:B3)',
  '=VAR(A1:A3)+VAR.P(E1:E3,4)+DEVSQ(B1:B3)',
  '=PRODUCT(A1:A2,3)',
  '=SUM(IF(B1=1,A1:A3,C1:C3))',
  '=ABS(B1-B2)+3*(B2<>B3)+IF(B1=B3,0,7)',
  '=SUMPRODUCT(C1:C2,ABS(B1:B2-B2:B3))',
  '=MAX(B1,B2)+2*MIN(B2:B3)+4*XOR(B1,B3)+IF(AND(B1=1,B2=0),8,0)',
  '=IF(B1=1,A1,A2)+SUMIF(B1:B3,1,A1:A3)',
  '=B1*B1*A1+B1*B2*B1',
];
const NEITHER = {
  '=L1*2+A2': 'Sheet1!L1 applies SQRT to a value that depends on a decision',
  '=EXP(SUM(L1:L2))': 'Sheet1!L1 applies SQRT to a value that depends on a decision',
  '=IFERROR(L1,0)': 'Sheet1!L1 applies SQRT to a value that depends on a decision',
  '=A1*A2*A3': 'Sheet1!Z1 multiplies more than two values that depend on decisions',
  '=1/A1': 'Sheet1!Z1 divides by a value that depends on a decision',
  '=A1^3': 'Sheet1!Z1 raises a value that depends on a decision to a power other than 1 or 2',
  '=IF(A1>0,1,0)': 'Sheet1!Z1 compares a value that depends on a decision',
  '=IF(A1,1,0)': 'Sheet1!Z1 makes a choice that depends on a decision',
  '=SUM(IF(B1=1,A1:A3,5))': 'Sheet1!Z1 makes a choice that depends on a decision',
  '=LET(x,A1:A3,SUM(FILTER(x,x)))': 'Sheet1!Z1 looks up or arranges values by one that depends on a decision',
  '=SUM(IF(B1,A1,A2):A3)': 'Sheet1!Z1 looks up or arranges values by one that depends on a decision',
  '=SUM(MAKEARRAY(A1,1,LAMBDA(i,j,i)))': 'Sheet1!Z1 looks up or arranges values by one that depends on a decision',
  '=MAX(B1:B3)': 'Sheet1!Z1 applies MAX to a value that depends on a decision',
  '=MATCH(1,A1:A3,0)': 'Sheet1!Z1 applies MATCH to a value that depends on a decision',
  '=VLOOKUP(1,A1:C3,3,FALSE)': 'Sheet1!Z1 looks up or arranges values by one that depends on a decision',
  '=INDEX(C1:C3,A1)': 'Sheet1!Z1 looks up or arranges values by one that depends on a decision',
  '=COUNTIF(A1:A3,">0")': 'Sheet1!Z1 has a condition that depends on a decision',
  '=AGGREGATE(9,6,A1:A3)': 'Sheet1!Z1 applies AGGREGATE to a value that depends on a decision',
  '=AVERAGE(K1:K3)': 'Sheet1!Z1 calculates with a value that is a number only for some decisions',
  '=K1': 'Sheet1!Z1 is a number only for some decisions',
  '=A1+D1': 'Sheet1!Z1 is #VALUE! whatever the decisions are',
  '=A1+Z1': 'Sheet1!Z1 is part of a circular reference',
};

describe('one formula', () => {
  it.each([...LINEAR.map((text) => [text, 'linear']), ...QUADRATIC.map((text) => [text, 'quadratic'])])(
    '%s is %s, and equals the sheet',
    (formula, verdict) => {
      using book = sheet({ ...DATA, Z1: formula });
      const { task, derived } = deriveCell(book, 'Z1', DECISIONS);
      expect(verdictOn(task, derived)).toBe(verdict);
      for (const point of POINTS) expectAgreement(book, 'Z1', task, derived, point);
    },
  );

  it.each(Object.entries(NEITHER))('%s names the cell in the way', (formula, verdict) => {
    using book = sheet({ ...DATA, Z1: formula });
    const { task, derived } = deriveCell(book, 'Z1', DECISIONS);
    expect(verdictOn(task, derived)).toBe(verdict);
  });
});

describe('a model', () => {
  it('gives each row its own verdict', () => {
    using book = sheet({ ...DATA, Z1: '=L1', Z2: '=SUM(A1:A3)', Z3: '=A1*A2' });
    const { task } = resolve(book.workbook, {
      objective: { goal: 'max', cell: 'Z1' },
      decisions: DECISIONS,
      constraints: [{ left: 'Z1:Z3', relation: '<=', right: 'E1:E3' }],
      nonNegative: true,
    });
    const { rows } = derive(book.workbook, task);
    expect(rows.map((row) => verdictOn(task, row).split(' ')[0])).toEqual(['Sheet1!L1', 'linear', 'quadratic']);
    expect([...(rows[1] as Polynomial).linear.weights]).toEqual([1, -4, 1]);
  });

  it.each([
    ['balance', { B1: '=A1', 'B2:B20000': '=B1+A2', C1: '=B20000' }, 20_000],
    ['balance that runs upward', { B20000: '=A20000', 'B1:B19999': '=B2+A1', C1: '=B1' }, 20_000],
    ['total', { 'B1:B20000': '=SUM(A$1:A1)', C1: '=SUM(B1:B20000)' }, (20_000 * 20_001) / 2],
  ])('follows a running %s down 20,000 rows', (_, cells, sum) => {
    using book = sheet({ 'A1:A20000': 0, ...cells });
    const { derived } = deriveCell(book, 'C1', [{ cells: 'A1:A20000', kind: 'continuous' }]);
    expect(isLinear(derived) && valueAt(derived, new Float64Array(20_000).fill(1))).toBe(sum);
  });

  it('reads names, tables and other sheets', () => {
    using book = sheet({ A1: 'Units', B1: 'Price', C1: 'Sales', 'A2:A4': 0, 'B2:B4': '=ROW()' });
    book.run({ type: 'createTable', area: areaNamed('A1:C4'), hasHeader: true });
    book.run({ type: 'defineName', scope: null, name: 'Units', formula: '=Sheet1!$A$2:$A$4' });
    book.run({ type: 'addSheet', sheet: undefined, name: 'Plan' });
    book.set('C2:C4', '=[@Units]*[@Price]');
    book.set('Plan!A1', '=SUM(Table1[Sales])-SUMSQ(Units)');
    const { task, derived } = deriveCell(book, 'Plan!A1', [{ cells: 'Units', kind: 'continuous' }]);
    expectAgreement(book, 'Plan!A1', task, derived, [1, 2, 3]);
    expect(book.value('Plan!A1')).toBe(6);
  });

  it('keeps the products of a dense covariance in a matrix', () => {
    using book = sheet({
      'A1:A40': 0,
      'C1:AP40': '=1/(ROW()+2*COLUMN())',
      B1: '=SUMPRODUCT(MMULT(C1:AP40,A1:A40-1),A1:A40)',
    });
    const { task, derived } = deriveCell(book, 'B1', [
      { cells: 'A1:A20', kind: 'continuous' },
      { cells: 'A21:A40', kind: 'binary' },
    ]);
    expect((derived as Polynomial).products?.layout).toBe('dense');
    expectAgreement(
      book,
      'B1',
      task,
      derived,
      Array.from({ length: 40 }, (_, i) => (i < 20 ? i - 7 : i % 2)),
    );
  });

  it('pauses with its progress, and refuses what is too large', () => {
    using book = sheet({ 'A1:A9000': 0, B1: '=A1', 'B2:B9000': '=B1+A2' });
    const { task } = resolve(book.workbook, {
      objective: null,
      decisions: [{ cells: 'A1:A9000', kind: 'continuous' }],
      constraints: Array.from({ length: 4 }, () => ({ left: 'B8001:B9000', relation: '>=', right: '1' })),
      nonNegative: true,
    });
    const fractions: number[] = [];
    expect(() => deriving(book.workbook, task).forEach((fraction) => fractions.push(fraction))).toThrow(
      'The model is too large to derive: its formulas make more than 33,554,432 coefficients.',
    );
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeGreaterThan(0.9);
  });
});

describe('a random model', () => {
  const pick = fc.constantFrom;
  const { single } = fc.letrec<{ single: string; column: string }>((tie) => {
    const [x, xs] = [tie('single'), tie('column')];
    /** Fills `_` with single values and `~` with columns of three. */
    const shapes = (...patterns: string[]): fc.Arbitrary<string>[] =>
      patterns.map((pattern) =>
        fc
          .tuple(...[...pattern.matchAll(/[_~]/g)].map(([hole]) => (hole === '_' ? x : xs)))
          .map((parts) => pattern.split(/[_~]/).reduce((text, piece, i) => text + parts[i - 1]! + piece)),
      );
    const depth = { maxDepth: 3, depthIdentifier: 'formula' };
    return {
      single: fc.oneof(
        depth,
        pick('A1', 'A2', 'B1', 'B2', 'B3', 'C2', 'I2', 'J3', 'J5', 'K1', '0', '1.5', 'Y1', 'Y2'),
        ...shapes('(_+_)', '(_-_)', '(_*_)', '(_/C1)', '(_^2)', '(-_)', '(_<_)', 'ABS(_)', 'IF(_,_,_)', 'MAX(_,_)'),
        ...shapes(
          'SUM(~,_)',
          'AVERAGE(~)',
          'SUMPRODUCT(~,~)',
          'SUMSQ(~)',
          'INDEX(~,2)',
          'IFERROR(_,_)',
          'COUNT(~)',
          'SUM(IF(_,~,_))',
        ),
      ),
      column: fc.oneof(
        depth,
        pick('A1:A3', 'B1:B3', 'C1:C3', 'E1:E3', 'I1#', 'J1:J3', 'J4:J6', 'K1:K3'),
        ...shapes('(~*_)', '(~-~)', '(~=_)', 'MMULT(F1:H3,~)', 'IF(~,~,_)', 'IF(_,~,~)', 'IFERROR(~,_)'),
      ),
    };
  });
  const [amount, bit] = [fc.integer({ min: -20, max: 20 }).map((n) => n / 4), pick(0, 1)];
  const points = fc.array(fc.tuple(amount, amount, amount, bit, bit, bit), { minLength: 3, maxLength: 3 });

  it('equals the recalculated sheet at random points', () => {
    let agreements = 0;
    using book = sheet(DATA);
    const property = fc.property(single, single, single, points, (first, second, last, tried) => {
      book.set('Y1', `=${first.replaceAll(/Y\d/g, 'A3')}`);
      book.set('Y2', `=${second.replaceAll('Y2', 'B1')}`);
      book.set('Z1', `=${last}`);
      const { task, derived } = deriveCell(book, 'Z1', DECISIONS);
      if (isObstacle(derived)) return;
      for (const point of tried) expectAgreement(book, 'Z1', task, derived, point);
      agreements++;
    });
    fc.assert(property, { seed: 9, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
    expect(agreements).toBeGreaterThan(100);
  });
});
