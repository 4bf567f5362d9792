/** Self-tests of the native merge, against the document's own. */
import { cellName } from '../../api/grid.ts';
import { Author } from '../authoring.ts';
import { createDocument } from '../creation.ts';
import { EMPTY, type Change, type Operation } from '../document/changes.ts';
import { Document } from '../document/document.ts';
import type { Stamp } from '../document/registers.ts';
import { Random } from '../numeric/random.ts';
import { encodeSince, readBatch } from '../storage/batch.ts';
import { Workbook } from '../workbook.ts';
import { Reference, checkRig, pour } from './floods.ts';
import { firstDifference } from './parity.ts';
import { withRig } from './rig.ts';
import type { SelfTest } from './self-test.ts';

const CELLS = 5000;

/** From every lane of a warp on one cell, to hardly any two. Later floods meet the stamps of earlier ones. */
export const deviceMergeCheck: SelfTest = (compute) =>
  withRig(compute, CELLS, (rig) => {
    let merged = 0;
    for (const aggregates of [true, false]) {
      rig.clear();
      const random = new Random(CELLS);
      const reference = new Reference();
      for (const [count, cells, busyCells, times] of [
        [1, 1, 1, 1],
        [33, 1, 1, 3],
        [1000, 4, 2, 5],
        [20_001, CELLS, 3, 8],
        [30_000, CELLS, 50, 99],
      ] as const) {
        rig.merge(pour({ count, cells, busyCells, times }, random, reference.take).records, aggregates);
        checkRig(rig, CELLS, reference.winnerAt);
        merged += count;
      }
    }
    return `${merged} updates, with and without aggregation`;
  });

const ROWS = 600;
/** B and C hold constants, and D formulas that edits may replace. */
const EDITED_COLUMNS = [1, 1, 1, 2, 2, 3];

/** Replicas that edit apart, each from where it left off, so that their times are alike. */
class Crowd {
  readonly #random: Random;
  readonly #sheet: number;
  readonly #origin: Stamp;
  readonly #latest: Stamp[] = [];

  constructor(random: Random, sheet: number, origin: Stamp) {
    this.#random = random;
    this.#sheet = sheet;
    this.#origin = origin;
  }

  /** In no order, and with repeats. A new replica takes part each time. */
  edits(count: number): Operation[] {
    const random = this.#random;
    this.#latest.push({ lamport: 0, replica: random.between(0, 2 ** 30).toString(16) });
    const operations = Array.from({ length: count }, (): Operation => {
      const author = random.between(0, this.#latest.length - 1);
      const { lamport, replica } = this.#latest[author]!;
      const parents = [lamport > 0 ? { lamport, replica } : this.#origin];
      const stamp = (this.#latest[author] = { lamport: parents[0]!.lamport + random.between(1, 2), replica });
      return { stamp, parents, changes: [this.#change()] };
    });
    const delivered = operations.concat(operations.filter(() => random.chance(0.2)));
    return delivered
      .map((operation) => ({ operation, key: random.next() }))
      .sort((a, b) => a.key - b.key)
      .map(({ operation }) => operation);
  }

  #change(): Change {
    const random = this.#random;
    const row = random.between(0, random.chance(0.5) ? 5 : ROWS + 300);
    const content = random.chance(0.1) ? EMPTY : ({ kind: 'scalar', value: random.between(-999, 999) / 8 } as const);
    const rows = random.chance(0.002) ? 40 : 1;
    return { kind: 'cells', sheet: this.#sheet, row, rows, column: random.pick(EDITED_COLUMNS), columns: 1, content };
  }
}

/** The formulas read every edited cell, and so show what the back end's own copy holds. */
export const floodCheck: SelfTest = (compute) => {
  const { document, operation } = createDocument('Sheet1', (transaction, sheet) => {
    const author = new Author(transaction, sheet);
    author.data(`B1:B${ROWS}`, (row) => row);
    author.type(`D1:D${ROWS}`, '=B1*2');
    author.type(`E1:E${ROWS + 400}`, '=B1+C1/3+D1/7');
    author.type('F1', '=SUM(B:D)');
  });
  const plain = new Document(document.id, document);
  plain.receive(operation);
  const sheet = document.findSheet('Sheet1')!;
  using workbook = new Workbook(document, compute);
  workbook.recalculate();

  const crowd = new Crowd(new Random(ROWS), sheet, operation.stamp);
  const sizes = [1, 1, 3, 20, 100, 400, 5000, 1, 7, 300, 20_000, 2, 30_000, 50, 1];
  for (const [round, size] of sizes.entries()) {
    const operations = crowd.edits(size);
    plain.receiveAll(operations);
    if (round % 3 === 0) workbook.take(readBatch(document, encodeSince(plain, document.version.clocks)));
    else workbook.receiveAll(operations);
    // Updates for the GPU pile up when no recalculation comes between.
    if (round % 4 === 2) continue;
    workbook.recalculate();
    using expected = new Workbook(plain, { backend: 'cpu', device: 0, fastPath: 'never' });
    expected.recalculate();
    const difference = firstDifference(expected, workbook) ?? firstStampDifference(plain, document, sheet);
    if (difference !== undefined) throw new Error(`After flood ${round}: ${difference}`);
  }
  return `${sizes.reduce((a, b) => a + b)} operations of ${sizes.length} replicas`;
};

function firstStampDifference(expected: Document, actual: Document, sheet: number): string | undefined {
  for (const column of new Set(EDITED_COLUMNS)) {
    for (let row = 0; row < ROWS + 400; row++) {
      const [want, got] = [expected, actual].map(
        (document) => document.sheet(sheet).cells.writtenAt(column, row)?.stamp,
      );
      if (want?.lamport !== got?.lamport || want?.replica !== got?.replica)
        return `${cellName(row, column)} has the wrong stamp`;
    }
  }
  return undefined;
}
