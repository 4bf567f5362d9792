/** A million loans of random rate and term, with the statistics of what they cost on top. */
import { areaNamed } from '../authoring.ts';
import type { Workbook } from '../workbook.ts';
import { BenchSheet, ROWS, medianOf, type Benchmark } from './bench-sheet.ts';
import { checkAnswers, type Workload } from './workloads.ts';

const [PRINCIPAL, MEAN_RATE] = [250_000, 0.05];
const TRIAL_FORMULAS = {
  B: '=RAND()',
  C: `=NORM.INV(B1,${MEAN_RATE},$A$1)`,
  D: '=RANDBETWEEN(12,360)',
  E: '=EDATE(DATE(2026,1,15),D1)',
  F: `=PMT(C1/12,D1,-${PRINCIPAL})`,
  G: '=F1*D1+IF(WEEKDAY(E1,2)>5,100,0)',
};
const SUMMARY_FORMULAS = {
  I: '=AVERAGE(G:G)',
  J: '=STDEV(G:G)',
  K: '=PERCENTILE(G:G,0.95)',
  L: '=COUNTIF(G:G,">"&K1)',
};

const filled = (formulas: Readonly<Record<string, string>>, last: number): Workload['formulas'] =>
  Object.entries(formulas).map(([column, text]) => ({ column, first: 1, last, text }));

/** A1 is the deviation of the rate. `rows` is a multiple of 20. */
export const monteCarloWorkload = (rows: number): Workload => ({
  data: [],
  formulas: [...filled(TRIAL_FORMULAS, rows), ...filled(SUMMARY_FORMULAS, 1)],
  input: (n) => 0.004 + n / 32_768,
  expected: () => ({ L1: rows / 20 }),
});

const meanOf = (numbers: Float64Array): number => numbers.reduce((sum, x) => sum + x) / numbers.length;

function deviationOf(numbers: Float64Array): number {
  const mean = meanOf(numbers);
  return Math.sqrt(numbers.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (numbers.length - 1));
}

/** Holds the draws to their distribution, and works out all that follows from them in plain JavaScript. */
function checkTrials({ document, values }: Workbook): void {
  const sheet = document.findSheet('Sheet1')!;
  const column = (letter: string): Float64Array => values.read(sheet, areaNamed(`${letter}1:${letter}${ROWS}`)).doubles;
  const cell = (name: string): unknown => values.get(sheet, areaNamed(name).top, areaNamed(name).left);
  const [rates, terms, unit] = [column('C'), column('D'), cell('A1') as number];
  const misses = [(meanOf(rates) - MEAN_RATE) / unit, deviationOf(rates) / unit - 1, (meanOf(terms) - 186) / 101];
  if (!misses.every((miss) => Math.abs(miss) < 5 / Math.sqrt(ROWS)))
    throw new Error('the rates or terms are five standard errors from their distribution');

  const costs = rates.map((yearly, row) => {
    const [rate, months] = [yearly / 12, terms[row]!];
    const endsOnWeekend = new Date(Date.UTC(2026, months, 15)).getUTCDay() % 6 === 0;
    return (months * PRINCIPAL * rate) / (1 - (1 + rate) ** -months) + (endsOnWeekend ? 100 : 0);
  });
  const [low, high] = costs.toSorted().subarray(0.95 * ROWS - 1) as unknown as [number, number];
  checkAnswers({ G1: costs[0]!, I1: meanOf(costs), J1: deviationOf(costs), K1: low + 0.05 * (high - low) }, cell);
}

const measuring =
  (measure: (sheet: BenchSheet, n: number) => number): Benchmark =>
  (compute) => {
    using sheet = new BenchSheet(monteCarloWorkload(ROWS), compute);
    const value = medianOf((n) => measure(sheet, n));
    checkTrials(sheet.workbook);
    return { value, backend: sheet.report.backend };
  };

const shareOf = (...evaluators: ('cpu' | 'cuda')[]): Benchmark =>
  measuring((sheet, n) => {
    sheet.timeInput(n);
    return evaluators.reduce((sum, evaluator) => sum + sheet.report.cellsBy[evaluator], 0) / sheet.report.cells;
  });

/** For one edit and the screen of values that follows it. */
export function bytesReadBack(sheet: BenchSheet, n: number): number {
  const { engine } = sheet.workbook.values;
  const before = engine.gpuStatus().bytesDownloaded;
  sheet.timeInput(n);
  return engine.gpuStatus().bytesDownloaded - before;
}

export const MONTE_CARLO_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'sheet.monte_carlo.ms': measuring((sheet, n) => sheet.timeInput(n)),
  'sheet.monte_carlo.fast_share': shareOf('cpu', 'cuda'),
  'sheet.monte_carlo.gpu_share': shareOf('cuda'),
  'sheet.monte_carlo.bytes_read_back': measuring(bytesReadBack),
};
