import { describe, expect, it } from 'vitest';
import { defineName } from '../editing/support.ts';
import { sheet } from '../support/sheet.ts';
import { resultOf } from './support.ts';

describe('LET and LAMBDA', () => {
  it.each([
    ['=LET(x,2,y,x*3,x+Y)', 8],
    ['=LET(x,1,LET(x,x+1,x)+x)', 3],
    ['=LET(r,A1:B3,ROWS(r)*SUM(r))', 63],
    ['=LET(r,A2,OFFSET(r,1,1))', 6],
    ['=LET(x,1/0,5)', 5],
    ['=LET(x,1,x)+x', '#NAME?'],
    ['=LAMBDA(x,y,x-y)(5,3)', 2],
    ['=LAMBDA(x,LAMBDA(y,x^y))(2)(5)', 32],
    ['=LET(x,1,f,LAMBDA(y,x+y),LET(x,100,f(1)))', 2],
    ['=LET(f,IF(A1=1,LAMBDA(x,-x),LAMBDA(x,x)),f(4))', -4],
    ['=LET(f,LAMBDA(self,n,IF(n=0,1,n*self(self,n-1))),f(f,10))', 3628800],
    ['=LAMBDA(x,[y],IF(ISOMITTED(y),x,x+y))(1)', 1],
    ['=LAMBDA(x,[y],IF(ISOMITTED(y),x,x+y))(1,2)', 3],
    ['=LAMBDA(x,y,ISOMITTED(y))(1,)', true],
    ['=LAMBDA(x,ISOMITTED(x))(Z99)', false],
    ['=LAMBDA(x,y,x)(1)', '#VALUE!'],
    ['=LAMBDA(x,x)(1,2)', '#VALUE!'],
    ['=LET(f,3,f(1))', '#VALUE!'],
    ['=LAMBDA(x,x)', '#CALC!'],
    ['=REDUCE(1,A1:B3,LAMBDA(a,b,a*b))', 720],
    ['=REDUCE(,A1:B2,LAMBDA(a,b,a&b))', '1425'],
    ['=SUM(MAP(A1:A3,LAMBDA(c,ROW(c))))', 6],
    ['=REDUCE(0,A1:B3,max)', 6],
    ['=SUM(BYCOL(A1:B3,PRODUCT))', 126],
    ['=SUM', '#NAME?'],
    ['=MAP(A1:A3,1)', '#VALUE!'],
    ['=MAP(A1,LAMBDA(x,{1,2}))', '#CALC!'],
    ['=MAKEARRAY(0,1,LAMBDA(r,c,1))', '#VALUE!'],
  ])('%s', (formula, expected) => expect(resultOf(formula)).toBe(expected));

  it.each([
    ['=MAP(A1:A3,B1:B3,LAMBDA(a,b,a*b))', 'H8:H10', [4, 10, 18]],
    ['=SCAN(0,A1:B2,LAMBDA(a,b,a+b))', 'H8:I9', [1, 7, 5, 12]],
    ['=BYROW(A1:B3,LAMBDA(r,SUM(r)))', 'H8:H10', [5, 7, 9]],
    ['=BYCOL(A1:B3*2,LAMBDA(c,MAX(c)))', 'H8:I8', [6, 12]],
    ['=MAKEARRAY(2,2,LAMBDA(r,c,10*r+c))', 'H8:I9', [11, 21, 12, 22]],
  ])('%s spills', (formula, cells, expected) => expect(resultOf(formula, cells)).toEqual(expected));
});

describe('a named LAMBDA', () => {
  it('follows the cells in its definition, and a new definition', () => {
    using s = sheet({ A1: 2, 'B1:B20': '=Scaled(ROW())', C1: '=SUM(MAP({1,2},Scaled))' });
    expect(s.value('B3')).toBe('#NAME?');
    defineName(s, 'Scaled', 'LAMBDA(x,x*Sheet1!$A$1)');
    s.set('A1', 3);
    expect([s.value('B20'), s.value('C1')]).toEqual([60, 9]);
    defineName(s, 'Scaled', 'LAMBDA(x,x+OFFSET(Sheet1!$A$1,1,0))');
    s.workbook.recalculate();
    s.set('A2', 5);
    expect(s.value('B20')).toBe(25);
  });

  it('may call itself and others, 4,096 deep', () => {
    using s = sheet({
      A1: '=Total(4095)',
      A2: '=Total(4096)',
      A3: '=Evens(1001)',
      A4: '=Fib(15)+Total(300)+Total(200)',
    });
    defineName(s, 'Total', 'LAMBDA(n,IF(n=0,0,SUM(n,ABS(ROUND(Total(n-1),0)))))');
    defineName(s, 'Evens', 'LAMBDA(n,IF(n=0,TRUE,Odds(n-1)))');
    defineName(s, 'Odds', 'LAMBDA(n,IF(n=0,FALSE,Evens(n-1)))');
    defineName(s, 'Fib', 'LAMBDA(n,IF(n<2,n,Fib(n-1)+Fib(n-2)))');
    s.workbook.recalculate();
    expect(s.values('A1:A4')).toEqual([(4095 * 4096) / 2, '#NUM!', false, 610 + 45150 + 20100]);
  });

  it('maps over a long array at any depth', () => {
    using s = sheet({ A1: '=Sums(60)' });
    defineName(s, 'Sums', 'LAMBDA(n,IF(n=0,0,SUM(MAP(SEQUENCE(5000),LAMBDA(x,1)))+Sums(n-1)))');
    s.workbook.recalculate();
    expect(s.value('A1')).toBe(300_000);
  });

  it('ends with #NUM! if it never would, and reads cells that are still to be worked out from any depth', () => {
    using s = sheet({ A1: '=Forever(1)', A2: '=Knot', B1: '=Deep(500)', C1: '=IF(FALSE,B1,7)' });
    defineName(s, 'Forever', 'LAMBDA(n,IFERROR(Forever(n),0)+Forever(n))');
    defineName(s, 'Knot', 'LET(f,LAMBDA(x,x),Knot)');
    defineName(s, 'Deep', 'LAMBDA(n,IF(n=0,Sheet1!$C$1,1+Deep(n-1)))');
    s.workbook.recalculate();
    expect([...s.values('A1:A2'), s.value('B1')]).toEqual(['#NUM!', '#NUM!', 507]);
  });
});
