import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Postponed } from '../../electron/api/refusal.ts';
import type { Ticket } from '../../electron/api/tickets.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { sortCommand } from '../data/support.ts';
import { tamper } from '../storage/support.ts';
import { openBook, rows, typing, type Book, type Loose } from './support.ts';

/** A guest's page, which goes on showing the workbook as it is now. */
async function pageOn(book: Book) {
  const { file, basis } = await book.state();
  let made = 0;
  const ticket = (more?: Partial<Ticket>): Ticket => ({
    file,
    basis,
    author: 'p',
    sequence: made++,
    settled: 0,
    ...more,
  });
  return { ticket, send: (command: Loose, more?: Partial<Ticket>) => book.run(command, ticket(more), 'guest') };
}

async function numbered() {
  const book = await openBook();
  await book.run({ type: 'pasteText', row: 0, column: 0, text: '1\n2\n3\n4' });
  return { book, ...(await pageOn(book)) };
}

describe('an edit that comes after a sort of its rows', () => {
  it.each([rows('deleteLines', 1), { type: 'fill', area: areaNamed('A1:A2'), direction: 'down' } as const])(
    'is refused if it would destroy other records: $type',
    async (command) => {
      const { book, send } = await numbered();
      await book.run(sortCommand('A1:A4', '-A'));
      await expect(send(command)).rejects.toThrow('Those rows have been sorted since');
      await send(rows('deleteLines', 5));
      expect(book.cells()).toEqual({ A1: '4', A2: '3', A3: '2', A4: '1' });
    },
  );

  const writes = [
    typing('A1', 'x'),
    { type: 'clear', area: areaNamed('A1:B2') },
    { type: 'pasteText', row: 3, column: 0, text: 'x' },
  ] as const;
  it.each(writes)('is refused if the sort is its own, which would leave no conflict: $type', async (command) => {
    for (const unshown of [0, undefined]) {
      const { book, send } = await numbered();
      await send(sortCommand('A1:A4', '-A'));
      await expect(send(command, { unshown })).rejects.toThrow('Those rows have been sorted since');
      for (const cell of ['C1', 'C2', 'A5']) await send(typing(cell, 'y'), { unshown });
      expect(book.cells()).toEqual({ A1: '4', A2: '3', A3: '2', A4: '1', A5: 'y', C1: 'y', C2: 'y' });
    }
  });

  it('is refused if the sort was made in another tab', async () => {
    const { book, ticket } = await numbered();
    await book.run(sortCommand('A1:A4', '-A'));
    await expect(book.run(typing('A1', 'x'), ticket())).rejects.toThrow('Those rows have been sorted since');
  });

  it("is a conflict with another's sort, unless it follows an edit that was made after that", async () => {
    const { book, send } = await numbered();
    await book.run(sortCommand('A1:A4', '-A'));
    for (const cell of ['A1', 'A2']) await send(typing(cell, 'x'));
    expect((await book.state()).conflicts).toBe(2);
    await send({ type: 'setNumberFormat', area: areaNamed('A3'), format: '0.0' });
    await expect(send(typing('A3', 'x'))).rejects.toThrow('Those rows have been sorted since');
  });
});

it('has a formula that was typed before a table was renamed follow the table', async () => {
  const { book } = await numbered();
  await book.run({ type: 'createTable', area: areaNamed('A1:A4'), hasHeader: true });
  const { send } = await pageOn(book);
  await book.run({ type: 'renameTable', table: 'Table1', name: 'Sales' });
  await book.run({ type: 'createTable', area: areaNamed('C1:C2'), hasHeader: true });
  await send(typing('F1', '=SUM(Table1)'));
  expect(book.cells().F1).toBe('=SUM(Sales)');
});

it("takes a file to format 3 with a guest's edit, whose history an older release's snapshot would misstate", async () => {
  const { book, send } = await numbered();
  await send(typing('B1', 'x'));
  await book.service.close();
  expect(tamper(book.path, 'PRAGMA user_version')).toEqual([{ user_version: 3 }]);
});

describe('an edit that is sent twice', () => {
  it('is made once, also after reopening, compacting and Save As', async () => {
    const { book, ticket } = await numbered();
    const [insert, once] = [rows('insertLines', 1), ticket()];
    const outcomes = await Promise.all([book.run(insert, once), book.run(insert, once)]);
    expect(outcomes.map(({ repeated }) => repeated)).toEqual([undefined, true]);
    await book.service.request('checkpoints.compact', {});
    const { path } = await book.service.saveAs(join(temporaryFolder(), 'moved.warp'));
    await book.service.close();
    const reopened = await openBook(path);
    await reopened.run(insert, once);
    await reopened.run(typing('B1', 'later'), ticket({ settled: 1, basis: (await reopened.state()).basis }));
    await reopened.run(insert, once);
    expect(reopened.cells()).toEqual({ A2: '1', A3: '2', A4: '3', A5: '4', B1: 'later' });
  });

  it('is refused each time, though a later one has been made', async () => {
    const { book, ticket, send } = await numbered();
    const [faulty, first] = [typing('B1', '=SUM(1'), ticket()];
    await expect(book.run(faulty, first)).rejects.toThrow('cannot be read');
    await send(typing('B2', 'fine'));
    await expect(book.run(faulty, first)).rejects.toThrow('cannot be read');
  });

  it('waits for its own copy of the workbook', async () => {
    const { book, ticket } = await numbered();
    const path = join(temporaryFolder(), 'copy.warp');
    await book.service.saveCopy(path);
    await expect((await openBook(path)).run(typing('B1', '1'), ticket())).rejects.toThrow(Postponed);
  });
});

describe('an edit that comes after others have moved its cells', () => {
  it('lands where its author saw, and its formula refers to what they saw', async () => {
    const { book, send } = await numbered();
    await book.runAll(rows('insertLines', 3, 2), { type: 'insertLines', axis: 'columns', index: 0, count: 1 });
    await book.run({ type: 'renameSheet', name: 'Data' });
    await send(typing('B4', '=SUM(A1:A3)+Sheet1!$A$4'));
    await send(typing('C2:C3', '=A2+A3'));
    await send({ type: 'setNumberFormat', area: areaNamed('A4'), format: '0.0' });
    expect(book.contents().sheets[0]).toMatchObject({
      cells: { C6: '=SUM(B1:B5)+Data!$B$6', D2: '=B2+B5', D5: '=B5+B6' },
      formats: { B6: '0.0' },
    });
  });

  it.each<[Loose, Record<string, string>]>([
    [
      { type: 'clear', area: areaNamed('A2:A3') },
      { A1: '1', A3: 'new', A5: '4' },
    ],
    [rows('deleteLines', 2, 2), { A1: '1', A2: 'new', A3: '4' }],
    [rows('insertLines', 4), { A1: '1', A2: '2', A3: 'new', A4: '3', A6: '4' }],
    [
      { type: 'pasteText', row: 1, column: 0, text: '"a\tb"\n\nc' },
      { A1: '1', A2: 'a\tb', A3: 'new', A5: 'c' },
    ],
  ])('spares a row that was inserted among them: %j', async (command, expected) => {
    const { book, send } = await numbered();
    await book.runAll(rows('insertLines', 3), typing('A3', 'new'));
    await send(command);
    expect(book.cells()).toEqual(expected);
  });

  it('is refused, with the reason, if they are gone or can no longer be copied one for one', async () => {
    const { book, send } = await numbered();
    await book.run(rows('deleteLines', 2));
    await expect(send(typing('B2', 'lost'))).rejects.toThrow('Someone else has deleted that row.');
    const from = { sheet: book.sheet, area: areaNamed('A3:A4') };
    await expect(send({ type: 'pasteCells', area: areaNamed('C1'), from })).rejects.toThrow('among those cells');
    await send({ type: 'pasteCells', area: areaNamed('C3'), from });
    expect(book.cells()).toEqual({ A1: '1', A2: '3', A3: '4', C2: '3', C3: '4' });
  });

  it('is moved by an insert that was made long before, elsewhere, and has only now come', async () => {
    const { book } = await numbered();
    const path = join(temporaryFolder(), 'away.warp');
    await book.service.saveCopy(path);
    const away = await openBook(path);
    await away.run(rows('insertLines', 1));
    const early = await pageOn(book);
    await book.run(typing('D1', 'a'));
    await early.send(typing('D2', 'b'), { author: 'early' });
    await book.run(typing('D3', 'c'));
    const { send } = await pageOn(book);
    const { clocks } = await book.service.request('sync.hello', {});
    const { parts } = await away.service.request('sync.missing', { clocks });
    await book.service.request('sync.take', { parts, reserved: [] });
    await send(typing('B1', 'beside the 1'));
    expect(book.cells()).toMatchObject({ A2: '1', B2: 'beside the 1' });
  });

  it("counts its author's own insert as seen, unless the page could not show it", async () => {
    const { book, send } = await numbered();
    await book.run(rows('insertLines', 1));
    await send(rows('insertLines', 1));
    await send(typing('B1', 'in the new row'));
    await send(typing('C1', 'beside the 1'), { unshown: 0, settled: 2 });
    expect(book.cells()).toMatchObject({ B2: 'in the new row', A3: '1', C3: 'beside the 1' });
  });

  it("keeps what others typed in its cell as a conflict, but not its author's own", async () => {
    const { book, send } = await numbered();
    await book.run(typing('A1', 'host'));
    for (const text of ['first', 'second']) await send(typing('A2', text));
    expect((await book.state()).conflicts).toBe(0);
    await send(typing('A1', 'guest'));
    await book.service.close();
    const reopened = await openBook(book.path);
    expect([(await reopened.state()).conflicts, reopened.cells().A1]).toEqual([1, 'guest']);
  });
});
