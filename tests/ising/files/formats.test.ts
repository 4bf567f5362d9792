import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { bqm, read, termsOf } from './support.ts';

const PATH = { '1 2': 1, '2 3': -2.5 };
const NAMED = { 'a b': 1, 'b c': -2.5 };

describe('what each file means', () => {
  it.each<[string, string, string, string, Record<string, number>]>([
    ['a graph', '3 2\n1 2 1\n2 3 -2.5\n', 'gset', 'maxcut', PATH],
    ['a graph with no weights', '3 2\n1 2\n2 3\n', 'gset', 'maxcut', { '1 2': 1, '2 3': 1 }],
    ['a graph saved by a spreadsheet', '3;2;\n1;2;1\n2;3;-2,5\n', 'gset', 'maxcut', PATH],
    ['decimal commas between spaces', '3 2\n1 2 1,0\n2 3 -2,5\n', 'gset', 'maxcut', PATH],
    ['comments', 'c a\n% b\n3 2 # c\n\n//d\n1 2 1 # e\n#f\n2 3 -2.5', 'gset', 'maxcut', PATH],
    ['exponents', '3 2\n1.0e+00 2 +.1E1\n2 3 -25.D-1\n', 'gset', 'maxcut', PATH],
    ['one triangle of Q', '2 2\n1 1 -3\n1 2 5\n', 'biqmac-sparse', 'qubo', { 1: -3, '1 2': 10 }],
    ['qbsolv', 'c\np qubo 0 3 1 1\n0 0 -3\nc links\n0 2 5\n', 'qbsolv', 'qubo', { 0: -3, '0 2': 5 }],
    ['many remarks', `${'c a, b\n'.repeat(300)}p qubo 0 2 0 1\n0 1 5\n`, 'qbsolv', 'qubo', { '0 1': 5 }],
    ['spins', '# vartype=SPIN\n4 4 -3\n10 4 5\n', 'dimod-coo', 'ising', { 4: -3, '10 4': 5 }],
    ['both headers', '# vartype: BINARY\np qubo 0 2 0 1\n0 1 5\n', 'dimod-coo', 'qubo', { '0 1': 5 }],
    ['named spins', '# vartype=SPIN\na b 1\nc b -2.5\n', 'csv-edges', 'ising', NAMED],
    ['JSON', bqm(), 'dimod-json', 'ising', { 7: 1, '[0,1]': 2, '7 x10': 0.5, '7 [0,1]': -2 }],
    ['bare edges', '1,2,1\n2,3,-2.5\n', 'csv-edges', 'maxcut', PATH],
    ['edges between spaces', 'a b 1\nc b -2.5\n', 'csv-edges', 'maxcut', NAMED],
    ['pairs', '1 2\n3 2\n', 'csv-edges', 'maxcut', { '1 2': 1, '2 3': 1 }],
    ['three edges', '1,2,1\n2,3,1\n1,3,1\n', 'csv-edges', 'maxcut', { '1 2': 1, '2 3': 1, '1 3': 1 }],
    ['edges with a loop', 'a,a,2\na,b,1\n', 'csv-edges', 'qubo', { a: 2, 'a b': 1 }],
    ['unknown headings', 'von;nach;Gewicht\na;b;1\nb;c;-2,5\n', 'csv-edges', 'maxcut', NAMED],
    ['more columns', ',Weight,Id,Source,Target\n0,1,9,a,b\n1,-2.5,8,b,c\n', 'csv-edges', 'maxcut', NAMED],
    ['a title and a margin', 'sep=,\nRoads,,,\n,,,\n,a,b,1\n,b,c,-2.5\n', 'csv-edges', 'maxcut', NAMED],
    ['names with spaces', 'from\tto\tw\nNew York\t"A, B"\t2\n', 'csv-edges', 'maxcut', { 'A, B New York': 2 }],
    ['one name in two forms', 'e\u0301,a,1\n\u00e9,a,1\n', 'csv-edges', 'maxcut', { 'a \u00e9': 2 }],
    ['names that look like numbers', '007,7,1\n7.0,1e1,2\n', 'csv-edges', 'maxcut', { '007 7': 1, '1e1 7': 2 }],
    ['points between thousands', 'a;b;1.234\nb;c;0,5\n', 'csv-edges', 'maxcut', { 'a b': 1234, 'b c': 0.5 }],
    ['an adjacency matrix', '0,1,0\n1,0,-2.5\n0,-2.5,0\n', 'csv-matrix', 'maxcut', PATH],
    ['a symmetric Q', '1 2 0\n2 0 0\n0 0 0\n', 'csv-matrix', 'qubo', { 1: 1, '1 2': 4 }],
    ['a lopsided Q', '0,1,0,0\n2,0,0,0\n0,0,0,0\n0,0,0,0\n', 'csv-matrix', 'qubo', { '1 2': 3 }],
    ['a blank diagonal', ',5,2,2\n5,,0,0\n2,0,,0\n2,0,0,\n', 'csv-matrix', 'maxcut', { '1 2': 5, '1 3': 2, '1 4': 2 }],
    ['a blank triangle', '1,,,\n2,0,,\n0,0,0,\n0,0,0,3\n', 'csv-matrix', 'qubo', { 1: 1, '1 2': 2, 4: 3 }],
    ['names on both sides', ',a,b,c\na,0,1,0\nb,1,0,-2.5\nc,0,-2.5,0\n', 'csv-matrix', 'maxcut', NAMED],
    ['rows in another order', 'Q,a,b,c\nc,0,0,0\na,0,1,0\nb,0,0,-2.5\n', 'csv-matrix', 'maxcut', NAMED],
    ['names as R writes them', 'a b c\na 0 1 0\nb 0 0 -2.5\nc 0 0 0\n', 'csv-matrix', 'maxcut', NAMED],
    ['names above', 'a,b,c\n0,1,0\n1,0,-2.5\n0,-2.5,0\n', 'csv-matrix', 'maxcut', NAMED],
    ['names beside', 'a,0,1,0\nb,1,0,-2.5\nc,0,-2.5,0\n', 'csv-matrix', 'maxcut', NAMED],
    ['numbers on both sides', ',0,1\n0,3,1\n1,0,0\n', 'csv-matrix', 'qubo', { 0: 3, '0 1': 1 }],
    ['numbers above', '0,1,2,3\n7,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n', 'csv-matrix', 'qubo', { 0: 7, '0 1': 1 }],
  ])('%s', (_, text, format, kind, terms) => {
    const file = read(text);
    expect([file.format, file.model.kind, termsOf(file.model)]).toEqual([format, kind, terms]);
    expect(file.model.sense).toBe(kind === 'maxcut' ? 'max' : 'min');
  });

  it('keeps declared variables that no entry uses, and sorts those that are numbers', () => {
    expect(read('4 1\n1 2 1\n').model.names).toEqual(['1', '2', '3', '4']);
    expect(read('p qubo 0 3 0 1\n0 1 1\n').model.names).toEqual(['0', '1', '2']);
    expect(read('# vartype=SPIN\n10 9 1\n9 100 1\n').model.names).toEqual(['9', '10', '100']);
    expect(read(bqm()).model).toMatchObject({ names: ['x10', '7', '[0,1]'], offset: 1.5 });
  });

  it.each<[string, (text: string) => string | Buffer]>([
    ['gzip', (text) => gzipSync(text)],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['Latin-1 in gzip', (text) => gzipSync(Buffer.from(text, 'latin1'))],
    ['tabs', (text) => text.replaceAll(' ', '\t')],
    ['a fence', (text) => `\`\`\`\n${text}\`\`\`\n`],
  ])('reads through %s', (_, disguise) => {
    expect(termsOf(read(disguise('3 2\n1  2 1\n 2 3 -2.5\n')).model)).toEqual(PATH);
    expect(termsOf(read(disguise('Köln,b,2\n')).model)).toEqual({ 'Köln b': 2 });
  });
});

describe('a file that could mean two things', () => {
  const triples = '2 1\n1 2 5\n';

  it('follows the format, the problem or the name that it is given', () => {
    for (const options of [{ format: 'biqmac-sparse' }, { problem: 'qubo' }, { name: 'a.sparse.gz' }] as const)
      expect(termsOf(read(triples, options).model)).toEqual({ '1 2': 10 });
    expect(termsOf(read('2 2\n1 1 9\n1 2 5\n', { name: 'G7.txt' }).model)).toEqual({ '1 2': 5 });
    expect(read('0 1 5\n', { format: 'dimod-coo', problem: 'ising' }).model.kind).toBe('ising');
    expect(read('a,b,1\n', { name: 'my_qubo.csv' }).model.kind).toBe('qubo');
    expect(read('a,b,1\n', { name: 'advertising.csv' }).model.kind).toBe('maxcut');
    expect(termsOf(read('1,2\n2,0\n', { format: 'csv-matrix', problem: 'ising' }).model)).toEqual({ 1: 1, '1 2': 2 });
    expect(termsOf(read('a\tb\t1.234\n', { decimalMark: 'comma' }).model)).toEqual({ 'a b': 1234 });
    expect(read(triples, { sense: 'min' }).notes[0]).toContain('a cut to minimise');
  });

  it.each([
    [triples, 'Read as Gset: a cut to maximise, since it has none of the diagonal entries'],
    ['2 2\n1 2 5\n2 2 1\n', 'Read as Biq Mac sparse: a QUBO to minimise, since line 3 is a diagonal entry'],
    ['3 3\n1 2 5\n2 3 1\n2 1 5\n', 'Line 4 has the same pair as line 2; their weights were added.'],
    ['a;b;1,234\n', 'the comma was taken for the decimal mark'],
    ['Paris,b,1\nPARIS.,b,1\n', '"Paris" and "PARIS." are different variables.'],
    ['source,target\na,b\n', 'Line 1 was taken for headings, and every weight is 1.'],
    ['0,1,0\n1,0,0\n0,0,0\n', 'each pair counts once'],
  ])('says how it read %j', (text, note) => {
    expect(read(text).notes.join(' ')).toContain(note);
  });
});
