import { copyFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cellArea } from '../../electron/api/grid.ts';
import { finish } from '../../electron/platform/work.ts';
import { countConflicts } from '../../electron/workbook/document/conflicts.ts';
import { Transaction } from '../../electron/workbook/document/transaction.ts';
import { encodeSince, readBatch } from '../../electron/workbook/storage/batch.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { shell } from '../cli/support.ts';
import { contentsAt, contentsOf, createWarp, tamper } from '../storage/support.ts';
import { newWarp } from './support.ts';

function write(file: WarpFile, row: number, value: number | string) {
  const transaction = new Transaction(file.document, { undoable: false });
  transaction.setScalar(file.document.findSheet('Sheet1')!, cellArea(row - 1, 0), value);
  file.append(transaction.commit());
}

function pull(into: WarpFile, from: WarpFile) {
  const parts = encodeSince(from.document, into.document.version.clocks);
  const batch = readBatch(into.document, parts);
  into.appendBatch(parts);
  into.document.take(batch);
  into.adoptCheckpoints(from);
}

const cellsOf = ({ document }: WarpFile) => contentsOf(document).sheets[0]!.cells;
function cellsAt(file: WarpFile, name: string) {
  const { id } = file.checkpoints.list().find((checkpoint) => checkpoint.name === name)!;
  return contentsOf(finish(file.checkpoints.read(id, file.document))).sheets[0]!.cells;
}

/** Edits a private copy, which waits for no disk, and puts that in the file's place. */
function editQuickly(path: string, edit: (file: WarpFile) => void) {
  using file = WarpFile.openCopy(path);
  edit(file);
  file.copyTo(`${path}.new`);
  copyFileSync(`${path}.new`, path);
}

describe('compaction', () => {
  it('shrinks the file, and keeps its contents and checkpoints', () => {
    const path = newWarp();
    editQuickly(path, (file) => {
      for (let edit = 1; edit <= 3000; edit++) {
        write(file, 1 + (edit % 2), edit);
        if (edit % 1000 === 0) file.checkpoints.take('request', `At ${edit}`);
      }
    });
    const before = statSync(path).size;
    {
      using file = WarpFile.open(path);
      expect(finish(file.compact()).bytesAfter).toBe(statSync(path).size);
      write(file, 3, 'later');
    }
    expect(statSync(path).size).toBeLessThan(before / 20);
    using file = WarpFile.open(path);
    expect(cellsOf(file)).toEqual({ A1: '3000', A2: '2999', A3: 'later' });
    expect([cellsAt(file, 'At 1000'), cellsAt(file, 'At 3000')]).toEqual([
      { A1: '1000', A2: '999' },
      { A1: '3000', A2: '2999' },
    ]);
  });

  it('goes on by itself in a long sitting, and the log still stands in for a damaged snapshot', () => {
    const path = newWarp();
    editQuickly(path, (file) => {
      for (let edit = 1; edit <= 5500; edit++) {
        write(file, 1 + (edit % 2), edit);
        if (edit === 100) file.checkpoints.take('request', 'Early');
      }
    });
    expect(tamper(path, 'SELECT id FROM log').length).toBeLessThan(1500);
    WarpFile.open(path)[Symbol.dispose]();
    expect(tamper(path, 'UPDATE snapshot SET part = zeroblob(9) RETURNING id')).toHaveLength(1);
    using file = WarpFile.open(path);
    expect([cellsOf(file), cellsAt(file, 'Early')]).toEqual([
      { A1: '5500', A2: '5499' },
      { A1: '100', A2: '99' },
    ]);
  });

  it('leaves a copy that has been away able to merge, with its conflicts and named checkpoints', () => {
    const home = newWarp();
    const away = join(dirname(home), 'away.warp');
    editQuickly(home, (file) => {
      for (const row of [1, 2, 3]) write(file, row, 'shared');
      file.copyTo(away);
      for (let edit = 0; edit < 20; edit++) write(file, 1 + (edit % 2), `home ${edit}`);
      file.checkpoints.take('request', 'Final');
      finish(file.compact());
    });
    editQuickly(away, (file) => {
      write(file, 1, 'away');
      file.checkpoints.take('request', 'Final');
      write(file, 3, 'away');
      finish(file.compact());
    });
    const merged = { A1: 'home 18', A2: 'home 19', A3: 'away' };
    {
      using ours = WarpFile.open(home);
      using theirs = WarpFile.open(away);
      pull(ours, theirs);
      pull(theirs, ours);
      expect([cellsOf(theirs), countConflicts(theirs.document)]).toEqual([merged, 1]);
      finish(ours.compact());
    }
    using file = WarpFile.open(home);
    expect([cellsOf(file), countConflicts(file.document)]).toEqual([merged, 1]);
    expect(cellsAt(file, 'Final')).toEqual({ ...merged, A3: 'shared' });
    expect(cellsAt(file, 'Final (2)')).toEqual({ A1: 'away', A2: 'shared', A3: 'shared' });
  });

  it('is refused if what it would write could not be read again', () => {
    const path = newWarp();
    {
      using file = WarpFile.open(path);
      const transaction = new Transaction(file.document, { undoable: false });
      transaction.setScalar(file.document.findSheet('Sheet1')!, { top: 0, left: 0, bottom: 2 ** 24 - 1, right: 99 }, 1);
      file.append(transaction.commit());
      expect(() => finish(file.compact())).toThrow('Cannot compact book.warp: an edit fills too many cells.');
    }
    expect(() => WarpFile.open(path)[Symbol.dispose]()).not.toThrow();
  });

  it('changes nothing if it is given up, or if a checkpoint cannot be read', () => {
    const path = newWarp();
    editQuickly(path, (file) => {
      for (let edit = 1; edit <= 1100; edit++) {
        write(file, 1, edit);
        if (edit === 50) file.checkpoints.take('request', 'Early');
      }
    });
    WarpFile.open(path)[Symbol.dispose]();
    tamper(path, 'DELETE FROM log WHERE id = 20');
    {
      using file = WarpFile.open(path);
      file.compact().next();
      expect(() => finish(file.compact())).toThrow('it is damaged (row 20 of the log is missing)');
      expect(() => cellsAt(file, 'Early')).toThrow('Cannot read the checkpoint "Early": it is damaged');
      file.checkpoints.remove(file.checkpoints.list().map(({ id }) => id));
      finish(file.compact());
    }
    expect(contentsAt(path).sheets[0]!.cells).toEqual({ A1: '1100' });
  });
});

describe('the command line', () => {
  it('names, lists, compares, restores, deletes and compacts', () => {
    const { run, cells, folder } = shell();
    const json = (...args: string[]) => JSON.parse(run([...args, '--json']).stdout);
    run(['edit', 'a.warp'], 'A1=1\nB1==A1*2\n');
    const named = json('checkpoints', 'name', 'a.warp', 'Sent');
    run(['edit', 'a.warp'], 'A1=5\n');
    expect(json('checkpoints', 'list', 'a.warp')).toMatchObject([named, { name: null }]);
    expect(run(['checkpoints', 'diff', 'a.warp', 'sent']).stdout).toBe('changed  Sheet1!A1: 1 -> 5\n1 difference.\n');
    const { before } = json('checkpoints', 'restore', 'a.warp', 'Sent');
    expect(json('checkpoints', 'diff', 'a.warp', before.id).differences).toMatchObject([{ before: '5', after: '1' }]);
    expect(json('checkpoints', 'delete', 'a.warp', before.id).deleted).toEqual(before);
    expect(run(['checkpoints', 'restore', 'a.warp', before.id])).toMatchObject({
      status: 1,
      stderr: `a.warp has no checkpoint "${before.id}".\n`,
    });
    expect(run(['compact', 'a.warp', '--drop-automatic']).status).toBe(0);
    expect([cells('a.warp'), readdirSync(folder)]).toEqual([{ A1: 1, B1: 2 }, ['a.warp']]);
  });

  it('says so when the disk takes no more, and keeps the last good state', () => {
    const { script, at } = shell();
    editQuickly(createWarp(at('a.warp')), (file) => {
      for (let row = 1; row <= 100; row++) write(file, row, `${row} `.repeat(500));
      file.checkpoints.take('request', 'Full');
      for (let row = 1; row <= 100; row++) write(file, row, row);
    });
    const expected = contentsAt(at('a.warp'));
    for (const command of ['compact a.warp', 'checkpoints restore a.warp Full']) {
      const { status, stderr } = script(`ulimit -f 128; "$0" ${command}`);
      expect([status, stderr]).toEqual([1, 'Cannot save a.warp: the disk would take no more, so it may be full.\n']);
      expect(contentsAt(at('a.warp'))).toEqual(expected);
    }
  });

  it('lets no second process change a file, but lets it read the checkpoints', async () => {
    const { startEdit, run } = shell();
    const editor = startEdit('a.warp');
    await editor.send('A1=1');
    expect(run(['compact', 'a.warp']).stderr).toBe('Cannot open a.warp: it is open in another window or program.\n');
    expect(run(['checkpoints', 'list', 'a.warp']).stdout).toContain('Automatic');
    expect(await editor.send('A2=2')).toBe('ok 2');
  });
});
