import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import type { Command, WorkbookOrigin } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { WorkbookService } from '../../electron/workbook/service.ts';
import { Tables } from '../../electron/workbook/storage/tables.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { contentsAt, createWarp, editWarp, filesIn } from '../storage/support.ts';

let folder: string;
let drafts: string;

beforeEach(() => {
  [folder, drafts] = [temporaryFolder(), join(temporaryFolder(), 'drafts')];
  vi.stubEnv('WARPSHEET_HOME', join(drafts, '..'));
  return () => void vi.restoreAllMocks();
});

const file = (name: string) => ({ kind: 'file', path: join(folder, name) }) as const;
const cellsAt = (name: string) => contentsAt(join(folder, name)).sheets[0]!.cells;

async function open(origin: WorkbookOrigin = { kind: 'blank' }) {
  const service = await WorkbookService.open(origin, { backend: 'cpu', device: 0 });
  onTestFinished(() => service.close());
  const state = () => service.request('workbook.state', {});
  const sheet = (await state()).sheets[0]!.id;
  const enter = (area: string, text: string) =>
    service.request('workbook.edit', { command: { type: 'enter', sheet, area: areaNamed(area), text } });
  const shown = async (area: string) =>
    (await service.request('sheet.view', { sheet, area: areaNamed(area) })).cells.map(({ text }) => text);
  return { service, sheet, state, enter, shown };
}

/** Makes the next recalculation a long one, and has `interrupt` happen at its first pause. */
function duringNextRecalculation(interrupt: () => unknown) {
  const spy = vi.spyOn(Workbook.prototype, 'recalculateInSlices');
  spy.mockImplementationOnce(function (this: Workbook, pacing) {
    spy.mockRestore();
    let now = performance.now();
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
    setImmediate(interrupt);
    return this.recalculateInSlices(pacing);
  });
}

describe('an edit', () => {
  it('answers with the view as it then is', async () => {
    const { service, sheet, enter } = await open();
    await enter('B1', '=A1*2');
    const command = { type: 'enter', sheet, area: areaNamed('A1'), text: '21' } as const;
    const { state, view } = await service.request('workbook.edit', { command, view: { sheet, area: areaNamed('B1') } });
    expect(view).toMatchObject({ revision: 2, cells: [{ row: 0, column: 1, text: '42' }] });
    expect(state).toMatchObject({ canUndo: true, recalculation: { cells: 1 }, sheets: [{ rows: 1, columns: 2 }] });
  });

  it('is taken back, in the file and the history too, when its recalculation is cancelled', async () => {
    createWarp(file('a.warp').path);
    const { service, enter, shown } = await open(file('a.warp'));
    await enter('A1', '1');
    await enter('B1:B3', '=$A$1*2');
    await enter('C1', '=SUM(B:B)');
    duringNextRecalculation(() => service.request('workbook.cancel', {}));
    await expect(enter('A1', '5')).rejects.toThrow('The recalculation was cancelled, and the edit taken back.');
    expect(await shown('A1:C1')).toEqual(['1', '2', '6']);
    await service.request('workbook.edit', { command: { type: 'undo' } });
    await service.close();
    expect(cellsAt('a.warp')).toEqual({ A1: '1', B1: '=$A$1*2', B2: '=$A$1*2', B3: '=$A$1*2' });
  });

  it('is kept when the workbook is closed during its recalculation', async () => {
    createWarp(file('a.warp').path);
    const { service, enter, state } = await open(file('a.warp'));
    await enter('B1', '=A1*2');
    duringNextRecalculation(() => service.close());
    await expect(enter('A1', '5')).rejects.toThrow('The edit is saved');
    await service.close();
    expect(cellsAt('a.warp')).toEqual({ A1: '5', B1: '=A1*2' });
    await expect(state()).rejects.toThrow('The workbook has been closed.');
  });

  it('that finds the disk full leaves the last good state, from which work goes on', async () => {
    createWarp(file('a.warp').path);
    const { service, enter, shown } = await open(file('a.warp'));
    const writes = vi.spyOn(Tables.prototype, 'atomically');
    await enter('B1', '=A1&"!"');
    const { database } = writes.mock.contexts[0] as Tables;
    database.exec('PRAGMA max_page_count = 1');
    await expect(enter('A1', 'x'.repeat(30_000))).rejects.toThrow('Cannot save a.warp: the disk is full.');
    expect(await shown('A1:B1')).toEqual(['!']);
    database.exec('PRAGMA max_page_count = 1000');
    await enter('A1', 'y');
    expect(await shown('B1')).toEqual(['y!']);
    await service.close();
    expect(cellsAt('a.warp')).toEqual({ A1: 'y', B1: '=A1&"!"' });
  });
});

describe('opening', () => {
  it('makes a draft of a read-only .warp, and says so', async () => {
    {
      using book = editWarp(createWarp(file('a.warp').path));
      book.enter('A1', '1');
    }
    fs.chmodSync(file('a.warp').path, 0o444);
    const before = filesIn(folder);
    const { service, enter } = await open(file('a.warp'));
    const { state } = await enter('B1', '=A1+1');
    expect(state).toMatchObject({ title: 'a', draft: true, notes: [expect.stringContaining('a.warp is read-only')] });
    await service.close();
    expect(contentsAt(state.path).sheets[0]!.cells).toEqual({ A1: '1', B1: '=A1+1' });
    expect(filesIn(folder)).toEqual(before);
  });

  it('leaves no draft and no lock if it fails', async () => {
    fs.writeFileSync(file('a.csv').path, '1');
    {
      using book = editWarp(createWarp(file('a.warp').path));
      book.enter('A1', '1');
    }
    vi.spyOn(Workbook.prototype, 'recalculateInSlices').mockRejectedValue(new Refusal('No memory.'));
    await expect(open(file('a.csv'))).rejects.toThrow('No memory.');
    await expect(open(file('a.warp'))).rejects.toThrow('No memory.');
    expect(fs.existsSync(drafts)).toBe(false);
    expect(cellsAt('a.warp')).toEqual({ A1: '1' });
  });

  it('clears away a draft that was half written long ago, but not one that is being written', async () => {
    fs.mkdirSync(drafts);
    const paths = ['.warpsheet-1.tmp', 'Old 12345678.warp', '.warpsheet-2.tmp'].map((name) => join(drafts, name));
    for (const path of paths) fs.writeFileSync(path, '');
    for (const path of paths.slice(0, 2)) fs.utimesSync(path, 0, 0);
    await open();
    expect(paths.map(fs.existsSync)).toEqual([false, true, true]);
  });
});

describe('long work', () => {
  it('shows progress, leaves no trace when cancelled, and lets edits pass a summary', async () => {
    const labels = new Set<string>();
    const service: WorkbookService = await WorkbookService.open(
      { kind: 'blank' },
      {
        backend: 'cpu',
        device: 0,
        onProgress: ({ label }) => {
          labels.add(label);
          if (label !== 'Recalculating') void service.request('workbook.cancel', {});
        },
      },
    );
    onTestFinished(() => service.close());
    const sheet = (await service.request('workbook.state', {})).sheets[0]!.id;
    const edit = (command: Command) => service.request('workbook.edit', { command });
    const area = areaNamed('A1:A16000000');
    await edit({ type: 'enter', sheet, area, text: 'Item 1' });

    const query = { text: '2', within: 'formulas', scope: 'sheet', matchCase: false, wholeCell: false } as const;
    const search = service.request('sheet.find', { sheet, row: 0, column: 0, query, backwards: false });
    await expect(search).rejects.toThrow('Searching was cancelled.');
    await expect(edit({ type: 'replace', sheet, query: { ...query, text: '1' }, replacement: '2' })).rejects.toThrow(
      'Replacing was cancelled.',
    );
    await expect(edit({ type: 'extend', sheet, area, from: areaNamed('A1'), mode: 'auto' })).rejects.toThrow(
      'Filling was cancelled.',
    );
    expect([...labels]).toEqual(expect.arrayContaining(['Searching', 'Replacing', 'Filling']));
    expect((await service.request('workbook.state', {})).revision).toBe(1);

    const summary = service.request('sheet.summary', { sheet, area });
    await edit({ type: 'clear', sheet, area: areaNamed('A1') });
    expect(await summary).toBeNull();
  });
});

describe('saving', () => {
  it('goes on in the new file after Save As, and in the old one after Save a Copy or a refusal', async () => {
    const { service, enter, state } = await open();
    const { id } = await state();
    await enter('A1', '1');
    expect(await service.saveAs(file('a.warp').path)).toMatchObject({ id, title: 'a', draft: false, canUndo: true });
    await service.saveCopy(file('copy.warp').path);
    await expect(service.saveAs(file('absent/b.warp').path)).rejects.toThrow('Cannot save b.warp');
    await expect(service.saveAs(file('b.xlsx').path)).rejects.toThrow('ends in .warp');
    await enter('A2', '2');
    await service.close();
    expect([cellsAt('a.warp'), cellsAt('copy.warp')]).toEqual([{ A1: '1', A2: '2' }, { A1: '1' }]);
    expect(fs.readdirSync(folder)).toEqual(['a.warp', 'copy.warp']);
  });

  it('keeps formulas, values, formats and widths through an .xlsx', async () => {
    const { service, sheet, enter, shown, state } = await open();
    await service.request('workbook.edit', { command: { type: 'addSheet', name: 'My data' } });
    await service.request('workbook.edit', {
      command: { type: 'setColumnWidth', sheet, left: 1, right: 1, pixels: 145 },
    });
    const typed = { A1: '5%', A2: "'007", A3: '2024-01-31', B1: "=A1*200+'My data'!A1", B2: '=A2&"<&>"', B3: '=1/0' };
    for (const [cell, text] of Object.entries({ ...typed, C1: '=SEQUENCE(2)', D1: '=SUM(C1#)' }))
      await enter(cell, text);
    const expected = ['5%', '007', '2024-01-31', '10', '007<&>', '#DIV/0!', '1', '2', '3'];
    expect(await shown('A1:D3')).toEqual(expected);
    await service.saveCopy(file('a.xlsx').path);

    const back = await open(file('a.xlsx'));
    expect(await back.shown('A1:D3')).toEqual(expected);
    const paths = [(await state()).path, (await back.state()).path];
    await Promise.all([service.close(), back.service.close()]);
    expect(contentsAt(paths[1]!)).toEqual(contentsAt(paths[0]!));
  });
});
