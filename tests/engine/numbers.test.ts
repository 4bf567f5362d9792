import { describe, expect, it } from 'vitest';
import { exp, log, power } from '../../electron/workbook/numeric/elementary.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { sheet } from '../support/sheet.ts';

const bitsOf = (x: number) => new BigInt64Array(Float64Array.of(x).buffer)[0]!;
const ulpsApart = (a: number, b: number) => Math.abs(Number(bitsOf(a) - bitsOf(b)));

describe('our own exp, log and power', () => {
  const worst = (draw: (random: Random) => [ours: number, theirs: number]) => {
    const random = new Random(7);
    return Math.max(...Array.from({ length: 20_000 }, () => ulpsApart(...draw(random))));
  };

  it("stay within one unit in the last place of the platform's", () => {
    expect(
      worst((random) => ((x) => [exp(x), Math.exp(x)])((random.next() - 0.5) * 1400 * random.next() ** 4)),
    ).toBeLessThanOrEqual(1);
    expect(
      worst((random) =>
        ((x) => [log(x), Math.log(x)])((0.5 + random.next()) * 2 ** random.pick([0, 0, -1070, -30, 900])),
      ),
    ).toBeLessThanOrEqual(1);
    expect(
      worst((random) => ((x, y) => [power(x, y), x ** y])(0.2 + random.next() * 3, (random.next() - 0.5) * 800)),
    ).toBeLessThanOrEqual(1);
  });

  it('are exact where the result is a double', () => {
    for (let base = -12n; base <= 12n; base++) {
      for (let exponent = 1n; exponent <= 14n; exponent++)
        expect(power(Number(base), Number(exponent))).toBe(Number(base ** exponent));
    }
    expect([exp(0), log(1), power(2, -10), power(81, 0.25), power(-8, 1 / 3)]).toEqual([1, 0, 1 / 1024, 3, -2]);
  });
});

describe.each(['never', 'always'] as const)("Excel's number rules, with the fast path %s", (fastPath) => {
  it.each([
    ['=0.1+0.2=0.3', true],
    ['=1+1E-14>1', true],
    ['=1+1E-15>1', false],
    ['=0.5-0.4-0.1', 0],
    ['=(0.5-0.4-0.1)', 0.5 - 0.4 - 0.1],
    ['=ROUND(2.675,2)', 2.68],
    ['=ROUND(-1.475,2)', -1.48],
    ['=ROUND(626.3,-3)', 1000],
    ['=MOD(-3,2)', 1],
    ['=MOD(3,-2)', -1],
    ['=-2^2', 4],
    ['=0*-1', 0],
    ['=1E308*10', '#NUM!'],
    ['=0^0', '#NUM!'],
    ['=0^-1', '#DIV/0!'],
    ['=EXP(-800)', 0],
    ['=LN(0)', '#NUM!'],
    ['="b">"A"', true],
    ['="a">99', true],
    ['="3"+TRUE', 4],
  ])('%s gives %s', (formula, expected) => {
    using s = sheet({ A1: formula }, { fastPath });
    expect(s.value('A1')).toBe(expected);
  });

  it('adds a short range in sequence, wherever it lies', () => {
    const terms = Array.from({ length: 200 }, (_, i) => 0.1 * (i + 1) ** 1.5);
    using s = sheet({}, { fastPath });
    s.run({ type: 'pasteText', row: 150, column: 0, text: terms.join('\n') });
    s.set('B1', '=SUM(A151:A350)');
    expect(s.value('B1')).toBe(terms.reduce((sum, term) => sum + term));
  });

  it('gives a running total of many rows', () => {
    using s = sheet({ 'A2:A50001': '=A1+1', 'B2:B50001': '=SUM(A$2:A2)' }, { fastPath });
    expect([s.value('B1001'), s.value('B50001')]).toEqual([(1000 * 1001) / 2, (50_000 * 50_001) / 2]);
  });
});
