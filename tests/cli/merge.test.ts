import { copyFileSync, readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { shell } from './support.ts';

/** a.warp, and b.warp as a copy of it. */
function copies() {
  const sh = shell({ 'plain.csv': '1' });
  const edit = (name: string, ...lines: string[]) => expect(sh.run(['edit', name], lines.join('\n')).status).toBe(0);
  edit('a.warp', 'Sheet1!A1=1', 'Sheet1!A2=2', 'Sheet1!B1==SUM(A1:A9)');
  copyFileSync(sh.at('a.warp'), sh.at('b.warp'));
  function merge(first: string, second: string, out: string) {
    const { status, stdout, stderr } = sh.run(['merge', first, second, '--out', out, '--json']);
    expect(status, stderr).toBe(0);
    return (JSON.parse(stdout) as { conflicts: unknown[] }).conflicts;
  }
  return { ...sh, edit, merge };
}

describe('merge', () => {
  it('combines two copies in either order, keeps what lost, and changes nothing the second time', () => {
    const { edit, merge, cells, run } = copies();
    edit('a.warp', 'Sheet1!A1==A2*5', 'Sheet1!A3=30', 'Sheet1!C1=same');
    edit('b.warp', 'Sheet1!A4=400', 'Sheet1!C1=same', 'Sheet1!A1=7');
    const conflicts = [{ sheet: 'Sheet1', cell: 'A1', kept: 7, lost: [{ formula: '=A2*5' }] }];
    expect(merge('a.warp', 'b.warp', 'ab.warp')).toEqual(conflicts);
    expect(merge('b.warp', 'a.warp', 'ba.warp')).toEqual(conflicts);
    expect(merge('ab.warp', 'b.warp', 'again.warp')).toEqual(conflicts);
    for (const name of ['ab.warp', 'ba.warp', 'again.warp'])
      expect(cells(name)).toEqual({ A1: 7, A2: 2, A3: 30, A4: 400, B1: 439, C1: 'same' });

    const { stdout, stderr } = run(['merge', 'ab.warp', 'ba.warp', '--out', 'lines.warp']);
    expect([stdout, stderr]).toEqual(['Sheet1!A1\tkept 7\tlost =A2*5\n', 'Saved lines.warp. 1 cell is in conflict.\n']);
    edit('ab.warp', 'Sheet1!A1=8');
    expect(merge('ba.warp', 'ab.warp', 'settled.warp')).toEqual([]);
  });

  it('reads an input that is open elsewhere, with the edits in its -wal, and leaves both as they are', async () => {
    const { merge, cells, startEdit, folder, at } = copies();
    expect(await startEdit('b.warp').send('Sheet1!A3=30')).toBe('ok 1');
    const inputs = () =>
      readdirSync(folder).flatMap((name) => (/^[ab]\./.test(name) ? [name, readFileSync(at(name))] : []));
    const before = inputs();
    expect(before).toContain('b.warp-wal');
    merge('a.warp', 'b.warp', 'c.warp');
    expect([cells('c.warp').B1, inputs()]).toEqual([33, before]);
  });

  it('says why it refuses, and saves nothing', () => {
    const { edit, run, folder } = copies();
    edit('other.warp', 'Sheet1!A1=1');
    const before = readdirSync(folder);
    for (const [second, out, sentence] of [
      ['other.warp', 'c.warp', 'Cannot merge other.warp with a.warp: they are not copies of one workbook'],
      ['plain.csv', 'c.warp', 'Cannot merge plain.csv: only a .warp has the history that a merge needs.'],
      ['missing.warp', 'c.warp', 'Cannot open missing.warp'],
      ['b.warp', 'b.warp', 'Cannot save b.warp: it is an input, which merge leaves as it is.'],
      ['b.warp', 'c.xlsx', 'Cannot save c.xlsx: a merge needs a name that ends in .warp.'],
    ] as const) {
      const { status, stdout, stderr } = run(['merge', 'a.warp', second, '--out', out, '--json']);
      expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining(sentence)]);
    }
    expect(readdirSync(folder)).toEqual(before);
  });
});
