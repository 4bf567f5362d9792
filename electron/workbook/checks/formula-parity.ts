/** Self-tests that hold given formulas to the reference, before and after some edits. */
import type { ComputeOptions } from '../../api/devices.ts';
import type { RecalculationReport } from '../../api/workbook.ts';
import { Author, areaNamed } from '../authoring.ts';
import { createWorkload, type Workload } from '../benchmarks/workloads.ts';
import { createDocument } from '../creation.ts';
import { describeSheets } from '../inspection.ts';
import { Random } from '../numeric/random.ts';
import { Pair } from './parity.ts';
import type { SelfTest } from './self-test.ts';

type CellsBy = RecalculationReport['cellsBy'];

/** A check that never reached the back end under test has shown nothing. */
export function covered({ backend }: ComputeOptions, { cuda, cpu, reference }: CellsBy, serial = false): string {
  if ((backend === 'cuda' && !serial ? cuda : cuda + cpu) === 0)
    throw new Error('no cell ran on the back end under test');
  return `${cuda} cells on the GPU, ${cpu} on the CPU, ${reference} in the reference`;
}

/** Changes the input, a cell in the middle of the data, and the number of rows. */
function editAndCompare(pair: Pair, input: number): CellsBy {
  const sheet = describeSheets(pair.reference)[0]!.id;
  pair.compare('At first');
  pair.execute({ type: 'enter', sheet, area: areaNamed('A1'), text: String(input) });
  pair.compare('After a new input');
  pair.execute({ type: 'enter', sheet, area: areaNamed('B777'), text: '3' });
  pair.compare('After a new value');
  pair.execute({ type: 'insertLines', sheet, axis: 'rows', index: 999, count: 3 });
  pair.compare('After inserting rows');
  return pair.cellsBy;
}

export const workloadParity =
  (workload: () => Workload, serial = false): SelfTest =>
  (compute) => {
    const described = workload();
    using pair = new Pair(createWorkload(described).document, compute, 'auto');
    return covered(compute, editAndCompare(pair, described.input(1)), serial);
  };

/** Columns B and C hold numbers of every size, D has few distinct keys, and the formulas go beside them. */
export const formulaParity =
  (rows: number, formulas: readonly string[], { filledRows = rows, dates1904 = false } = {}): SelfTest =>
  (compute) => {
    const random = new Random(rows);
    const { document } = createDocument('Sheet1', (transaction, sheet) => {
      if (dates1904) transaction.apply({ kind: 'setDates1904', enabled: true });
      const author = new Author(transaction, sheet);
      author.data(
        `B1:B${rows}`,
        () => (random.next() - 0.2) * 10 ** (random.chance(0.1) ? random.between(-320, 300) : random.between(-3, 3)),
      );
      author.data(`C1:C${rows}`, () => (random.chance(0.3) ? random.between(-9, 20) : (random.next() - 0.5) * 60));
      author.data(`D1:D${rows}`, () => random.pick(['north', 'South', 'EAST']));
      formulas.forEach((formula, i) =>
        author.type(`${'EFGHIJKLMNOP'.charAt(i)}1:${'EFGHIJKLMNOP'.charAt(i)}${filledRows}`, formula),
      );
    });
    using pair = new Pair(document, compute, 'auto');
    return covered(compute, editAndCompare(pair, 2));
  };
