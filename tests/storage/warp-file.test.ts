import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createDocument } from '../../electron/workbook/creation.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { contentsAt, createWarp, editWarp, filesIn, tamper } from './support.ts';

const cellsAt = (path: string) => contentsAt(path).sheets[0]!.cells;

function openBook(cell = 'mine') {
  const folder = temporaryFolder();
  const book = editWarp(createWarp(join(folder, 'book.warp')));
  book.enter('A1', cell);
  return { ...book, folder, path: book.file.path };
}

/** What a killed process leaves: the file, and its edits in a write-ahead log. */
function leaveCrashed(path: string) {
  using book = openBook('crashed');
  for (const suffix of ['', '-wal']) fs.copyFileSync(book.path + suffix, path + suffix);
  return path;
}

describe('a .warp', () => {
  it('is one file once it is closed, and is not changed by being looked at', () => {
    const folder = temporaryFolder();
    const path = createWarp(join(folder, 'book.warp'));
    const written = filesIn(folder);
    expect(cellsAt(path)).toEqual({});
    expect(filesIn(folder)).toEqual(written);
    {
      using book = editWarp(path);
      book.enter('A1', '1');
    }
    expect(fs.readdirSync(folder)).toEqual(['book.warp']);
  });

  it('has its edits after a crash, through a link too', () => {
    const [folder, link] = [temporaryFolder(), join(temporaryFolder(), 'link.warp')];
    fs.symlinkSync(leaveCrashed(join(folder, 'book.warp')), link);
    expect(cellsAt(link)).toEqual({ A1: 'crashed' });
    expect(fs.readdirSync(folder)).toEqual(['book.warp']);
  });

  it('does not take on the write-ahead log of a file that was deleted', () => {
    const path = leaveCrashed(join(temporaryFolder(), 'book.warp'));
    fs.rmSync(path);
    const { document, operation } = createDocument();
    WarpFile.write(path, document, [operation], { replace: false });
    expect(cellsAt(path)).toEqual({});
  });

  it('is kept if another process made it first', () => {
    const path = leaveCrashed(join(temporaryFolder(), 'book.warp'));
    const { document, operation } = createDocument();
    WarpFile.write(path, document, [operation], { replace: false });
    expect(cellsAt(path)).toEqual({ A1: 'crashed' });
  });

  it('keeps the tables of a later release through edits and copies', () => {
    const folder = temporaryFolder();
    const path = createWarp(join(folder, 'book.warp'));
    tamper(path, "CREATE TABLE later AS SELECT 'kept' AS note");
    using book = editWarp(path);
    book.enter('A1', '1');
    book.file.copyTo(join(folder, 'copy.warp'));
    expect(tamper(join(folder, 'copy.warp'), 'SELECT note FROM later')).toEqual([{ note: 'kept' }]);
  });
});

describe('a copy', () => {
  it('is self-contained, and does not follow later edits', () => {
    using book = openBook();
    const folder = temporaryFolder();
    book.file.copyTo(join(folder, 'copy.warp'));
    book.enter('A2', 'later');
    expect(fs.readdirSync(folder)).toEqual(['copy.warp']);
    expect(cellsAt(join(folder, 'copy.warp'))).toEqual({ A1: 'mine' });
  });

  it('replaces a crashed or damaged file whole, and keeps its permissions', () => {
    using book = openBook();
    const target = join(temporaryFolder(), 'copy.warp');
    for (const isDamaged of [false, true]) {
      leaveCrashed(target);
      if (isDamaged) fs.writeFileSync(target, 'not a database'.repeat(100));
      fs.chmodSync(target, 0o640);
      book.file.copyTo(target);
      expect(cellsAt(target)).toEqual({ A1: 'mine' });
      expect(fs.statSync(target).mode & 0o777).toBe(0o640);
    }
  });

  it('is refused where it cannot go, and leaves nothing there', () => {
    using book = openBook();
    using other = openBook('theirs');
    const at = (name: string) => join(book.folder, name);
    fs.linkSync(book.path, at('link.warp'));
    fs.writeFileSync(at('locked.warp'), 'kept', { mode: 0o444 });
    fs.mkdirSync(at('folder.warp'));
    const before = fs.readdirSync(book.folder);

    expect(() => book.file.copyTo(at('link.warp'))).toThrow('Cannot save link.warp: it is the workbook that is open.');
    expect(() => book.file.copyTo(at('locked.warp'))).toThrow('Cannot save locked.warp: it is read-only.');
    expect(() => book.file.copyTo(at('folder.warp'))).toThrow('Cannot save folder.warp: it is a folder.');
    expect(() => book.file.copyTo(at('absent/copy.warp'))).toThrow('there is no such file or folder');
    expect(() => book.file.copyTo(other.path)).toThrow('it is open in another window or program');
    expect(fs.readdirSync(book.folder)).toEqual(before);
    expect(fs.readdirSync(other.folder)).toEqual(['book.warp', 'book.warp-wal']);
  });
});
