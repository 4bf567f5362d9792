import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { WHOLE_SHEET } from '../../electron/api/grid.ts';
import { finish } from '../../electron/platform/work.ts';
import { Author, areaNamed } from '../../electron/workbook/authoring.ts';
import { contestsIn, countConflicts, nextConflict } from '../../electron/workbook/document/conflicts.ts';
import { viewLines } from '../../electron/workbook/formatting/screen.ts';
import { describeConflict } from '../../electron/workbook/merging/settling.ts';
import { encodeSince, readBatch } from '../../electron/workbook/storage/batch.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { Replica, exchange, pair, replicas } from './support.ts';

const sortBy = (area: string, descending: boolean) => ({
  type: 'sort',
  area: areaNamed(area),
  hasHeader: false,
  keys: [{ column: 0, descending }],
});

describe('a conflict', () => {
  it('is between edits that had not seen each other, however far apart their times', () => {
    const [ann, bob] = pair();
    bob.set('A1', 'bob');
    for (const text of ['1', '2', '3']) ann.set('B1', text);
    ann.set('A1', 'ann');
    exchange(ann, bob);
    expect(bob.conflicts()).toEqual(['A1 ann|bob']);
  });

  it('is not between edits of which one knew the other only through a third replica', () => {
    const [ann, bob, cat] = replicas(3) as [Replica, Replica, Replica];
    ann.set('A1', 'ann');
    bob.catchUpWith(ann);
    bob.set('B1', 'bob');
    cat.catchUpWith(bob);
    cat.set('A1', 'cat');
    ann.set('C1', 'meanwhile');
    exchange(ann, bob, cat);
    expect(ann.conflicts()).toEqual([]);
  });

  it('is not between equal values or formulas, until one side changes its mind', () => {
    const [ann, bob] = pair();
    ann.set('A1:A2', '5');
    ann.set('B1:B9', '=A1*2');
    bob.run({ type: 'pasteText', row: 0, column: 0, text: '5\n5' });
    bob.set('B2', '=A2*2');
    ann.catchUpWith(bob);
    expect(ann.conflicts()).toEqual([]);
    bob.set('A2', '6');
    exchange(ann, bob);
    expect(ann.conflicts()).toEqual(['A2 6|5']);
  });

  it('is settled by an edit that has seen all sides, and not by one that has seen two of three', () => {
    const [ann, bob, cat] = replicas(3) as [Replica, Replica, Replica];
    [ann, bob, cat].forEach((replica, place) => replica.set('A1', String(place)));
    exchange(ann, bob);
    ann.set('A1', '7');
    exchange(ann, bob, cat);
    expect(cat.conflicts()).toEqual(['A1 7|2']);
    cat.set('A1', '8');
    exchange(ann, bob, cat);
    expect(ann.conflicts()).toEqual([]);
  });

  it('keeps a lost formula pointing at its cells, and brings it back when it is chosen', () => {
    const [ann, bob] = pair((edit, sheet) => new Author(edit, sheet).type('A1', '21'));
    ann.set('B1', '=A1*2');
    bob.set('B1', 'bob');
    bob.run({ type: 'insertLines', axis: 'rows', index: 0, count: 1 });
    exchange(ann, bob);
    const values = describeConflict(ann.document, { sheet: ann.sheet, row: 1, column: 1 }, ann.document.replica);
    expect(values).toMatchObject([
      { input: 'bob', isOwn: false, cells: 1 },
      { input: '=A2*2', isOwn: true, cells: 1 },
    ]);
    bob.run({ type: 'settleConflicts', area: areaNamed('B2'), edit: values[1]!.edit });
    exchange(ann, bob);
    expect([ann.conflicts(), ann.contents()[0]!.cells[1]!.text]).toEqual([[], '42']);
  });

  it('is marked on a cell that was cleared, and is not counted while its row is deleted', () => {
    const [ann, bob] = pair((edit, sheet) => new Author(edit, sheet).type('A1', 'old'));
    ann.set('A1', 'new');
    bob.run({ type: 'clear', area: areaNamed('A1') });
    exchange(ann, bob);
    const { cells } = viewLines(ann.workbook, ann.sheet, { rows: [0, 1], columns: [0] });
    expect(cells).toMatchObject([{ row: 0, column: 0, text: '', conflict: true }]);
    ann.run({ type: 'deleteLines', axis: 'rows', index: 0, count: 1 });
    expect(countConflicts(ann.document)).toBe(0);
    ann.run({ type: 'undo' });
    expect(ann.conflicts()).toEqual(['A1 |new']);
  });

  it('is visited down each column, through the sheets and round again', () => {
    const [ann, bob] = pair();
    const other = ann.document.identities.sheets.nameOf(ann.document.findSheet('Other')!);
    for (const replica of [ann, bob]) {
      for (const cells of ['B1', 'A2:A3']) replica.set(cells, replica.document.replica);
      replica.run({ type: 'enter', sheet: other, area: areaNamed('C3'), text: replica.document.replica });
    }
    exchange(ann, bob);
    let place = { sheet: ann.sheet, row: 1, column: 0 };
    const visits = Array.from({ length: 4 }, () => Object.values((place = nextConflict(ann.document, place)!)).join());
    expect(visits).toEqual(['1,2,0', '1,0,1', '2,2,2', '1,1,0']);
  });

  it('arises when an edit that was typed earlier is made late', () => {
    const [host] = pair();
    const parents = host.document.heads;
    host.set('A1', 'meanwhile');
    host.workbook.transact((edit) => edit.setScalar(host.sheet, areaNamed('A1'), 'late'), {
      replica: 'guest',
      parents,
    });
    expect(new Replica(host.document).conflicts()).toEqual(['A1 late|meanwhile']);
  });
});

describe('fills and sorts', () => {
  it('of a million rows conflict as one run, which travels and is settled as one', () => {
    const [ann, bob] = pair();
    ann.set('A1:A1000000', '1');
    bob.set('A500001:A1500000', '2');
    ann.catchUpWith(bob);
    const contests = [...contestsIn(ann.document, ann.sheet, WHOLE_SHEET)];
    expect(contests.map(({ conflicts }) => conflicts)).toEqual([500_000]);
    expect(Buffer.concat(encodeSince(ann.document)).length).toBeLessThan(2000);
    ann.run({ type: 'settleConflicts', area: WHOLE_SHEET });
    expect([countConflicts(ann.document), ann.operations.at(-1)!.changes.length]).toEqual([0, 1]);
  });

  const records = () =>
    pair((edit, sheet) => {
      new Author(edit, sheet).data('A1:A3', (row) => [2, 3, 1][row]!);
      new Author(edit, sheet).data('B1:B3', (row) => ['two', 'three', 'one'][row]!);
    });

  it('leave whole records when two replicas sort at once', () => {
    const [ann, bob] = records();
    ann.run(sortBy('A1:B3', true));
    bob.run(sortBy('A1:B3', false));
    exchange(ann, bob);
    expect(ann.inputs()).toEqual(['A1 1', 'A2 2', 'A3 3', 'B1 one', 'B2 two', 'B3 three']);
    expect(ann.conflicts()).toEqual(['A1 1|3', 'A3 3|1', 'B1 one|three', 'B3 three|one']);
  });

  it.each([
    [0, 'B1 TWO|one'],
    [1, 'B1 one|TWO'],
  ])('mark an edit that was made meanwhile in a sorted range, whichever is later', (sorter, conflict) => {
    const both = records();
    both[sorter]!.run(sortBy('A1:B3', false));
    both[1 - sorter]!.set('B1', 'TWO');
    exchange(...both);
    expect(both[0].conflicts()).toEqual([conflict]);
  });
});

describe('structure', () => {
  it('keeps renames of two columns of a table, and the formulas that name them', () => {
    const [ann, bob] = pair();
    ann.run({ type: 'pasteText', row: 0, column: 0, text: 'Price\tQty\n3\t4' });
    ann.run({ type: 'createTable', area: areaNamed('A1:B2'), hasHeader: true });
    ann.set('E5', '=SUM(Table1[Price])*SUM(Table1[Qty])');
    exchange(ann, bob);
    ann.set('A1', 'Cost');
    bob.set('B1', 'Units');
    exchange(ann, bob);
    for (const replica of [ann, bob, new Replica(ann.document)]) {
      expect(replica.document.tables.get('table1')!.columns).toEqual(['Cost', 'Units']);
      expect(replica.contents()[0]!.cells.at(-1)!.text).toBe('12');
    }
    ann.run({ type: 'undo' });
    exchange(ann, bob);
    expect(bob.document.tables.get('table1')!.columns).toEqual(['Price', 'Units']);
  });

  it('still has a sheet when each of two is deleted by another replica', () => {
    const [ann, bob] = pair((edit, sheet) => new Author(edit, sheet).type('A1', '=6*7'));
    ann.run({ type: 'deleteSheet' });
    bob.run({ type: 'deleteSheet', sheet: bob.document.identities.sheets.nameOf(bob.document.findSheet('Other')!) });
    exchange(ann, bob);
    expect(ann.contents()).toMatchObject([{ name: 'Sheet1', cells: [{ text: '42' }] }]);
    ann.run({ type: 'addSheet', name: 'New' });
    exchange(ann, bob);
    expect([...bob.document.sheetNames.values()]).toEqual(['Sheet1', 'New']);
  });
});

it('a compacted file keeps its conflicts, and finds new ones with a replica that was away', () => {
  const [ann, bob, away] = replicas(3) as [Replica, Replica, Replica];
  for (const text of ['1', '2', '3']) ann.set('A1:A2', text);
  bob.set('A1', 'bob');
  away.set('A2', 'away');
  const path = join(temporaryFolder(), 'book.warp');
  WarpFile.write(path, ann.document);
  {
    using file = WarpFile.open(path);
    file.appendBatch(bob.sent[0]!);
    file.document.take(readBatch(file.document, bob.sent[0]!));
    finish(file.compact());
  }
  using reopened = WarpFile.open(path);
  away.receive(encodeSince(reopened.document, away.document.version.clocks));
  expect(away.conflicts()).toEqual(['A1 3|bob', 'A2 3|away']);
});
