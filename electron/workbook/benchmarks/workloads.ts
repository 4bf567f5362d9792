/** The benchmark sheets, described so that any spreadsheet engine can build them. A1 is the input of each. */
import { Author } from '../authoring.ts';
import { createDocument, type Created } from '../creation.ts';

export interface Workload {
  /** Columns of numbers from row 1, by letter. */
  readonly data: readonly { column: string; rows: number; value: (row: number) => number }[];
  /** Each is written for its first row, and filled down to `last`. Rows count from 1. */
  readonly formulas: readonly { column: string; first: number; last: number; text: string }[];
  /** The nth value to give A1. No two of the first 64 are the same. */
  input(n: number): number;
  /** Some cells' values for an input, worked out in plain JavaScript. */
  expected(input: number): Readonly<Record<string, number>>;
}

const FILL_FORMULAS = [
  '=B1*$A$1',
  '=C1+$A$1',
  '=IF(D1>500,D1*0.9,D1*1.1)',
  '=EXP(-E1/1000)',
  '=F1*C1',
  '=G1-D1/2',
  '=IF(H1<0,-H1,H1)',
  '=I1*$A$1+1',
  '=EXP(J1/10000)',
  '=K1+J1',
];

/** Column L. */
export function fillRow(b: number, a: number): number {
  const c = b * a;
  const d = c + a;
  const e = d > 500 ? d * 0.9 : d * 1.1;
  const j = Math.abs(Math.exp(-e / 1000) * c - d / 2) * a + 1;
  return Math.exp(j / 10000) + j;
}

export function fillWorkload(rows: number): Workload {
  const b = (row: number): number => (row % 1000) + 0.5;
  return {
    data: [{ column: 'B', rows, value: b }],
    formulas: [
      ...FILL_FORMULAS.map((text, i) => ({ column: 'CDEFGHIJKL'.charAt(i), first: 1, last: rows, text })),
      { column: 'N', first: 1, last: 1, text: '=SUM(L:L)' },
    ],
    input: (n) => 1 + n / 32,
    expected(a) {
      let total = 0;
      for (let row = 1; row <= rows; row++) total += fillRow(b(row), a);
      return { L1: fillRow(b(1), a), [`L${rows - 1}`]: fillRow(b(rows - 1), a), N1: total };
    },
  };
}

export const chainWorkload = (rows: number): Workload => ({
  data: [],
  formulas: [{ column: 'A', first: 2, last: rows, text: '=A1+1' }],
  input: (n) => 1 + n,
  expected: (a) => ({ A2: a + 1, [`A${rows}`]: a + rows - 1 }),
});

/** A prime, so multiplying by it permutes the numbers below any table size that it does not divide. */
const STRIDE = 618_041;

export function lookupWorkload(rows: number): Workload {
  const key = (row: number): number => (row * STRIDE) % rows;
  const rowOfKey = new Int32Array(rows);
  for (let row = 1; row <= rows; row++) rowOfKey[key(row)] = row;
  return {
    data: [
      { column: 'B', rows, value: key },
      { column: 'C', rows, value: (row) => row },
      { column: 'D', rows, value: (row) => row - 1 },
    ],
    formulas: [{ column: 'E', first: 1, last: rows, text: `=VLOOKUP(MOD(D1+$A$1,${rows}),$B$1:$C$${rows},2,0)` }],
    input: (n) => 1 + 37 * n,
    expected: (a) =>
      Object.fromEntries([1, rows >> 1, rows].map((row) => [`E${row}`, rowOfKey[(row - 1 + a) % rows]!])),
  };
}

export function sumifsWorkload(rows: number, keys: number): Workload {
  const amount = (row: number): number => ((row * 7919) % 10_000) / 100;
  const range = (column: string): string => `$${column}$1:$${column}$${rows}`;
  const sumFor = (key: number, a: number): number => {
    let total = 0;
    for (let row = key || keys; row <= rows; row += keys) total += row % 7 >= a ? amount(row) : 0;
    return total;
  };
  return {
    data: [
      { column: 'B', rows, value: (row) => row % keys },
      { column: 'C', rows, value: (row) => row % 7 },
      { column: 'D', rows, value: amount },
      { column: 'E', rows: keys, value: (row) => row - 1 },
    ],
    formulas: [
      { column: 'F', first: 1, last: keys, text: `=SUMIFS(${range('D')},${range('B')},E1,${range('C')},">="&$A$1)` },
    ],
    input: (n) => ((n * 11) % 64) / 16,
    expected: (a) => ({ F1: sumFor(0, a), [`F${keys}`]: sumFor(keys - 1, a) }),
  };
}

export const createWorkload = (workload: Workload): Created =>
  createDocument('Sheet1', (transaction, sheet) => {
    const author = new Author(transaction, sheet);
    author.type('A1', String(workload.input(0)));
    for (const { column, rows, value } of workload.data)
      author.data(`${column}1:${column}${rows}`, (index) => value(index + 1));
    for (const { column, first, last, text } of workload.formulas)
      author.type(`${column}${first}:${column}${last}`, text);
  });

export function checkAnswers(expected: Readonly<Record<string, number>>, read: (cell: string) => unknown): void {
  for (const [cell, want] of Object.entries(expected)) {
    const got = read(cell);
    if (typeof got !== 'number' || Math.abs(got - want) > 1e-9 * Math.abs(want)) {
      throw new Error(`${cell} is ${JSON.stringify(got)} where ${want} was expected`);
    }
  }
}
