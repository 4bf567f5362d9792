import { mkdtempDisposableSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readModelFile } from '../../../electron/ising/files/read-model.ts';
import { bqm, read } from './support.ts';

describe('a faulty file is refused with its place and cause', () => {
  it.each([
    ['3 3\n1 2 1\n2 3 1\n', 'line 1 declares 3 entries, but the file has 2'],
    ['3 1\n1 2 1\n\n2 3 1\n', 'line 4 is past the 1 entry that line 1 declares'],
    ['3 1s\n1 2 1\n', 'line 1 has "1s" where a count is expected'],
    ['3 4\n1 2\n2 3\n', 'line 1 declares 4 entries, but the file has 2'],
    ['0 0\n', 'line 1 declares no variables'],
    ['3 1\r\n0 2 1\r\n', 'line 2 has "0" where an index from 1 to 3 is expected'],
    ['3 1\n1 4 1\n', 'line 2 has "4" where an index from 1 to 3'],
    ['3 1\n1 1.5 1\n', 'line 2 has "1.5" where an index'],
    ['3 2\n1 2 1\n2 3', 'line 3 has 2 fields where "i j weight" is expected'],
    ['3 1\n1 2 NaN\n', 'line 2 has "NaN" where a finite number is expected'],
    ['3 1\n1 2 0x10\n', 'line 2 has "0x10" where a finite number'],
    ['3 1\n1 2 1e999\n', 'line 2 has "1e999", which is past the limit'],
    ['3 1\n1 2 9007199254740993\n', 'line 2 has "9007199254740993", which has too many digits'],
    ['2 3\n1 1 1\n1 2 5\n2 1 5\n', 'line 4 mirrors line 3'],
    ['c\np qubo 0 3 1 1\n0 1 1\n', 'line 2 declares 1 diagonal entry, but the file has 0'],
    ['p qubo 0 3 0 1\n0 1 1\n0 2 1\n', 'line 3 is past the 1 coupler'],
    ['p qubo 0 3 0 1\n0 3 1\n', 'line 2 has "3" where an index from 0 to 2'],
    ['# vartype=SPIN\n0 1 1\n0 -1 1\n', 'line 3 has "-1" where an index of 0 or more'],
    ['# vartype=SPIN\n0 1 1\ncat 1 1\n', 'line 3 has "cat" where an index'],
    ['# vartype=INTEGER\n0 1 1\n', 'its vartype is "INTEGER", and not SPIN or BINARY'],
    ['"a\nb",c,1\nc,d,inf\n', 'line 3 has "inf" where a finite number is expected (read as an edge list)'],
    ['a,b,NaN\nb,c,1\n', 'line 1 has "NaN"'],
    ['a,b,1\nb,c,\n', 'line 2 has no weight'],
    ['a,b,1\nb,c,1\nc,d,2,5\n', 'line 3 has 4 fields where the table has 3'],
    ['a,b,1\nb,c,2024-01-02\n', 'line 2 has "2024-01-02"'],
    ['a,b,1\n#N/A,c,1\n', 'line 2 has the error "#N/A" for a name'],
    ['#x,b,1\nb,#x,1\n', 'line 2 has the name "#x"'],
    ['target,weight\na,1\n', 'line 1 has 2 fields, but an edge has two names and a weight'],
    ['0,1,0,0\n1,0,0\n0,0,0,0\n0,0,0,0\n', 'line 2 has 3 columns, but the matrix has 4 rows'],
    ['n/a,5,2,2\n5,0,0,0\n2,0,0,0\n2,0,0,0\n', 'line 1 has "n/a"'],
    [',a,b,c\na,0,0,0\nb,0,0,0\nd,0,0,0\n', 'line 4 is named "d", and no column is'],
    [',a,b,a\na,0,0,0\nb,0,0,0\na,0,0,0\n', 'line 1 repeats the name "a"'],
    [bqm().replace('-2', 'NaN'), 'line 26 has NaN where a finite number is expected'],
    [bqm({ quadratic_head: [0, 3] }), 'line 30 has something other than an index from 0 to 2 at quadratic_head[1]'],
    [bqm({ quadratic_head: [0, 2] }), 'line 34 couples a variable to itself'],
    [bqm({ num_interactions: 3 }), 'line 24 has 2 items in quadratic_biases, but 3 in num_interactions'],
    [bqm({ variable_labels: [7, '7', 'c'] }), 'line 9 lists the variable "7" twice'],
    [bqm({ version: { bqm_schema: '4.0.0' } }), 'its bqm_schema is not version 2 or 3'],
    [bqm({ use_bytes: true }), 'it was saved with use_bytes=True'],
    [bqm().replace('"offset"', 'offset'), 'line 18 is not valid JSON'],
    [bqm().slice(0, -30), 'its JSON is damaged or cut short'],
    ['{"a": 1}', "it is JSON, but not dimod's"],
    ['%%MatrixMarket matrix\n3 3 1\n2 1 1\n', 'it is a Matrix Market file'],
    ['p edge 3 1\ne 1 2\n', 'it is a DIMACS file'],
    ['', 'it is empty'],
    ['# nothing\n\n', 'it holds no data'],
    ['PK\x03\x04', 'it is a zip archive'],
  ])('%#: %j', (text, cause) => {
    expect(() => read(text)).toThrow(`Cannot open model.txt: ${cause}`);
  });

  it('counts lines across the pieces that it decodes', () => {
    // Lines of seven bytes put a piece's end at every place in a line, between CR and LF too.
    expect(() => read(`2 100001\r\n${'1 2 1\r\n'.repeat(100_000)}1 2 x\r\n`)).toThrow('line 100,002 has "x"');
  });

  it('does not bend a file to what was asked for', () => {
    expect(() => read('2 1\n1 2 1\n', { format: 'qbsolv' })).toThrow('line 1 is not the program line');
    expect(() => read('0 1 1\n', { format: 'gset' })).toThrow('line 1 has 3 fields');
    expect(() => read('# vartype=SPIN\n0 1 1\n', { problem: 'qubo' })).toThrow('holds an Ising energy, not a QUBO');
    expect(() => read('0,1\n2,0\n', { format: 'csv-matrix', problem: 'maxcut' })).toThrow('must be symmetric');
  });

  it('notices gzip data that is cut short', () => {
    expect(() => read(gzipSync('2 1\n1 2 1\n').subarray(0, -4))).toThrow('its gzip data is damaged or cut short');
  });
});

describe('limits', () => {
  it.each([
    ['10000001 0\n', 'line 1 declares more than the limit of 10,000,000 variables'],
    ['2 64000001\n1 2 1\n', 'line 1 declares more than the limit of 64,000,000 entries'],
    [`a,${'b'.repeat(1001)},1\n`, 'line 1 has a name of more than 1000 characters'],
    [`2 1\n${'1'.repeat(2 << 20)}`, 'line 2 is longer than 1,048,576 characters'],
    [`${'a,b,1\n'.repeat(3)}${'1,'.repeat(1 << 20)}`, 'line 4 is longer than'],
    [`2 1\n${'\n'.repeat(2 << 20)}`, 'follows more than 1,000,000 lines with no data'],
  ])('%#', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  it('refuses a gzip bomb', () => {
    const member = gzipSync(Buffer.alloc(16 << 20, '1 2 1\n'));
    expect(() => read(Buffer.concat(Array(65).fill(member)))).toThrow('it unpacks to more than 50 times its size');
  });

  it('refuses a large file, a folder and a missing file without reading', async () => {
    using folder = mkdtempDisposableSync(join(tmpdir(), 'warpsheet-'));
    const path = join(folder.path, 'huge.txt');
    await expect(readModelFile(path)).rejects.toThrow('Cannot open huge.txt: there is no such file or folder.');
    writeFileSync(path, '');
    truncateSync(path, 2 ** 30 + 1);
    await expect(readModelFile(path)).rejects.toThrow('it is more than the limit of 1,024 MiB');
    await expect(readModelFile(folder.path)).rejects.toThrow('it is a folder');
  });
});
