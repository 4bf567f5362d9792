import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { describeCell } from '../../electron/workbook/inspection.ts';
import { ReplicaRanks } from '../../electron/workbook/model/replica-ranks.ts';
import { TextList } from '../../electron/workbook/values/boxes.ts';
import { Updates } from '../../electron/workbook/values/updates.ts';
import { sheet } from '../support/sheet.ts';

/** Another replica's edit of one cell. No lines have been inserted, so keys are positions. */
function edit(replica, lamport, cell, value) {
  const { top, left } = areaNamed(cell);
  const content = { kind: 'scalar', value };
  const change = { kind: 'cells', sheet: 1, row: top, rows: 1, column: left, columns: 1, content };
  return { stamp: { lamport, replica }, parents: [], changes: [change] };
}

function receive(s, ...operations) {
  s.workbook.receiveAll(operations);
  s.workbook.recalculate();
}

function stateOf(s, cell) {
  const { top, left } = areaNamed(cell);
  return describeCell(s.workbook, { sheet: 1, row: top, column: left }).state;
}

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

describe('edits of one cell', () => {
  const edits = [edit('a', 90, 'A1', 'old'), edit('c', 99, 'A1', 3), edit('b', 99, 'A1', 2), edit('d', 98, 'A1', null)];

  it('end with the latest time, and then the highest replica, in any order and any batches', () => {
    for (const order of permutations(edits)) {
      for (const cut of [0, 1, 2, 3]) {
        using s = sheet({ B1: '=A1*10' });
        receive(s, ...order.slice(0, cut));
        receive(s, ...order.slice(cut), order[0]);
        expect([s.input('A1'), s.value('B1'), stateOf(s, 'A1')]).toEqual(['3', 30, 'conflict']);
      }
    }
  });

  it('are kept out by a later tombstone', () => {
    using s = sheet({ B1: '=COUNT(A1:A2)' });
    receive(s, edit('a', 50, 'A1', null));
    receive(s, edit('b', 40, 'A1', 7));
    expect([s.value('A1'), s.value('B1'), stateOf(s, 'A1')]).toEqual([null, 0, 'conflict']);
    s.run({ type: 'clear', area: areaNamed('A1') });
    expect(stateOf(s, 'A1')).toBe('deleted');
  });

  it('lose to a later fill, and replace an earlier one', () => {
    using s = sheet({ 'A1:A20': 5, 'B1:B20': '=A1*2' });
    receive(s, edit('a', 1, 'B3', -1), { ...edit('b', 50, 'B4', -1), parents: s.workbook.document.heads });
    s.set('A1:A20', 6);
    expect(s.values('B2:B5')).toEqual([12, 12, -1, 12]);
    expect(['B2', 'B3', 'B4'].map((cell) => stateOf(s, cell))).toEqual(['active', 'conflict', 'merged']);
  });

  it('block an array that has spilled over them', () => {
    using s = sheet({ A1: '=SEQUENCE(4)', B1: '=SUM(A2:A4)' });
    receive(s, edit('a', 50, 'A2', 20), edit('b', 50, 'A4', 40));
    expect([...s.values('A1:A4'), s.value('B1')]).toEqual(['#SPILL!', 20, null, 40, 60]);
  });

  it('follow their row, and wait in one that is deleted', () => {
    using s = sheet({ C9: '=SUM(A:A)' });
    receive(s, edit('a', 50, 'A3', 1));
    s.run({ type: 'deleteLines', axis: 'rows', index: 0, count: 1 });
    receive(s, edit('b', 20, 'A1', 100), edit('c', 20, 'A4', 10), edit('d', 20, 'A3', 1000));
    expect([...s.values('A1:A3'), s.value('C8')]).toEqual([null, 1, 10, 11]);
    s.run({ type: 'undo' });
    expect(s.value('C9')).toBe(111);
  });

  it('are not lost with a faulty operation that comes among them', () => {
    using s = sheet({ B1: '=A1+A2' });
    const faulty = edit('b', 60, 'A1', 0);
    faulty.changes[0].sheet = 9;
    const sound = [edit('a', 50, 'A1', 1), edit('c', 70, 'A2', 2)];
    expect(() => receive(s, faulty, ...sound)).toThrow('a sheet that does not exist');
    receive(s, ...sound);
    expect(s.value('B1')).toBe(3);
  });

  it('still merge when their time is too late for a native stamp', () => {
    using s = sheet();
    receive(s, edit('a', 2 ** 31, 'A1', 1));
    receive(s, edit('b', 2 ** 31 - 1, 'A1', 2));
    expect(s.value('A1')).toBe(1);
    s.set('A1', 3);
    expect(s.value('A1')).toBe(3);
  });

  it('keep their order when so many replicas come that the ranks are dealt again', () => {
    using s = sheet();
    receive(s, edit('z', 50, 'A1', -1));
    for (let n = 100; n < 160; n++) {
      receive(s, edit(`m${n}`, 50, 'A2', n));
      expect(s.value('A2')).toBe(n);
    }
    receive(s, edit('n', 50, 'A1', 0));
    expect(s.value('A1')).toBe(-1);
  });
});

it('a cell is pending until it is recalculated, and typing settles a conflict', () => {
  using s = sheet();
  expect(stateOf(s, 'A1')).toBeNull();
  s.workbook.receiveAll([edit('a', 9, 'A1', 1), edit('b', 9, 'A1', 2)]);
  expect(stateOf(s, 'A1')).toBe('pending');
  s.workbook.recalculate();
  expect(stateOf(s, 'A1')).toBe('conflict');
  s.set('A1', 5);
  expect(stateOf(s, 'A1')).toBe('active');
});

it('ranks rise with replica ids, however those arrive', () => {
  const ranks = new ReplicaRanks();
  const ids = Array.from({ length: 200 }, (_, n) => String(1000 + n));
  const dealtAgain = [...ids.slice(100), ...ids.slice(0, 100).reverse()].filter((id) => ranks.add(id));
  expect(dealtAgain.length).toBeGreaterThan(0);
  expect(ids.slice(1).every((id, n) => ranks.get(id) > ranks.get(ids[n]))).toBe(true);
});

it.each([
  ['a row off the grid', 2 ** 24, 0, 'An update is off the grid.'],
  ['a stamp that comes locked', 0, 0x80, "An update's stamp is not valid."],
])('the addon refuses a batch with %s, and merges none of it', (_, row, marks, message) => {
  const engine = new (addon().SheetEngine)('cpu', 0, 1);
  const updates = new Updates(new TextList(), 2);
  updates.add(1, 5, 0, { lamport: 1, rank: 1, marks: 0 }, 1);
  updates.add(1, row, 0, { lamport: 1, rank: 1, marks }, 1);
  expect(() => engine.merge(updates.columns, updates.records, updates.places)).toThrow(message);
  expect(engine.number(1, 0, 5)).toBeNull();
});
