/** Wealth at retirement, for each pair of a starting salary and a rate of return: a 40-year model under a data table. */
import { columnName } from '../../api/grid.ts';
import { areaNamed, Author } from '../authoring.ts';
import { createDocument } from '../creation.ts';
import { Editor } from '../editing/editor.ts';
import { describeSheets } from '../inspection.ts';
import { Workbook } from '../workbook.ts';
import { quantile, type Benchmark } from './bench-sheet.ts';

const YEARS = 40;
const TARGET = 1_500_000;
const SAMPLES = 5;
/** The table's first result is K2. */
const FIRST_COLUMN = 10;

const salaryAt = (index: number): number => 30_000 + 90 * index;
const returnAt = (index: number): number => 0.01 + index / 10_000;

/** The wealth in the year that the target is passed, or else at the end. */
function expected(salary: number, rate: number, saved: number): number {
  let wealth = 0;
  for (let year = 1; year <= YEARS && wealth < TARGET; year++) {
    wealth = wealth * (1 + rate) + salary * 1.02 ** year * (year % 5 === 0 ? 1.15 : 1) * saved;
  }
  return wealth;
}

function writeModel(author: Author, size: number): void {
  const last = YEARS + 1;
  author.data('A1:A4', (index) => [60_000, 0.05, 0.25, TARGET][index]!);
  author.data(`B2:B${last}`, (index) => index + 1);
  author.type(`C2:C${last}`, '=$A$1*1.02^B2*IF(MOD(B2,5)=0,1.15,1)');
  author.type(`D2:D${last}`, '=D1*(1+$A$2)+C2*$A$3');
  author.type(`E2:E${last}`, '=IF(D2>=$A$4,1,0)');
  author.type(`F2:F${last}`, '=SUM(E$2:E2)');
  author.type('J1', `=INDEX(D2:D${last},IFERROR(MATCH(1,F2:F${last},0),${YEARS}))`);
  author.data(`J2:J${size + 1}`, returnAt);
  for (let i = 0; i < size; i++) author.data(`${columnName(FIRST_COLUMN + i)}1`, () => salaryAt(i));
  author.type(`K2:${columnName(FIRST_COLUMN + size - 1)}${size + 1}`, '=TABLE(A1,A2)');
}

export const createRetirementTable = (size: number): Workbook['document'] =>
  createDocument('Sheet1', (transaction, sheet) => writeModel(new Author(transaction, sheet), size)).document;

/** Throws unless the results are those of a plain loop. */
export function checkRetirementTable({ document, values }: Workbook, size: number, saved: number): void {
  const area = { top: 1, left: FIRST_COLUMN, bottom: size, right: FIRST_COLUMN + size - 1 };
  const results = values.read(document.findSheet('Sheet1')!, area).doubles;
  // A sample that takes in every row and column: the loop is slower than the table.
  for (let index = 0; index < results.length; index += size > 100 ? 37 : 1) {
    const want = expected(salaryAt(Math.floor(index / size)), returnAt(index % size), saved);
    if (!(Math.abs(results[index]! - want) <= 1e-9 * want))
      throw new Error(`result ${index} of the data table is ${results[index]}, not ${want}`);
  }
}

/** From a new share saved until the whole table is current. */
export const dataTableBenchmark =
  (size: number): Benchmark =>
  (compute) => {
    using workbook = new Workbook(createRetirementTable(size), compute);
    const editor = new Editor(workbook);
    const sheet = describeSheets(workbook)[0]!.id;
    let { backend } = workbook.recalculate();
    const times = Array.from({ length: SAMPLES }, (_, n) => {
      const saved = 0.2 + n / 64;
      const started = performance.now();
      editor.execute({ type: 'enter', sheet, area: areaNamed('A3'), text: String(saved) });
      ({ backend } = workbook.recalculate());
      const elapsed = performance.now() - started;
      checkRetirementTable(workbook, size, saved);
      return elapsed;
    });
    return { value: quantile(times, 0.5), backend };
  };
