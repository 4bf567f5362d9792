import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WHOLE_SHEET, areaName } from '../../electron/api/grid.ts';
import { Author, areaNamed } from '../../electron/workbook/authoring.ts';
import { sortBenchmark } from '../../electron/workbook/benchmarks/sort.ts';
import { conflictAt, constantAt, countConflicts } from '../../electron/workbook/document/conflicts.ts';
import { styleAt } from '../../electron/workbook/document/formats.ts';
import { addMerge } from '../../electron/workbook/document/merges.ts';
import { NA, type Scalar } from '../../electron/workbook/values/scalar.ts';
import { inputs } from '../editing/support.ts';
import { newWarp, openBook, typing } from '../history/support.ts';
import { exchange, pair, Replica } from '../merging/support.ts';
import { CPU } from '../support/backends.ts';
import { sheet } from '../support/sheet.ts';
import { filterBy, firstSheet, listAt, only, rows, sortCommand } from './support.ts';

describe('sorting', () => {
  it("follows Excel's order of types, with blanks last either way", () => {
    using s = rows('TRUE', 'b', '', '#N/A', '10', "'5", 'FALSE', '-2.5', 'A', '=""');
    s.run(sortCommand('A1:A10', 'A'));
    expect(s.values('A1:A10')).toEqual([-2.5, 10, '', '5', 'A', 'b', false, true, '#N/A', null]);
    s.run(sortCommand('A1:A10', '-A'));
    expect(s.values('A1:A10')).toEqual(['#N/A', true, false, 'b', 'A', '5', '', 10, -2.5, null]);
  });

  it('agrees with a plain stable sort, by two keys', () => {
    const value = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
      fc.integer({ min: -2, max: 2 }),
      fc.constantFrom<Scalar>('a', 'A', 'é', 'f', 'Zoo', 'ab', true, false, null, NA),
    );
    const rank = (x: Scalar) => ['number', 'string', 'boolean', 'object'].indexOf(typeof x);
    const compare = (a: Scalar, b: Scalar, descending: boolean) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const texts = typeof a === 'string' && typeof b === 'string';
      const alike = texts ? a.localeCompare(b, 'en', { sensitivity: 'accent' }) : Math.sign(Number(a) - Number(b)) || 0;
      return (rank(a) - rank(b) || alike) * (descending ? -1 : 1);
    };
    const records = fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 60, size: 'max' });
    const property = fc.property(records, fc.boolean(), fc.boolean(), (data, first, second) => {
      using s = sheet();
      const n = data.length;
      s.workbook.transact((transaction) => {
        const author = new Author(transaction, firstSheet(s));
        author.data(`A1:A${n}`, (i) => data[i]![0]);
        author.data(`B1:B${n}`, (i) => data[i]![1]);
        author.data(`C1:C${n}`, (i) => i);
      });
      s.run(sortCommand(`A1:C${n}`, `${first ? '-' : ''}A ${second ? '-' : ''}B`));
      const byKeys = (i: number, j: number) =>
        compare(data[i]![0], data[j]![0], first) || compare(data[i]![1], data[j]![1], second);
      expect(s.values(`C1:C${n}`)).toEqual([...data.keys()].sort(byKeys));
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });

  it('moves formulas as copies, but keeps their cells on other sheets, and is one step of undo', () => {
    using s = rows('3|=A1*$E$1', '1|plain', '2|=A3+1');
    s.run({ type: 'addSheet', name: 'Other' });
    s.set('Other!A1:A3', '=ROW()*10');
    s.set('C1:C3', '=Other!A1');
    s.set('E1', '=A1');
    s.run(sortCommand('A1:C3', 'A'));
    expect(inputs(s, 'B1 B2 B3 C1 C2 C3 E1').join(' ')).toBe('plain =A2+1 =A3*$E$1 =Other!A2 =Other!A3 =Other!A1 =A1');
    s.run({ type: 'undo' });
    expect(inputs(s, 'A1 B1 B2 B3 C1').join(' ')).toBe('3 =A1*$E$1 plain =A3+1 =Other!A1');
  });

  it('keeps a filled formula as one group, and can sort by it', () => {
    using s = rows('n|half', '3', '1', '2');
    s.set('B2:B4', '=A2/2');
    s.run({ ...sortCommand('A1:B4', '-B', true), area: WHOLE_SHEET });
    expect(s.values('B1:B4')).toEqual(['half', 1.5, 1, 0.5]);
    expect(s.workbook.model.graph.groupsIn(firstSheet(s), WHOLE_SHEET)).toHaveLength(1);
  });

  it('moves formats with their rows, but not borders', () => {
    using s = rows('2', '1');
    s.workbook.transact((transaction) => {
      transaction.setFormat(firstSheet(s), areaNamed('A1'), 'fill', '#ff0000');
      transaction.setFormat(firstSheet(s), areaNamed('A1'), 'borderTop', 'thin');
      transaction.setFormat(firstSheet(s), areaNamed('A1:A2'), 'bold', '1');
    });
    s.run(sortCommand('A1:A2', 'A'));
    expect([0, 1].map((row) => styleAt(s.workbook.document, { sheet: firstSheet(s), row, column: 0 }))).toEqual([
      { bold: '1', borderTop: 'thin' },
      { bold: '1', fill: '#ff0000' },
    ]);
  });

  it('leaves hidden rows where they are', () => {
    using s = rows('n|keep', '3|y', '0|n', '2|y', '1|y');
    s.run({ type: 'addFilter', area: areaNamed('A1:B5') });
    filterBy(s, 'B', only('y'));
    s.run(sortCommand('A1:B5', 'A', true));
    expect(s.values('A2:A5')).toEqual([1, 0, 2, 3]);
  });

  it("refuses merged cells, arrays, a table's header and a key outside the range", () => {
    using s = rows('2|=SEQUENCE(2)||x', '1|||y');
    expect(() => s.run(sortCommand('A1:B2', 'A'))).toThrow('B1:B2 is the result of the array formula in B1');
    expect(() => s.run(sortCommand('A1:A2', 'B'))).toThrow('Column B is not part of A1:A2.');
    s.run({ type: 'createTable', area: areaNamed('D1:D2'), hasHeader: true });
    expect(() => s.run(sortCommand('D1:D2', 'D'))).toThrow('header or totals of the table Table1');
    s.workbook.transact((transaction) => addMerge(transaction, firstSheet(s), areaNamed('A2:A3')));
    expect(() => s.run(sortCommand('A1:A2', 'A'))).toThrow('Unmerge A2:A3 first.');
  });

  it('sorts the inputs of a data table, but neither sorts its results nor makes a table of them', () => {
    using s = rows('2', '||=A1*10', '|3', '|1');
    s.set('C3:C4', '{=TABLE(,A1)}');
    expect(() => s.run(sortCommand('B2:C4', 'C'))).toThrow('C3:C4 is a data table');
    expect(() => s.run({ type: 'createTable', area: areaNamed('B2:C4'), hasHeader: true })).toThrow('data table C3:C4');
    s.run(sortCommand('B3:B4', 'B'));
    expect(s.values('C3:C4')).toEqual([10, 30]);
  });

  it.each(['Sorting', 'Recalculating'])('changes nothing if it is cancelled while %s', async (label) => {
    let cancels = false;
    const book = await openBook(newWarp(), (progress) => {
      if (cancels && progress.label === label) void book.service.request('workbook.cancel', {});
    });
    await book.runAll(typing('A1:A200000', '=MOD(ROW()*7919,1000)'), typing('B1', 'first'), typing('D1', '=B1'));
    // Every step then ends its slice.
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
    onTestFinished(() => clock.mockRestore());
    cancels = true;
    await expect(book.run(sortCommand('A1:B200000', 'A'))).rejects.toThrow('cancelled');
    cancels = false;
    clock.mockRestore();
    const { cells } = await book.service.request('sheet.view', { sheet: book.sheet, area: areaNamed('A1:D1') });
    expect(cells.map(({ text }) => text)).toEqual(['919', 'first', 'first']);
    await book.run({ type: 'undo' });
    expect(await book.service.request('sheet.cell', { sheet: book.sheet, row: 0, column: 3 })).toMatchObject({
      input: '',
    });
  });

  it('passes the check of its benchmark, over several blocks of rows', async () => {
    expect(await sortBenchmark(70_000)(CPU)).toMatchObject({ backend: 'cpu' });
  });
});

describe('the list around a selection', () => {
  it.each([
    ['B3', ['Name|Age', 'Bo|3', 'Al|', '||x', '', 'far'], 'A1:C4 with a header'],
    ['A2', ['3|x', '1|y'], 'A1:B2'],
    ['A1', ['pear', 'apple'], 'A1:A2'],
    ['B1:B16777216', ['Name|Age', 'Bo|3'], 'A1:B2 with a header'],
    ['C1:C16777216', ['Title', '', '|Name|Age', '|Bo|3'], 'B3:C4 with a header'],
    ['A1', ['', '|Name|Age', '|Bo|3'], 'B2:C3 with a header'],
    ['A2:A3', ['4', '3', '2', '1'], 'A2:A3'],
    ['A2:B9', ['1|2|3', '4|5|6', '7|8|9'], 'A2:B3'],
    ['A2', ['Cost', '2', '1', '=SUM(A2:A3)'], 'A1:A3 with a header'],
  ])('%s in %j is %s', (selected, lines, expected) => {
    using s = rows(...lines);
    const { area, hasHeader } = listAt(s, selected);
    expect(areaName(area) + (hasHeader ? ' with a header' : '')).toBe(expected);
  });

  it('takes a first row that is formatted apart for a header, and refuses where there is no data', () => {
    using s = rows('Fruit', 'pear', 'apple');
    s.workbook.transact((transaction) => transaction.setFormat(firstSheet(s), areaNamed('A1'), 'bold', '1'));
    expect(listAt(s, 'A3')).toMatchObject({ hasHeader: true, titles: ['Fruit'] });
    expect(() => listAt(s, 'F9')).toThrow('Select a cell in a list of data first.');
  });
});

describe('sorting among replicas', () => {
  const people = () =>
    pair((transaction, sheet) => {
      const author = new Author(transaction, sheet);
      author.data('A1:A3', (i) => ['Cy', 'Al', 'Bo'][i]!);
      author.data('B1:B3', (i) => [20, null, 10][i]!);
      author.type('C1', '=B1*2');
    });
  const records = (replica: Replica) => replica.inputs().join(', ');

  it('leaves whole records after two sorts at once', () => {
    const [a, b] = people();
    a.run(sortCommand('A1:C3', 'A'));
    b.run(sortCommand('A1:C3', 'B'));
    exchange(a, b);
    expect(records(a)).toBe('A1 Bo, A2 Cy, A3 Al, B1 10, B2 20, C2 =B2*2');
  });

  it.each([0, 1])('marks an edit made meanwhile, and undoing the sort puts it in its record (%i)', (place) => {
    const both = people();
    const [sorter, typist] = [both[place]!, both[1 - place]!];
    sorter.run(sortCommand('A1:C3', 'A'));
    typist.set('B1', '21');
    exchange(...both);
    const writes = conflictAt(sorter.document, { sheet: sorter.sheet, row: 0, column: 1 }) ?? [];
    expect(new Set(writes.map(({ content }) => content.kind !== 'formula' && constantAt(content, 0)))).toEqual(
      new Set([21, null]),
    );
    expect(countConflicts(sorter.document)).toBe(1);
    sorter.run({ type: 'undo' });
    exchange(...both);
    expect(records(typist)).toBe('A1 Cy, A2 Al, A3 Bo, B1 21, B3 10, C1 =B1*2');
  });

  const deleteRow = (index: number) => ({ type: 'deleteLines', axis: 'rows', index, count: 1 });

  it.each([0, 1])('voids a deletion of the rows that were being sorted, and only of those (%i)', (place) => {
    const both = people();
    const [sorter, deleter] = [both[place]!, both[1 - place]!];
    sorter.set('A5', 'note');
    exchange(...both);
    sorter.run(sortCommand('A1:C3', 'A'));
    deleter.run(deleteRow(4));
    deleter.run(deleteRow(0));
    exchange(...both);
    for (const replica of [...both, new Replica(sorter.document)])
      expect(records(replica)).toBe('A1 Al, A2 Bo, A3 Cy, B2 10, B3 20, C3 =B3*2');
    deleter.run(deleteRow(2));
    exchange(...both);
    expect(records(sorter)).toBe('A1 Al, A2 Bo, B2 10');
  });

  it('voids a deletion that was made while a sort was being undone', () => {
    const [a, b] = people();
    a.run(sortCommand('A1:C3', 'A'));
    exchange(a, b);
    b.run(deleteRow(2));
    a.run({ type: 'undo' });
    exchange(a, b);
    expect(records(b)).toBe('A1 Cy, A2 Al, A3 Bo, B1 20, B3 10, C1 =B1*2');
  });

  it('keeps every value of two sorts that only overlap, in a cell or in its conflict', () => {
    const [a, b] = pair((edit, sheet) => new Author(edit, sheet).data('A1:A5', (i) => [5, 4, 3, 2, 1][i]!));
    a.run(sortCommand('A1:A3', 'A'));
    b.run(sortCommand('A3:A5', 'A'));
    exchange(a, b);
    expect([records(a), a.conflicts()]).toEqual(['A1 3, A2 4, A3 1, A4 2, A5 3', ['A3 1|5']]);
  });

  it.each([sortCommand('A1:C3', 'A'), { type: 'moveCells', row: 9, column: 0 }])(
    'refuses to drop the losing value of a conflict by $type',
    (command) => {
      const [a, b] = people();
      const from = { sheet: a.document.identities.sheets.nameOf(a.sheet), area: areaNamed('A1:C3') };
      a.set('B3', '11');
      b.set('B3', '12');
      exchange(a, b);
      expect(() => a.run({ ...command, from })).toThrow('B3 is in conflict');
      expect(a.conflicts()).toEqual(['B3 12|11']);
      a.run({ type: 'settleConflicts', area: areaNamed('B3') });
      a.run({ ...command, from });
      expect(records(a)).toMatch(/B(2|12) 12/);
    },
  );

  it.each([
    { type: 'enter', area: areaNamed('B1'), text: '5' },
    { type: 'deleteLines', axis: 'rows', index: 0, count: 1 },
  ])('does not undo a sort that another has built on by $type', (command) => {
    const [a, b] = people();
    a.run(sortCommand('A1:C3', 'A'));
    exchange(a, b);
    b.run(command);
    exchange(a, b);
    expect(() => a.run({ type: 'undo' })).toThrow('Someone else has edited the sorted rows');
    expect([records(a), a.editor.canUndo]).toEqual([records(b), false]);
  });
});
