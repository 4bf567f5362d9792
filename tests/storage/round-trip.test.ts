import * as fc from 'fast-check';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cellArea } from '../../electron/api/grid.ts';
import { RandomEdits } from '../../electron/workbook/checks/random-edits.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { Boxes } from '../../electron/workbook/values/boxes.ts';
import { CellError, type Scalar } from '../../electron/workbook/values/scalar.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { contentsAt, contentsOf, createWarp, editWarp, tamper } from './support.ts';

const newPath = () => join(temporaryFolder(), 'book.warp');

/** Stores the values both ways, as one block down column A and one by one down B, and reads both back. */
function roundTrip(path: string, values: readonly Scalar[], { singly = true } = {}) {
  const created = createDocument('Sheet1', (transaction, sheet) => {
    transaction.setValues(sheet, 0, 0, Boxes.of(transaction.document.texts, values));
    if (singly) values.forEach((value, row) => transaction.setScalar(sheet, cellArea(row, 1), value));
  });
  using file = WarpFile.open(createWarp(path, created));
  using workbook = new Workbook(file.document, { backend: 'cpu', device: 0 });
  const sheet = file.document.findSheet('Sheet1')!;
  return [0, 1].map((column) => values.map((_, row) => workbook.values.get(sheet, row, column)));
}

describe('values', () => {
  it('keeps odd text, extreme numbers and every error', () => {
    const texts = ['', ' ', 'a', 'A', '\0', 'a\0b', '\ud800', 'x\udfff', '😀', '\r\n', '\u2028', '"\\', '007', 'TRUE'];
    const numbers = [0, 0.1, -1e-308, Number.MIN_VALUE, Number.MAX_VALUE, 2 ** 53 + 2];
    const values = [...texts, '__proto__', 'é'.repeat(32_767), ...numbers, true, false, null, ...CellError.all];
    expect(roundTrip(newPath(), values)).toEqual([values, values]);
  });

  it('has one zero', () => {
    expect(roundTrip(newPath(), [-0])).toEqual([[0], [0]]);
  });

  it('keeps any mix of them', async () => {
    const path = newPath();
    const value = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
      fc.array(fc.nat(0xffff)).map((units) => String.fromCharCode(...units)),
      fc.constantFrom<Scalar>(true, false, null, ...CellError.all),
    );
    const property = fc.property(fc.array(value, { minLength: 1, maxLength: 50 }), (values) => {
      expect(roundTrip(path, values)).toEqual([values, values]);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('spreads a large operation over several rows of the log', () => {
    const path = newPath();
    const values = Array.from({ length: 300_000 }, (_, row) => (row % 1000 === 0 ? `text ${row}` : row / 8));
    const [read] = roundTrip(path, values, { singly: false });
    expect(read!.findIndex((value, row) => value !== values[row])).toBe(-1);
    expect(tamper(path, 'SELECT id FROM log').length).toBeGreaterThan(1);
  });
});

/** Makes random edits of every kind over several sittings, and returns what the last one saw. */
function editAtRandom(path: string, seed: number, sittings: number, edits: number) {
  const random = new Random(seed);
  for (let sitting = 0; ; sitting++) {
    using book = editWarp(path);
    if (sitting === 0) book.run({ type: 'addSheet', name: 'Other' });
    const sheets = ['Sheet1', 'Other'].map((name, place) => ({ name, id: book.sheetId(place) }));
    const commands = new RandomEdits(random, { rows: 12, formulaColumns: 3, tangled: true }, sheets);
    if (sitting === 0) for (const command of commands.setUp()) book.run(command);
    for (let edit = 0; edit < edits; edit++) book.run(commands.next());
    if (sitting === sittings - 1) return contentsOf(book.file.document);
  }
}

describe('edits', () => {
  it.each([1, 2, 3, 4, 5])('are all there after reopening (seed %i)', (seed) => {
    const path = createWarp(newPath());
    const expected = editAtRandom(path, seed, 3, 25);
    expect(contentsAt(path)).toEqual(expected);
  });

  it('give one document from the snapshot, from the log, and from the log behind a damaged snapshot', () => {
    const path = createWarp(newPath());
    const expected = editAtRandom(path, 6, 6, 280);
    const [note] = tamper(path, "SELECT value ->> 'records' AS records FROM meta WHERE key = 'snapshot'");
    const [log] = tamper(path, 'SELECT count(*) AS records FROM log');
    expect(note!.records).toBeLessThan(Number(log!.records));

    // With the log's first row unreadable, only the snapshot can have supplied the contents.
    tamper(path, 'UPDATE log SET checksum = checksum + 1 WHERE id = 1');
    expect(contentsAt(path)).toEqual(expected);
    tamper(path, 'UPDATE log SET checksum = checksum - 1 WHERE id = 1');

    const damage = [
      'UPDATE snapshot SET part = zeroblob(64)',
      'DELETE FROM snapshot',
      `UPDATE meta SET value = json_set(value, '$.records', 5) WHERE key = 'snapshot'`,
      "DELETE FROM meta WHERE key = 'snapshot'",
    ];
    // Each open writes a new snapshot for the next damage to spoil.
    for (const sql of damage) {
      tamper(path, sql);
      expect(contentsAt(path), sql).toEqual(expected);
    }
  });
});
