import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { StripPacker } from '../../electron/addon/strips.ts';
import { cellName } from '../../electron/api/grid.ts';
import { gpuObstacle } from '../../electron/devices/inventory.ts';
import { Pair, firstDifference, runTrial } from '../../electron/workbook/checks/parity.ts';
import { SHEET_SELF_TESTS } from '../../electron/workbook/checks/selftest.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import { SCRATCH_SHEET } from '../../electron/workbook/fast/bytecode.ts';
import { inputAt } from '../../electron/workbook/inspection.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import { evaluatePlainly } from '../support/oracle.ts';
import { sheet } from '../support/sheet.ts';

describe('the fast evaluators equal the reference bit for bit', () => {
  const hasGpu = gpuObstacle(0) === null;
  const cases = Object.entries(SHEET_SELF_TESTS).flatMap(([name, test]) =>
    ['cpu', 'cuda'].map((backend) => ({ name, test, backend })),
  );
  it.for(cases)('$name, with $backend', ({ test, backend }, { skip }) => {
    skip(backend === 'cuda' && !hasGpu);
    const outcome = test({ backend, device: 0 });
    skip(typeof outcome !== 'string');
    expect(outcome).toMatch(/\d/);
  });

  it('and the comparison notices a difference in the last bit', () => {
    using pair = new Pair(createDocument().document, CPU, 'always');
    const area = { top: 2, left: 1, bottom: 2, right: 1 };
    pair.execute({ type: 'enter', sheet: pair.reference.document.identities.sheets.nameOf(1), area, text: '0.3' });
    pair.trial.values.set(1, 2, 1, 0.1 + 0.2);
    expect(() => pair.compare('Spoiled')).toThrow('Spoiled: Sheet1!B3 (0.3) is 0.30000000000000004, not 0.3');
  });
});

describe('the fast evaluators take every row of', () => {
  const data = {
    A1: 3,
    'B1:B40': '=MOD(ROW()*7,10)-2',
    'C1:C40': '=IF(B1>3,"north",IF(B1>0,"South",1/B1))',
    'D1:D20': 2,
  };
  const formulas = [
    '-B1%+B1*2-B1/D1^2',
    'C1=C2',
    'C1<"p"',
    'D1<>B1',
    'IF(B1>$A$1,C1,D1)',
    'IFERROR(C1+1,0)',
    'AND(B1,D1:D3)',
    'OR(B1>1,C1="NORTH")',
    'NOT(B1)',
    'ABS(B1)',
    'POWER(B1,0.3)',
    'SQRT(B1)',
    'EXP(B1)',
    'LN(B1)',
    'ROUND(B1/3,2)',
    'INT(B1/3)',
    'MOD(B1,3)',
    'SUM(B$1:B1)',
    'MIN(B1:D3)',
    'MAX(B:B,D1)',
    'COUNT(B1:D9)',
    'AVERAGE(B1:B5)',
    'SUMPRODUCT(B1:B9,--(D1:D9>1))',
    'VLOOKUP(C1,$C$1:$D$40,2,FALSE)',
    'VLOOKUP(B1,$B$1:$D$40,$A$1)',
    'XLOOKUP(C1,C:C,B:B,"none")',
    'INDEX($B$1:$D$40,B1+3,2)',
    'MATCH(C1,$C$1:$C$40,0)',
    'SUMIF(C:C,C1,B:B)',
    'SUMIFS(B:B,C:C,"south",B:B,">"&D1)',
    'COUNTIF(C$1:C1,C1)',
    'COUNTIFS(B:B,">0",D:D,"<>")',
    'COUNTIF(B:B,">"&B1/7)',
    'NORM.INV(RAND(),B1,2)+RANDBETWEEN(1,B1)',
    'NORMSDIST(B1)',
    'STDEV(B1:B9)',
    'PERCENTILE(B:B,ROW()/40)+MEDIAN(B1:D5)',
    'YEARFRAC(DATE(2024,B1,1),EOMONTH(45000,B1))+WEEKDAY(B1)',
    'PMT(B1%,12,D1)+IPMT(B1%,2,12,D1)+RATE(12,-1,B1)+NPV(5%,B1:B9)',
    'ROUNDUP(B1/3,1)+FLOOR(B1,2)+LOG10(B1)',
    'CHOOSE(B1,C1,D1)',
    'IFS(ISBLANK(D1),COLUMN(),ISTEXT(C1),ROWS(B$1:B1))',
    'AVERAGEIF(C:C,C1,B:B)+COUNTA(D1:D9)',
  ];
  for (const formula of formulas) {
    itOnEachBackend(formula, (compute) => {
      using s = sheet(data, compute);
      const { cellsBy } = s.set('F1:F40', `=${formula}`);
      expect(cellsBy).toEqual({ cuda: 0, cpu: 0, reference: 0, [compute.backend]: 40 });
    });
  }

  itOnEachBackend('a concatenation, once the reference has made each text', (compute) => {
    using s = sheet({ ...data, 'F1:F40': '=COUNTIF(C:C,IFERROR(C1,"x")&"-"&D1)+$A$1' }, compute);
    expect(s.set('A1', 4).cellsBy.reference).toBe(0);
    expect(s.value('F1')).toBe(4);
  });
});

it('no two stages of a batch share a scratch column, since the GPU runs ahead of strips that it may repeat', () => {
  using s = sheet({ 'A1:A9': 2, 'B1:Z9': '=A1+SUM($A$1:$A$9)/MAX($A$1:$A$9)*COUNT(A1)+MIN($A$1:$A$9)' });
  const pack = vi.spyOn(StripPacker.prototype, 'pack');
  onTestFinished(() => pack.mockRestore());
  s.set('A1:A9', 4);
  const batches = pack.mock.calls.map(([strips]) =>
    strips.filter((strip) => strip.sheet === SCRATCH_SHEET).map((strip) => strip.column),
  );
  expect(s.value('Z9')).toBe(4 + 25 * (9 + 4));
  expect(batches.flat()).toHaveLength(50);
  expect(batches.map((columns) => [...new Set(columns)])).toEqual(batches);
});

describe('after any edits, the values are those of', () => {
  const shape = { rows: 12, formulaColumns: 5, tangled: true };
  const seeds = Array.from({ length: 60 }, (_, i) => 100 + i);

  it('a workbook opened afresh, with the same cycles', () => {
    let cycles = 0;
    for (const seed of seeds) {
      runTrial({
        seed,
        shape,
        edits: 10,
        compute: CPU,
        fastPath: 'auto',
        inspect({ trial }) {
          using fresh = new Workbook(trial.document, CPU);
          fresh.recalculate();
          expect(firstDifference(fresh, trial), `seed ${seed}`).toBeUndefined();
          expect(trial.recalculator.cycles.list(Infinity)).toEqual(fresh.recalculator.cycles.list(Infinity));
          cycles += fresh.recalculator.cycles.list(1).length;
        },
      });
    }
    expect(cycles).toBeGreaterThan(50);
  });

  it.each([
    ['tangled', shape, seeds],
    ['longer than a block of sums', { rows: 300, formulaColumns: 2, tangled: false }, [1, 2, 3, 4, 5, 6]],
  ])('plain recursion with no graph or caches: %s', (_, shape, seeds) => {
    let compared = 0;
    for (const seed of seeds) {
      runTrial({
        seed,
        shape,
        edits: 4,
        compute: CPU,
        fastPath: 'always',
        inspect({ trial }) {
          const cells = evaluatePlainly(trial.document) ?? [];
          const wrong = cells.find(
            ({ sheet, row, column, value }) => !Object.is(trial.values.get(sheet, row, column), value),
          );
          expect(
            wrong && `seed ${seed}: ${cellName(wrong.row, wrong.column)} ${inputAt(trial.document, wrong)}`,
          ).toBeUndefined();
          compared += cells.filter((cell) => cell.formula).length;
        },
      });
    }
    expect(compared).toBeGreaterThan(10_000);
  });
});
