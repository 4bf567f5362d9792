import { describe, expect, it } from 'vitest';
import type { Inventory } from '../../electron/api/devices.ts';
import { inventory } from '../../electron/devices/inventory.ts';
import { filesIn } from '../storage/support.ts';
import { shell } from './support.ts';

const FILES = { 'a.csv': '1', 'text.xlsx': 'not a zip', 'text.warp': 'not a database', 'open.csv': '1\n"2' };

describe('a refusal is one sentence on stderr, and changes no file', () => {
  it.each([
    ['recalc absent.csv', 1, 'Cannot open absent.csv: there is no such file or folder.'],
    ['recalc absent.warp', 1, 'Cannot open absent.warp: there is no such file or folder.'],
    ['recalc a.pdf', 1, 'Cannot open a.pdf: its name must end in'],
    ['recalc text.xlsx', 1, 'Cannot open text.xlsx: '],
    ['recalc text.warp', 1, 'Cannot open text.warp: it is not a Warpsheet workbook.'],
    ['recalc open.csv', 1, 'Cannot open open.csv: row 2 opens a quote that is never closed.'],
    ['recalc a.csv --set Other!A1=1', 1, 'Cannot set "Other!A1=1" in a.csv: there is no sheet named "Other".'],
    ['recalc a.csv --set XFE1=1', 1, '"XFE1" is not a cell or a range.'],
    ['recalc a.csv --set A1:XFD16777216=1', 1, 'and the limit is 268,435,456.'],
    ['recalc a.csv --out b.pdf', 1, 'Cannot save b.pdf: its name must end in'],
    ['recalc a.csv --out absent/b.xlsx', 1, 'Cannot save b.xlsx: there is no such file or folder.'],
    ['recalc a.csv --set A1048577=1 --out b.xlsx', 1, '1,048,576'],
    ['recalc a.csv --set XFD16777216=1 --out b.csv', 1, 'too many for a text file.'],
    ['recalc a.csv --out b.csv --sheet Other', 1, 'there is no sheet named "Other".'],
    ['recalc a.csv --sheet Sheet1', 1, 'it needs --out'],
    ['edit a.csv', 1, 'Cannot edit a.csv: only a .warp'],
    ['edit text.warp', 1, 'Cannot open text.warp: it is not a Warpsheet workbook.'],
    ['edit absent/a.warp', 1, 'Cannot save a.warp: there is no such file or folder.'],
    ['recalc', 2, "Missing required argument 'file'."],
    ['recalk a.csv', 2, "Unknown command 'recalk' (did you mean recalc?)."],
    ['jobs resum 1', 2, "Unknown command 'resum': jobs has list, show, resume,"],
    ['bench sheet.fil.ms', 1, 'No benchmark begins with "sheet.fil.ms"; they are sheet.fill.*, sheet.chain.*,'],
    ['recalc a.csv --outt b.csv', 2, "Unknown option '--outt' (did you mean --out?)."],
    ['recalc a.csv --backend metal', 2, "'metal' is invalid: allowed choices are auto, cpu, cuda."],
    ['recalc a.csv --device first', 2, 'is invalid: it must be a whole number'],
  ])('%s', (line, code, message) => {
    const { run, folder } = shell(FILES);
    const before = filesIn(folder);
    const { status, stdout, stderr } = run([...line.split(' '), '--json']);
    expect(stderr).toContain(message);
    expect(stderr).toMatch(/^[^\n]+\.\n$/);
    expect({ status, stdout }).toEqual({ status: code, stdout: '' });
    expect(filesIn(folder)).toEqual(before);
  });

  it.each(['serve', 'cover search --axes 2^3 --radius 1', 'worker --queue unix:///absent'])(
    'a home that is a file, for %s',
    (line) => {
      const { status, stderr } = shell(FILES).script(`WARPSHEET_HOME=a.csv "$0" ${line}`);
      expect(stderr).toMatch(/^Cannot keep Warpsheet's data in \S+a\.csv: a file is in the way, [^\n]+\.\n$/);
      expect(status).toBe(1);
    },
  );

  it.each(['b.csv', 'b.xlsx', 'b.warp'])('a disk that fills while %s is replaced', (name) => {
    const { script, folder } = shell({
      'a.csv': Array.from({ length: 50_000 }, (_, i) => i).join('\n'),
      [name]: 'old',
    });
    const before = filesIn(folder);
    const { status, stderr } = script(`ulimit -f 64; "$0" recalc a.csv --out ${name}`);
    expect(stderr).toMatch(new RegExp(`^Cannot save ${name}: .*(larger than the system allows|may be full)\\.\\n$`));
    expect(status).toBe(1);
    expect(filesIn(folder)).toEqual(before);
  });
});

describe('devices', () => {
  it('lists the CPU, and either GPUs or why there are none', () => {
    const { run } = shell();
    const { cpu, gpus, cpuReason } = JSON.parse(run(['devices', '--json']).stdout) as Inventory;
    expect(cpu.threads).toBeGreaterThan(0);
    expect(gpus.length > 0 || cpuReason !== null).toBe(true);
    expect(run(['devices']).stdout).toContain(cpu.name);
  });

  it.skipIf(inventory().cpuReason === null)('without a GPU, cuda is refused and auto says why it uses the CPU', () => {
    const { run } = shell(FILES);
    const refused = run(['recalc', 'a.csv', '--backend', 'cuda', '--json']);
    expect(refused).toMatchObject({ status: 1, stdout: '' });
    expect(refused.stderr).toMatch(/^The CUDA back end cannot run: [^\n]+\.\n$/);
    expect(run(['recalc', 'a.csv']).stderr).toContain(`on the CPU. ${inventory().cpuReason}`);
  });
});
