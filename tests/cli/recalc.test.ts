import { chmodSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesIn } from '../storage/support.ts';
import { shell } from './support.ts';

const PRICES = 'item,price,when\ntea,1.5,2024-01-31\n"a, b",,TRUE\n';
const CELLS = { A1: 'item', B1: 'price', C1: 'when', A2: 'tea', B2: 1.5, C2: 45_322, A3: 'a, b', C3: true };

describe('recalc', () => {
  it('prints one JSON value, with dates as numbers, errors as objects and no blanks', () => {
    const { recalc } = shell({ 'prices.csv': PRICES });
    const result = recalc('prices.csv', '--backend', 'cpu', '--set', 'Sheet1!D1==B2*2', '--set', 'Sheet1!D2==NA()');
    expect(result.backend).toBe('cpu');
    expect(result.sheets).toEqual([{ name: 'Sheet1', cells: { ...CELLS, D1: 3, D2: { error: '#N/A' } } }]);
  });

  it('prints a line a cell for people, and its remarks on stderr', () => {
    const { stdout, stderr } = shell({ 'a.csv': '2,"x\ny"' }).run(['recalc', 'a.csv', '--set', 'C1==A1/0']);
    expect(stdout).toBe('Sheet1!A1\t2\nSheet1!B1\tx\\ny\nSheet1!C1\t#DIV/0!\n');
    expect(stderr).toMatch(/^Recalculated 1 cell in /);
  });

  it('applies each --set in order, to a cell or a range', () => {
    const sets = ['A1=2', "'Sheet1'!B1:B3==A1+1", 'sheet1!A1=10', 'A2=', 'C1=a=b!c', "C2='5"];
    const cells = shell({ 'a.csv': '1\n7\n8' }).cells('a.csv', ...sets.flatMap((set) => ['--set', set]));
    expect(cells).toEqual({ A1: 10, A3: 8, B1: 11, B2: 1, B3: 9, C1: 'a=b!c', C2: '5' });
  });

  it('converts between all formats, and formulas stay live in those that have them', () => {
    const { cells, at } = shell({ 'a.csv': PRICES });
    cells('a.csv', '--set', 'D2==B2*2', '--out', 'b.xlsx');
    cells('b.xlsx', '--out', 'c.warp');
    cells('c.warp', '--set', 'E2==D2+1', '--out', 'd.warp');
    cells('d.warp', '--out', 'e.xlsx');
    expect(cells('e.xlsx', '--set', 'B2=4', '--out', 'f.tsv')).toEqual({ ...CELLS, B2: 4, D2: 8, E2: 9 });
    expect(cells('f.tsv', '--set', 'B2=5', '--out', 'g.csv')).toEqual({ ...CELLS, B2: 5, D2: 8, E2: 9 });
    expect(readFileSync(at('g.csv'), 'utf8')).toBe('item,price,when,,\r\ntea,5,2024-01-31,8,9\r\n"a, b",,TRUE,,\r\n');
  });

  it('saves the chosen sheet as text, with no room for cells that were cleared', () => {
    const { run, recalc, at } = shell();
    run(['edit', 'a.warp'], 'A1=1\nOther!A1==Sheet1!A1+1\nOther!Z99=0\n');
    expect(recalc('a.warp', '--out', 'first.csv').notes).toEqual(['first.csv holds only the sheet "Sheet1".']);
    recalc('a.warp', '--set', 'Other!Z99=', '--out', 'other.csv', '--sheet', 'Other');
    expect(readFileSync(at('other.csv'), 'utf8')).toBe('2\r\n');
  });

  it('reads a sheet that is filled along its far edges', () => {
    const sets = ['A1:A100000=1', 'XFD1=2', 'XFD16777216==SUM(A:A)+XFD1'];
    const cells = shell({ 'a.csv': '1' }).cells('a.csv', ...sets.flatMap((set) => ['--set', set]));
    expect(Object.keys(cells)).toHaveLength(100_002);
    expect(Object.entries(cells).at(-1)).toEqual(['XFD16777216', 100_002]);
  });

  it('names the cells of a cycle', () => {
    const { cycles } = shell({ 'a.csv': '1' }).recalc('a.csv', '--set', 'B1==C1', '--set', 'C1==B1');
    expect(cycles.map((cells) => cells.toSorted())).toEqual([['Sheet1!B1', 'Sheet1!C1']]);
  });

  it('stops quietly when its reader does, and leaves no copy behind', () => {
    const { run, script, temporaries } = shell();
    run(['edit', 'a.warp'], 'A1:A200000=1\n');
    expect(script('"$0" recalc a.warp | head -1')).toMatchObject({ stdout: 'Sheet1!A1\t1\n', stderr: '' });
    expect(readdirSync(temporaries)).toEqual([]);
  });
});

describe('the input of recalc', () => {
  it.each(['a.csv', 'a.xlsx', 'a.warp'])('is left as it is, and may be read-only: %s', (name) => {
    const { cells, folder, at } = shell({ 'source.csv': '1' });
    cells('source.csv', '--out', name);
    chmodSync(at(name), 0o444);
    const before = filesIn(folder);
    expect(cells(name, '--set', 'A1=2')).toEqual({ A1: 2 });
    expect(filesIn(folder)).toEqual(before);
  });

  it('may be open in another process, whose edits it sees', async () => {
    const { startEdit, cells, folder } = shell();
    const editor = startEdit('a.warp');
    await editor.send('A1=1');
    const before = filesIn(folder);
    expect(cells('a.warp', '--set', 'B1==A1+1')).toEqual({ A1: 1, B1: 2 });
    expect(filesIn(folder)).toEqual(before);
    expect(await editor.send('A1=2')).toBe('ok 2');
  });

  it('is read at one instant while another process writes to it without a pause', async () => {
    const { startEdit, cells } = shell();
    const editor = startEdit('a.warp');
    await editor.send('A1=1');
    let acknowledged = 1;
    for (let round = 0; round < 3; round++) {
      editor.child.stdin.write(Array.from({ length: 2000 }, (_, i) => `A${acknowledged + i + 1}=1\n`).join(''));
      const names = Object.keys(cells('a.warp'));
      expect(names.length).toBeGreaterThanOrEqual(acknowledged);
      expect(names.at(-1)).toBe(`A${names.length}`);
      for (let line = 0; line < 2000; line++) expect(await editor.reply()).toBe(`ok ${++acknowledged}`);
    }
  });

  it('cannot be the output, by any name', () => {
    const { run, at } = shell({ 'a.csv': '1' });
    symlinkSync(at('a.csv'), at('link.csv'));
    expect(run(['recalc', 'a.csv', '--set', 'A1=2', '--out', 'link.csv']).stderr).toContain('it is the input');
    expect(readFileSync(at('a.csv'), 'utf8')).toBe('1');
  });
});
