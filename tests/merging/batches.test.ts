import { describe, expect, it } from 'vitest';
import { Author, areaNamed } from '../../electron/workbook/authoring.ts';
import { EMPTY, type Change, type Operation } from '../../electron/workbook/document/changes.ts';
import { Document } from '../../electron/workbook/document/document.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { cutIntoParts, joinParts } from '../../electron/workbook/storage/batch-parts.ts';
import {
  BatchFault,
  MAX_PART_BYTES,
  encodeSince,
  isLastPart,
  readBatch,
} from '../../electron/workbook/storage/batch.ts';
import { Replica, encodeOperations, exchange, pair, type Message } from './support.ts';

const FUZZ_RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const CELL = { sheet: 1, row: 0, rows: 1, column: 0, columns: 1 };
const constant = (value: number | string, place = {}): Change => ({
  kind: 'cells',
  ...CELL,
  ...place,
  content: { kind: 'scalar', value },
});

const stateOf = (replica: Replica) => [
  Buffer.concat(replica.snapshot()),
  replica.document.identities.sheets.size,
  replica.document.identities.runCount,
];

function expectRefused(replica: Replica, message: Message, clause: string): void {
  const before = stateOf(replica);
  expect(() => readBatch(replica.document, message)).toThrow(expect.objectContaining({ message: clause }));
  expect(stateOf(replica)).toEqual(before);
}

describe('a series of numbers', () => {
  it.each([
    ['1', '2', 1_000_000],
    ['10.1', '10.2', 100_010],
    ['2024-01-01', '2024-01-08', 45_292 + 7 * 999_999],
  ])('from %s and %s over a million rows travels as under 1 kB', (first, second, last) => {
    const [ann, bob] = pair();
    ann.set('A1', first);
    ann.set('A2', second);
    bob.catchUpWith(ann);
    ann.run({ type: 'extend', area: areaNamed('A1:A1000000'), mode: 'auto' });
    const parts = encodeSince(ann.document, bob.document.version.clocks);
    expect(Buffer.concat(parts).length).toBeLessThan(1000);
    bob.receive(parts);
    const bytesOf = ({ workbook, sheet }: Replica) =>
      Buffer.from(workbook.values.read(sheet, areaNamed('A1:A1000000')).doubles.buffer);
    expect(bytesOf(bob).equals(bytesOf(ann))).toBe(true);
    expect(bob.workbook.values.get(bob.sheet, 999_999, 0)).toBe(last);
  });

  it('is sent in full where one term is out of step', () => {
    const [ann, bob] = pair();
    ann.workbook.transact((edit) => new Author(edit, ann.sheet).data('A1:A40', (row) => (row === 39 ? 39.5 : row)));
    exchange(ann, bob);
    expect(bob.inputs().at(-1)).toBe('A40 39.5');
  });

  it('cannot ask for more memory than a full column takes', () => {
    const [ann, bob] = pair();
    ann.workbook.transact((edit) => new Author(edit, ann.sheet).data('A1:A40', (row) => row));
    const [history, changes] = joinParts(ann.sent[0]!);
    const json = Buffer.from(Buffer.from(changes!.subarray(5)).toString().replace('"rows":40', '"rows":16777217'));
    const heading = Buffer.of(changes![0]!, 0, 0, 0, 0);
    heading.writeUInt32LE(json.length, 1);
    expectRefused(bob, cutIntoParts([history!, Buffer.concat([heading, json])]), 'its series are too long');
  });
});

describe('a batch', () => {
  it('comes in bounded parts, none of which may be missing or out of place', () => {
    const [ann, bob] = pair();
    ann.workbook.transact((edit) => new Author(edit, ann.sheet).data('A1:A300000', (row) => row / 7));
    const parts = ann.sent[0]!;
    expect(parts.map(isLastPart)).toEqual([false, false, true]);
    expect(Math.max(...parts.map(({ length }) => length))).toBe(MAX_PART_BYTES);
    expectRefused(bob, parts.slice(0, 2), 'it is cut short');
    expectRefused(bob, [parts[1]!, parts[0]!, parts[2]!], 'a checksum is wrong');
    bob.receive(parts);
    expect(bob.workbook.values.get(bob.sheet, 299_999, 0)).toBe(299_999 / 7);
  });

  it('carries every kind of constant, in rows that were inserted too, to a replica that is far behind', () => {
    const [ann, bob] = pair();
    const texts = ['1.5', '0', 'Tea', 'TEA', '\ud800 alone', 'TRUE', '#N/A', "'12"];
    ann.run({ type: 'insertLines', axis: 'rows', index: 1000, count: 2000 });
    for (let row = 1; row <= 5000; row++) ann.set(`B${row}`, texts[row % texts.length]!);
    ann.run({ type: 'clear', area: { top: 7, left: 1, bottom: 7, right: 1 } });
    expect(Buffer.concat(encodeSince(ann.document, bob.document.version.clocks)).length).toBeLessThan(14 * 5000);
    exchange(ann, bob);
    expect(bob.inputs().slice(0, 8)).toEqual([1, 2, 3, 4, 5, 6, 7, 9].map((row) => `B${row} ${texts[row % 8]}`));
  });

  it('has only what is missing, and nothing that was overwritten if it is a whole workbook', () => {
    const [ann, bob] = pair();
    for (const [cell, text] of [
      ['A1', 'secret'],
      ['A1', 'known'],
    ] as const)
      ann.set(cell, text);
    exchange(ann, bob);
    expect(encodeSince(ann.document, bob.document.version.clocks)).toEqual([]);
    ann.set('A2', 'news');
    const wordsIn = (parts: Message) =>
      Buffer.concat(parts)
        .toString()
        .match(/secret|known|news/g);
    expect(wordsIn(encodeSince(ann.document, bob.document.version.clocks))).toEqual(['news']);
    expect(wordsIn(ann.snapshot())).toEqual(['known', 'news']);
  });

  it('is early until what it follows has come, and harmless when it comes again', () => {
    const [ann, bob] = pair();
    for (const text of ['1', '2']) ann.set('A1', text);
    expect([1, 0, 1, 0].map((place) => bob.receive(ann.sent[place]!))).toEqual([false, true, true, true]);
    expect([bob.inputs(), readBatch(bob.document, ann.sent[0]!).isEmpty]).toEqual([['A1 2'], true]);
  });
});

describe('a faulty batch changes nothing', () => {
  type Forge = (forger: Document) => Partial<Operation> | Change;
  const run = (document: Document, name: string) => document.identities.keyOf([name, 0]);
  const rows = { kind: 'insertLines', sheet: 1, axis: 'rows', after: null, count: 1 } as const;
  const deep = Array.from({ length: 99 }).reduce<unknown>((inner) => [inner], 0);

  it.each<[string, Forge]>([
    [
      'it names a sheet that does not exist',
      (forger) => constant(1, { sheet: forger.identities.sheets.numberOf('9.x.0') }),
    ],
    ['it names a line that does not exist', (forger) => constant(1, { row: run(forger, '9.x.0') })],
    [
      'it names a line that does not exist',
      () => ({ kind: 'cells', ...CELL, row: 2 ** 32 - 1, rows: 2, content: EMPTY }),
    ],
    ['an edit fills too many cells', () => constant(1, { rows: 2 ** 24, columns: 2 ** 14 })],
    ['an insert is named after another edit', (forger) => ({ ...rows, first: run(forger, '1.x.0') })],
    ['it inserts more lines than a sheet has', (forger) => ({ ...rows, first: run(forger, '3.x.0'), count: 2 ** 30 })],
    [
      'it inserts the same lines twice',
      (forger) => ({ changes: Array(2).fill({ ...rows, first: run(forger, '3.x.0') }) }),
    ],
    [
      'an item nests too deeply',
      () => ({ kind: 'setItem', sheet: 1, type: 't', key: '', item: { data: deep, regions: [] } }),
    ],
    ['its clock runs too far ahead', () => ({ stamp: { lamport: 2 ** 52, replica: 'x' } })],
    [
      'it has edits in the name of this replica that were not made here',
      () => ({ stamp: { lamport: 3, replica: 'r1' } }),
    ],
    ['a record is malformed', () => ({ stamp: { lamport: 3, replica: '__proto__' } })],
  ])('when %s', (clause, forge) => {
    const [{ document }, bob] = pair();
    const sound = { stamp: { lamport: 2, replica: 'x' }, parents: document.heads, changes: [constant('sound')] };
    const fault = forge(document);
    const usual = { stamp: { lamport: 3, replica: 'x' }, parents: [sound.stamp], changes: [constant(1)] };
    const faulty = { ...usual, ...('kind' in fault ? { changes: [fault] } : fault) };
    expectRefused(bob, encodeOperations(document, [sound, faulty]), clause);
  });

  it('when it is of another workbook', () => {
    expectRefused(pair()[0], pair()[0].snapshot(), 'it belongs to another workbook');
  });

  it('or else leaves a workbook that can be recalculated, edited and sent on', () => {
    const [ann, bob] = pair();
    ann.run({ type: 'insertLines', axis: 'rows', index: 1, count: 2 });
    ann.run({ type: 'pasteText', row: 0, column: 0, text: 'a\tb\n1\t2\n3\t4' });
    ann.run({ type: 'createTable', area: { top: 0, left: 0, bottom: 2, right: 1 }, hasHeader: true });
    ann.run({ type: 'defineName', name: 'Rate', scope: null, formula: '=$A$2+B2' });
    ann.set('D1:D4', '=SUM(A$1:B2)*Rate+Other!A1');
    for (const cell of ['F1', 'F2', 'G9']) ann.set(cell, cell);
    bob.set('F1', '5');
    ann.catchUpWith(bob);
    const sections = joinParts(ann.snapshot());
    const random = new Random(1);
    let taken = 0;
    for (let trial = 0; trial < FUZZ_RUNS; trial++) {
      const damaged = sections.map((section) => Uint8Array.from(section));
      const section = random.pick(damaged);
      const digits = [...section.keys()].filter((at) => section[at]! >= 48 && section[at]! <= 57);
      if (digits.length > 0 && random.chance(0.6)) section[random.pick(digits)] = random.between(48, 57);
      else section[random.between(0, section.length - 1)] = random.between(0, 255);

      const document = new Document(ann.document.id);
      try {
        document.take(readBatch(document, cutIntoParts(damaged)));
      } catch (error) {
        expect([error instanceof BatchFault, document.version.heads, document.allSheets.size]).toEqual([true, [], 0]);
        continue;
      }
      const replica = new Replica(document);
      using _ = replica.workbook;
      replica.set('A2', '7');
      replica.contents();
      taken++;
    }
    expect(taken).toBeGreaterThan(FUZZ_RUNS / 20);
  });
});
