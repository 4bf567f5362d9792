import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { NOW, labelOf } from '../../electron/api/checkpoints.ts';
import type { View } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { RandomEdits } from '../../electron/workbook/checks/random-edits.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { thinnedOut } from '../../electron/workbook/storage/thinning.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { tamper } from '../storage/support.ts';
import { openBook, rows, typing, type Loose } from './support.ts';

const MINUTE = 60_000;
const paste = (text: string): Loose => ({ type: 'pasteText', row: 0, column: 0, text });
afterEach(() => void vi.useRealTimers());

describe('checkpoints', () => {
  it('are taken before the first edit, and then every ten minutes of editing', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const book = await openBook();
    expect(await book.list()).toEqual([]);
    for (const minute of [0, 4, 8, 12, 16, 100]) {
      vi.setSystemTime(minute * MINUTE);
      await book.run(typing('A1', `${minute}`));
    }
    const taken = await book.list();
    expect(taken.map(({ time }) => time / MINUTE)).toEqual([100, 12, 0]);
    expect(await book.diff(taken[1]!.id, taken[0]!.id)).toEqual(['changed A1: 8 > 16']);
  });

  it('are thinned with age, but for the named', async () => {
    const year = Array.from({ length: 2 * 365 * 24 }, (_, hour) => ({ time: hour * 60 * MINUTE }));
    const dropped = new Set(thinnedOut(year, year.at(-1)!.time));
    // Two days of hours, 28 more days, and 48 more weeks, give or take the periods at the edges.
    expect(year.length - dropped.size).toBeGreaterThanOrEqual(48 + 28 + 48);
    expect(year.length - dropped.size).toBeLessThanOrEqual(48 + 28 + 48 + 3);

    vi.useFakeTimers({ toFake: ['Date'] });
    vi.setSystemTime(0);
    const book = await openBook();
    await book.name('Old');
    for (let years = 1; years <= 20; years++) {
      vi.setSystemTime(years * 366 * 24 * 60 * MINUTE);
      await book.runAll(typing('A1', `${years}`), typing('A2', `${years}`));
    }
    expect((await book.list()).map(labelOf)).toEqual([...Array<string>(11).fill('Automatic'), 'Old']);
  });

  it('have names of their own, which survive Save As and Save a Copy', async () => {
    const [book, folder] = [await openBook(), temporaryFolder()];
    await book.run(typing('A1', 'then'));
    const id = await book.name('Draft');
    await expect(book.name('DRAFT')).rejects.toThrow('There is already a checkpoint named "DRAFT".');
    await book.run(typing('A1', 'now'));
    await book.service.saveAs(join(folder, 'as.warp'));
    await book.service.saveCopy(join(folder, 'copy.warp'));
    for (const saved of [book, await openBook(join(folder, 'copy.warp'))])
      expect(await saved.diff(id)).toEqual(['changed A1: then > now']);
  });

  it('do not keep a file from opening when they are damaged', async () => {
    const book = await openBook();
    await book.run(typing('A1', '1'));
    await book.name('Spoilt');
    await book.service.close();
    tamper(book.path, "UPDATE checkpoint SET value = replace(value, 'Spoilt', 'Other')");
    expect((await (await openBook(book.path)).list()).map(labelOf)).toEqual(['Automatic']);
  });
});

describe('a preview', () => {
  it('has recalculated values, and takes no edits', async () => {
    const book = await openBook();
    await book.runAll(typing('A1', '2'), typing('B1', '=A1*21'));
    const id = await book.name('Then');
    await book.runAll(rows('insertLines', 1), typing('A2', '5'));
    const read = (method: string, params: unknown) => book.service.request('checkpoints.read', { id, method, params });
    const selected = { sheet: book.sheet, area: areaNamed('A1:B2') };
    expect(((await read('sheet.view', selected)) as View).cells.map(({ text }) => text)).toEqual(['2', '42']);
    expect(await read('sheet.summary', selected)).toMatchObject({ sum: '44' });
    await expect(read('workbook.edit', { command: { type: 'undo' } })).rejects.toThrow(
      'cannot be made of a checkpoint',
    );
    await expect(read('sheet.view', {})).rejects.toThrow('cannot be made of a checkpoint');
    expect(book.cells()).toEqual({ A2: '5', B2: '=A2*21' });
  });
});

describe('a comparison', () => {
  it('takes an inserted row for one change, and follows the cells that it moved', async () => {
    const book = await openBook();
    await book.runAll(paste('1\n2\n3'), typing('B1:B3', '=A1*2'), typing('C1', '=SUM(A1:A3)'));
    const id = await book.name('Then');
    await book.run(rows('insertLines', 2));
    expect(await book.diff(id)).toEqual(['added Row 2:  > ']);
    await book.runAll(typing('A4', '30'), typing('A2', 'new'), rows('deleteLines', 1));
    expect(await book.diff(id)).toEqual([
      ...['removed Row 1:  > ', 'added Row 1:  > ', 'removed A1: 1 > ', 'added A1:  > new', 'changed A3: 3 > 30'],
      ...['removed B1: =A1*2 > ', 'removed C1: =SUM(A1:A3) > '],
    ]);
    expect(await book.diff(NOW, id)).toContain('changed A3: 30 > 3');
  });

  it('passes over what was written again as it was, and words the rest', async () => {
    const book = await openBook();
    await book.run(paste('a\tb\n1\t2'));
    const id = await book.name('Then');
    await book.runAll(
      paste('a\tb\n1\t2'),
      { type: 'renameSheet', name: 'Data' },
      { type: 'addSheet', name: 'More' },
      { type: 'setNumberFormat', area: areaNamed('A2:B2'), format: '0.0' },
      { type: 'setColumnWidth', left: 1, right: 2, pixels: 50 },
      { type: 'defineName', name: 'rate', scope: null, formula: '=$A$2' },
    );
    expect(await book.diff(id)).toEqual([
      ...['changed Sheet: Sheet1 > Data', 'added Sheet:  > More', 'added A2:B2:  > Number: 0.0'],
      ...['added Columns B–C:  > 50 pixels', 'added Name rate:  > =Data!$A$2'],
    ]);
  });

  it('pages through millions', async () => {
    const book = await openBook();
    const column = (odd: number) => Array.from({ length: 1000 }, (_, row) => (row % 2 ? odd : 0)).join('\n');
    await book.run(paste(column(1)));
    const from = await book.name('Then');
    await book.runAll(paste(column(2)), typing('B1:C1000000', '7'), rows('insertLines', 1));
    const page = await book.service.request('checkpoints.diff', { from, to: NOW, offset: 0, limit: 0 });
    expect(page).toEqual({ total: 2_000_501, cells: 2_000_500, differences: [] });
    expect(await book.diff(from, NOW, 500, 2)).toEqual(['changed A1001: 1 > 2', 'added B2:  > 7']);
    expect(await book.diff(from, NOW, 2_000_500)).toEqual(['added C1000001:  > 7']);
  });
});

describe('a restore', () => {
  it.each([1, 2, 3, 4])('goes to any checkpoint, and is undone and redone (seed %i)', async (seed) => {
    const [book, random] = [await openBook(), new Random(seed)];
    const { state } = await book.run({ type: 'addSheet', name: 'Other' });
    const edits = new RandomEdits(random, { rows: 10, formulaColumns: 2, tangled: false }, state.sheets);
    await book.runAll(...edits.setUp());
    const states = new Map<string, unknown>();
    for (let round = 0; round < 4; round++) {
      for (let edit = 0; edit < 10; edit++) await book.run(edits.next());
      states.set(await book.name(`Round ${round}`), book.contents());
    }
    if (seed % 2) await book.service.request('checkpoints.compact', {});
    for (const checkpoint of [0, 2, 1, 3].map((round) => [...states.keys()][round]!)) {
      const before = book.contents();
      await book.run({ type: 'restore', checkpoint });
      expect(book.contents()).toEqual(states.get(checkpoint));
      expect(await book.diff(checkpoint)).toEqual([]);
      await book.run({ type: 'undo' });
      expect(book.contents()).toEqual(before);
      await book.run({ type: 'redo' });
    }
    const everything = { sheet: book.sheet, area: areaNamed('A1:T40') };
    const { cells } = await book.service.request('sheet.view', everything);
    await book.service.close();
    expect((await (await openBook(book.path)).service.request('sheet.view', everything)).cells).toEqual(cells);
  });

  it('covers sheets, names, tables, filters, merges and charts, both ways', async () => {
    const book = await openBook();
    await book.run(paste('Item\tPrice\nTea\t3\nRum\t9'));
    const look = { type: 'line', title: '', bins: null, frame: { x: 0, y: 0, width: 400, height: 300 } };
    const describeBook = async () => ({
      sheets: (await book.state()).sheets.map(({ id, name, columnWidths, charts, tables, filters }) => {
        return { id, name, columnWidths, charts, tables, filters };
      }),
      merges: (await book.service.request('sheet.layout', { sheet: book.sheet })).merges,
      contents: book.contents(),
    });
    const [plain, plainId] = [await describeBook(), await book.name('Plain')];
    const { state } = await book.run({ type: 'createTable', area: areaNamed('A1:B3'), hasHeader: true });
    const condition = { kind: 'values', texts: ['Tea'], except: false };
    await book.runAll(
      { type: 'filterColumn', filter: state.sheets[0]!.filters[0]!.key, column: 0, condition },
      { type: 'addChart', area: areaNamed('B1:B3'), anchor: { row: 0, column: 4 }, look },
      { type: 'format', area: areaNamed('A8:B9'), edit: { kind: 'merge' } },
      { type: 'defineName', name: 'rate', scope: null, formula: '=$B$2' },
      { type: 'setColumnWidth', left: 0, right: 0, pixels: 50 },
      { type: 'addSheet', name: 'More' },
      { type: 'renameSheet', name: 'Data' },
    );
    const [rich, richId] = [await describeBook(), await book.name('Rich')];
    expect(rich.sheets[0]).toMatchObject({ charts: [{}], tables: [{}], filters: [{ hiddenRows: 1 }] });
    await book.run({ type: 'restore', checkpoint: plainId });
    expect(await describeBook()).toEqual(plain);
    await book.runAll(
      { type: 'addSheet', name: 'Last' },
      { type: 'deleteSheet' },
      { type: 'restore', checkpoint: richId },
    );
    expect(await describeBook()).toEqual(rich);
    expect((await book.list()).map(labelOf).slice(0, 3)).toEqual(['Before a restore', 'Before a restore', 'Rich']);
  });
});
