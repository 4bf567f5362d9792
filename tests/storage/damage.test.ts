import * as fc from 'fast-check';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { contentsAt, contentsOf, createWarp, editWarp, filesIn, tamper } from './support.ts';

const ONE_SENTENCE = /^Cannot open book\.warp: [^\p{Cc}]+\.$/u;

/** A closed file whose log takes several pages. */
function sample() {
  const path = createWarp(join(temporaryFolder(), 'book.warp'));
  using book = editWarp(path);
  book.run({ type: 'pasteText', row: 0, column: 3, text: Array.from({ length: 600 }, (_, i) => i / 4).join('\n') });
  for (let row = 1; row <= 30; row++) book.enter(`A${row}`, row % 2 ? `${row}` : `=A${row - 1}*2`);
  return path;
}

function expectRefusedUntouched(path: string, message: string | RegExp) {
  const before = filesIn(dirname(path));
  expect(() => WarpFile.open(path)).toThrow(message);
  expect(() => WarpFile.openCopy(path)).toThrow(message);
  expect(filesIn(dirname(path))).toEqual(before);
}

describe('a file that cannot be used', () => {
  it('is refused if it is from a newer version', () => {
    const path = sample();
    tamper(path, 'PRAGMA user_version = 5');
    expectRefusedUntouched(path, 'Cannot open book.warp: it was saved by a newer Warpsheet (format 5)');
  });

  it('is refused if a newer version was killed while it had upgraded only the write-ahead log', () => {
    const [live, crashed] = [sample(), join(temporaryFolder(), 'book.warp')];
    using database = new DatabaseSync(live);
    database.exec('PRAGMA user_version = 5');
    for (const suffix of ['', '-wal']) copyFileSync(live + suffix, crashed + suffix);
    expectRefusedUntouched(crashed, 'newer Warpsheet');
  });

  it('is named for what it is', () => {
    const path = join(temporaryFolder(), 'book.warp');
    expectRefusedUntouched(path, 'there is no such file');
    writeFileSync(path, '');
    expectRefusedUntouched(path, 'it is empty');
    tamper(path, 'CREATE TABLE other (x)');
    expectRefusedUntouched(path, 'it is not a Warpsheet workbook');
    writeFileSync(path, 'a,b\n1,2\n');
    expectRefusedUntouched(path, 'it is not a Warpsheet workbook');
    mkdirSync(`${path}.warp`);
    expect(() => WarpFile.open(`${path}.warp`)).toThrow('it is a folder');
  });

  it.each([
    'DELETE FROM log WHERE id = (SELECT max(id) FROM log)',
    'DELETE FROM log WHERE id = 5',
    'DELETE FROM log',
    'UPDATE log SET lamport = 1 WHERE id = 9',
    "UPDATE log SET parents = '[]' WHERE id = 9",
    'UPDATE log SET time = 9223372036854775807 WHERE id = 9',
    'UPDATE log SET part = NULL WHERE id = 9',
    "UPDATE meta SET value = 'another' WHERE key = 'workbook'",
    "UPDATE meta SET value = '3' WHERE key = 'records'",
    'DELETE FROM meta',
    'DROP TABLE log',
    'CREATE TRIGGER lose AFTER INSERT ON LOG BEGIN DELETE FROM log; END',
  ])('is refused as damaged after %s', (sql) => {
    const path = sample();
    tamper(path, sql);
    expectRefusedUntouched(path, /^Cannot open book\.warp: it is damaged \(.+\)\.$/);
  });
});

describe('any damage', () => {
  it('gives the right contents, or one sentence and an untouched file', async () => {
    const path = sample();
    const [whole, expected] = [readFileSync(path), contentsAt(path)];
    const anywhere = fc.noBias(fc.nat(whole.length - 1));
    // The headers of the file and its pages are few bytes, but they say where everything else is.
    const inHeader = fc.tuple(fc.nat(whole.length / 4096 - 1), fc.nat(120)).map(([page, at]) => page * 4096 + at);
    const place = fc.oneof(anywhere, fc.noBias(inHeader));
    const damaged = fc.oneof(
      { weight: 1, arbitrary: anywhere.map((length) => whole.subarray(0, length)) },
      { weight: 1, arbitrary: place.map((at) => Buffer.from(whole).fill(0, at, Math.min(at + 512, whole.length))) },
      {
        weight: 8,
        arbitrary: fc.tuple(place, fc.nat(7)).map(([at, bit]) => whole.with(at, whole[at]! ^ (1 << bit))),
      },
    );
    const outcomes = new Set<string>();
    const property = fc.property(damaged, fc.constantFrom('open', 'openCopy'), (bytes, how) => {
      writeFileSync(path, bytes);
      let file;
      try {
        file = WarpFile[how](path);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        expect(error.message).toMatch(ONE_SENTENCE);
        expect(filesIn(dirname(path))).toEqual({ 'book.warp': Buffer.from(bytes).toString('base64') });
        outcomes.add('refused');
        return;
      }
      using opened = file;
      expect(contentsOf(opened.document)).toEqual(expected);
      outcomes.add('opened');
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500), endOnFailure: true });
    expect(outcomes).toEqual(new Set(['opened', 'refused']));
  });
});
