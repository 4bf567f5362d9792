import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { contentsAt, filesIn } from '../storage/support.ts';
import { shell } from './support.ts';

const numberedLines = (count: number, text: (line: number) => string) =>
  Array.from({ length: count }, (_, i) => `${text(i + 1)}\n`).join('');

describe('edit', () => {
  it('creates the file and its sheets, acknowledges each line, and leaves one file', () => {
    const { run, recalc, folder } = shell();
    const result = run(['edit', 'a.warp'], "Sheet1!A1=5\n\n'Q1 ''24'!B2==Sheet1!A1*2");
    expect(result).toMatchObject({ status: 0, stdout: 'ok 1\nok 2\nok 3\n', stderr: '' });
    expect(readdirSync(folder)).toEqual(['a.warp']);
    expect(run(['edit', 'a.warp', '--json'], 'Sheet1!A1=6\n').stdout).toBe('{"lines":1}\n');
    expect(recalc('a.warp').sheets).toEqual([
      { name: 'Sheet1', cells: { A1: 6 } },
      { name: "Q1 '24", cells: { B2: 12 } },
    ]);
  });

  it('takes any name for a name, even one that reads like a URI', () => {
    const { run, cells, folder } = shell();
    const name = 'file:é ?#%20.WARP';
    expect(run(['edit', name], 'A1=1\n').status).toBe(0);
    expect([readdirSync(folder), cells(name)]).toEqual([[name], { A1: 1 }]);
  });

  it('takes a byte-order mark and CRLF, and ends a line at nothing else', () => {
    const { run, cells } = shell();
    expect(run(['edit', 'a.warp'], '\uFEFFSheet1!A1=café\r\nSheet1!A2=a\u2028b\r\n').stdout).toBe('ok 1\nok 2\n');
    expect(cells('a.warp')).toEqual({ A1: 'café', A2: 'a\u2028b' });
  });

  it.each([
    ['nonsense', 'it must look like Sheet1!A1=5 or Sheet1!B1==A1*2'],
    ['A0=1', '"A0" is not a cell or a range'],
    ['New!A2==SUM(1', 'the formula in A2 cannot be read: a closing bracket is missing'],
    ['A2=caf\xe9', 'it is not UTF-8 text'],
    ['A2=1\rA3=2', 'lines must end in LF or CRLF, not in CR alone'],
  ])('stops at the bad line %j and keeps those before it', (line, cause) => {
    const { run, at } = shell();
    const result = run(['edit', 'a.warp'], Buffer.from(`A1=1\n${line}\nA3=3\n`, 'latin1'));
    expect(result).toMatchObject({ status: 1, stdout: 'ok 1\n', stderr: `Cannot apply line 2 to a.warp: ${cause}.\n` });
    expect(contentsAt(at('a.warp')).sheets.map(({ cells }) => cells)).toEqual([{ A1: '1' }]);
  });

  it('loses no acknowledged line when it is killed, time after time', async () => {
    const { startEdit, at } = shell();
    const random = new Random(1);
    const expected: Record<string, string> = {};
    for (const column of 'ABCDEF') {
      const editor = startEdit('a.warp');
      editor.child.stdin.write(numberedLines(3000, (line) => `${column}${line}=${line}`));
      const killAfter = random.between(1, 700);
      for (let line = 1, reply; (reply = await editor.reply()) !== undefined; line++) {
        expect(reply).toBe(`ok ${line}`);
        expected[`${column}${line}`] = `${line}`;
        if (line === killAfter) editor.child.kill('SIGKILL');
      }
      expect(await editor.closed).toEqual([null, 'SIGKILL']);
    }
    expect(contentsAt(at('a.warp')).sheets[0]!.cells).toMatchObject(expected);
  });

  it('closes the file into one piece when it is interrupted', async () => {
    const { startEdit, cells, folder } = shell();
    const editor = startEdit('a.warp');
    await editor.send('A1=1');
    editor.child.kill('SIGINT');
    expect(await editor.closed).toEqual([130, null]);
    expect(readdirSync(folder)).toEqual(['a.warp']);
    expect(cells('a.warp')).toEqual({ A1: 1 });
  });

  it('closes the file into one piece when the reader of its output goes away', () => {
    const { script, folder } = shell();
    expect(script('yes A1=1 | "$0" edit a.warp | head -1').stdout).toBe('ok 1\n');
    expect(readdirSync(folder)).toEqual(['a.warp']);
  });

  it('keeps a second process from editing or replacing the file', async () => {
    const { startEdit, run, cells, folder } = shell({ 'b.csv': '9' });
    const editor = startEdit('a.warp');
    await editor.send('A1=1');
    const before = filesIn(folder);
    const cause = 'a.warp: it is open in another window or program.\n';
    expect(run(['edit', 'a.warp'], 'A1=2\n')).toMatchObject({ status: 1, stdout: '', stderr: `Cannot open ${cause}` });
    expect(run(['recalc', 'b.csv', '--out', 'a.warp'])).toMatchObject({ status: 1, stderr: `Cannot save ${cause}` });
    expect(filesIn(folder)).toEqual(before);
    await editor.send('A2=2');
    expect(cells('a.warp')).toEqual({ A1: 1, A2: 2 });
  });

  it('says so when the disk takes no more, and the file has exactly the acknowledged lines', () => {
    const { script, cells } = shell();
    const lines = numberedLines(100, (line) => `A${line}=${line}`);
    const { status, stdout, stderr } = script('ulimit -f 256; "$0" edit a.warp', lines);
    const saved = stdout.split('\n').length - 1;
    expect(status).toBe(1);
    expect(stderr).toBe(
      `Cannot apply line ${saved + 1} to a.warp: cannot save a.warp: the disk would take no more, so it may be full.\n`,
    );
    expect(saved).toBeGreaterThan(0);
    expect(Object.values(cells('a.warp'))).toEqual(Array.from({ length: saved }, (_, i) => i + 1));
  });
});
