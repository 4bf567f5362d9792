/** Self-tests of the library: random numbers, distributions, dates, annuities and statistics. */
import { settleBackend } from '../../devices/inventory.ts';
import { BenchSheet } from '../benchmarks/bench-sheet.ts';
import { bytesReadBack, monteCarloWorkload } from '../benchmarks/monte-carlo.ts';
import { formulaParity, workloadParity } from './formula-parity.ts';
import { NO_GPU } from './rig.ts';
import type { SelfTest } from './self-test.ts';

const TRIALS = 200_000;

const staysOnGpu: SelfTest = (compute) => {
  if (settleBackend(compute).backend === 'cpu') return NO_GPU;
  using sheet = new BenchSheet(monteCarloWorkload(TRIALS), { ...compute, backend: 'cuda' });
  const bytes = bytesReadBack(sheet, 1);
  const { cells, cellsBy } = sheet.report;
  if (cellsBy.cuda < cells) throw new Error(`${cells - cellsBy.cuda} of ${cells} cells left the GPU`);
  if (bytes >= TRIALS) throw new Error(`${bytes} bytes were read back`);
  return `${cells} cells on the GPU, ${bytes} bytes read back`;
};

/** E is a day, and F one that is soon after it. */
const dateFormulas = (dates1904: boolean): SelfTest =>
  formulaParity(
    1500,
    [
      '=CHOOSE(RANDBETWEEN(1,4),ROW()/9,RAND()*3000000,45000+ROW()-1/10^(ROW()/200),2958466-ROW()/700)',
      '=EOMONTH(E1,C1)-(ROW()>900)*ABS(C1)',
      '=YEAR(E1)*10000+MONTH(E1)*100+DAY(E1)',
      '=DATE(ROW()*7-200,C1*C1*C1,B1)',
      '=EDATE(F1,B1)',
      '=WEEKDAY(E1,C1)&WEEKDAY(E1)',
      '=WEEKNUM(E1,C1+2)',
      '=ISOWEEKNUM(E1)*100+WEEKNUM(E1)',
      '=DAYS(E1,F2)+DAYS360(F1,F2,C1>0)/7',
      '=YEARFRAC(F1,IF(C1>0,F2,F1+ROW()/2),MOD(ROW(),6))',
      '=HOUR(E1)*10000+MINUTE(E1)*100+SECOND(E1)',
      '=TIME(C1,B1,ROW()*30)',
    ],
    { dates1904 },
  );

export const LIBRARY_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'sheet.library.chance': formulaParity(3000, [
    '=RAND()',
    '=IF(RAND()<0.3,RAND(),0)+IFERROR(RANDBETWEEN(C1,B1),RAND())+RAND()',
    '=NORM.INV(E1,B1,C1)',
    '=NORMSINV(E1^(C1*C1))',
    '=LOGNORM.INV(E1,C1,B1)',
    '=NORM.DIST(B1,C1,ABS(C2),C3>0)',
    '=NORM.S.DIST(C1/7,TRUE)',
    '=NORMSDIST(B1)',
  ]),
  'sheet.library.rounding': formulaParity(3000, [
    '=ROUNDUP(B1,C1)',
    '=ROUNDDOWN(B1,C1)+TRUNC(C1)',
    '=FLOOR(B1,C1)',
    '=CEILING(C1*0.1,C2/10)',
    '=MROUND(C1,B1)',
    '=FLOOR.MATH(C1,B1,C2>0)',
    '=CEILING.MATH(B1)+CEILING.PRECISE(C1,C2)',
    '=LOG(B1,C1)',
    '=LOG10(10^C1)',
    '=QUOTIENT(B1,C1)*SIGN(C2)+ISODD(B1)-ISEVEN(C1)',
  ]),
  'sheet.library.angles': formulaParity(2000, [
    '=SIN(B1)',
    '=COS(C1*PI()/4)',
    '=TAN(RADIANS(C1*1000))',
    '=ASIN(C1/20)',
    '=DEGREES(ACOS(B1))',
    '=ATAN(B1)',
    '=ATAN2(C1,C2)',
  ]),
  'sheet.library.dates1900': dateFormulas(false),
  'sheet.library.dates1904': dateFormulas(true),
  'sheet.library.annuities': formulaParity(2000, [
    '=CHOOSE(MOD(ROW(),4)+1,B1,C1/100,C1/30000,C1/400)',
    '=PMT(E1,C2*12,B2,B3,C3>0)',
    '=FV(E1,C2*12,B2,B3,C3>0)',
    '=PV(E1,B2,C2)',
    '=NPER(E1,B2,B3,C2,C3>0)',
    '=IPMT(E1,C2,24,B2,B3,C3>0)',
    '=PPMT(E1,C2,C3,B2)',
    '=RATE(C2*12,F1,B2,B3,C3>0)',
    '=NPV(E1,B1:C9)',
  ]),
  'sheet.library.windows': formulaParity(400, [
    '=STDEV(C1:C20)',
    '=VAR.P(B1:D300)',
    '=MEDIAN(C1:D40)',
    '=PERCENTILE.EXC(C$1:C1,C1/20)',
    '=QUARTILE($B$1:$C$400,C1/4)',
    '=LARGE(C:C,ROW())+SMALL(B1:B9,C1)',
    '=PERCENTILE(I:I,0.5)',
    '=AVERAGEIF($D$1:$D$400,D1,$B$1:$B$400)+COUNTA(A$1:B1)',
  ]),
  'sheet.library.columns': formulaParity(
    40_000,
    [
      '=STDEV(C:C)',
      '=VAR(C2:D39000)',
      '=STDEV.P(B:B)',
      '=PERCENTILE(C:C,ROW()/3.1)+MEDIAN(B:B)',
      '=QUARTILE.EXC($B$5:$D$40000,ROW())',
      '=AVERAGEIF(C:C,">"&H1/9)',
      '=AVERAGEIFS(C:C,D:D,D1,B:B,"<>1")+COUNTA(A:D)',
      '=SUMPRODUCT(--ISODD(C1:C30000),ROUNDUP(C2:C30001,1))',
    ],
    { filledRows: 2 },
  ),
  'sheet.library.monte_carlo': workloadParity(() => monteCarloWorkload(2000)),
  'sheet.library.stays_on_gpu': staysOnGpu,
};
