/** A sheet in which hardly any two formulas are alike. Each column is a level, and every cell follows from A1. */
import { cellName, columnName } from '../../api/grid.ts';
import { Random } from '../numeric/random.ts';
import type { Workload } from './workloads.ts';

const MOST_PRECEDENTS = 6;
const FIRST_COLUMN = 2;

type Six<T> = readonly [T, T, T, T, T, T];

interface Form {
  readonly text: (cells: Six<string>) => string;
  readonly value: (numbers: Six<number>) => number;
}

/** All keep positive numbers positive and of moderate size. */
const FORMS: readonly Form[] = [
  { text: ([a]) => `=${a}*0.9+1`, value: ([a]) => a * 0.9 + 1 },
  { text: ([a, b]) => `=SQRT(${a}*${b})`, value: ([a, b]) => Math.sqrt(a * b) },
  { text: ([a, b, c]) => `=ABS(${a}-${b})/4+${c}*0.8`, value: ([a, b, c]) => Math.abs(a - b) / 4 + c * 0.8 },
  {
    text: ([a, b, c, d]) => `=IF(${a}>${b},${c}+0.5,${d}/2)`,
    value: ([a, b, c, d]) => (a > b ? c + 0.5 : d / 2),
  },
  {
    text: ([a, b, c, d, e]) => `=(MAX(${a},${b},${c})+MIN(${d},${e}))/2`,
    value: ([a, b, c, d, e]) => (Math.max(a, b, c) + Math.min(d, e)) / 2,
  },
  {
    text: (cells) => `=SUM(${cells.join(',')})/6`,
    value: ([a, b, c, d, e, f]) => (a + b + c + d + e + f) / 6,
  },
];

export function irregularWorkload(rows: number, levels: number): Workload {
  // Cells are numbered down the columns from B1. A1 is the one past the last.
  const input = rows * (levels + 1);
  const nameOf = (cell: number): string =>
    cell === input ? '$A$1' : cellName(cell % rows, FIRST_COLUMN - 1 + Math.floor(cell / rows));
  const datum = (row: number): number => 1 + ((row * 7919) % 1000) / 100;

  const random = new Random(rows);
  const forms = Array.from({ length: rows * levels }, () => random.pick(FORMS));
  const precedents = Int32Array.from({ length: MOST_PRECEDENTS * forms.length }, (_, at) => {
    const before = Math.floor(at / MOST_PRECEDENTS / rows);
    if (at % MOST_PRECEDENTS > 0) return random.between(0, (before + 1) * rows - 1);
    return before === 0 ? input : random.between(before * rows, (before + 1) * rows - 1);
  });
  const read = <T>(formula: number, as: (cell: number) => T): Six<T> => {
    const at = (i: number): T => as(precedents[MOST_PRECEDENTS * formula + i]!);
    return [at(0), at(1), at(2), at(3), at(4), at(5)];
  };

  return {
    data: [{ column: 'B', rows, value: datum }],
    formulas: forms.map(({ text }, formula) => {
      const row = 1 + (formula % rows);
      const column = columnName(FIRST_COLUMN + Math.floor(formula / rows));
      return { column, first: row, last: row, text: text(read(formula, nameOf)) };
    }),
    input: (n) => 2 + n / 8,
    expected(a) {
      const values = Float64Array.from({ length: input + 1 }, (_, cell) => (cell < rows ? datum(cell + 1) : a));
      forms.forEach(({ value }, formula) => (values[rows + formula] = value(read(formula, (cell) => values[cell]!))));
      const sample = Array.from({ length: 4 * levels }, (_, i) => input - 1 - Math.floor((i * rows) / 4));
      return Object.fromEntries(sample.map((cell) => [nameOf(cell), values[cell]!]));
    },
  };
}
