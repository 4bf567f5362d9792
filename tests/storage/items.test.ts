import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { itemKind } from '../../electron/workbook/document/items.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { createWarp, editWarp, tamper } from './support.ts';

const SHEET = 1;
const NOTE = itemKind('note', z.object({ text: z.string() }));
const noteOn = (area: string, text = 'Check') => ({
  data: { text },
  regions: [{ sheet: SHEET, area: areaNamed(area) }],
});

function withNote() {
  const path = createWarp(join(temporaryFolder(), 'book.warp'));
  const book = editWarp(path);
  book.workbook.transact((transaction) => transaction.setItem(NOTE, SHEET, 'a', noteOn('B2:C5')));
  return Object.assign(book, { path, notes: () => book.file.document.items.of(NOTE, SHEET) });
}

describe('an item', () => {
  it('follows inserted and deleted lines, and loses its range with the last of them', () => {
    using book = withNote();
    book.run({ type: 'insertLines', axis: 'rows', index: 2, count: 3 });
    book.run({ type: 'deleteLines', axis: 'columns', index: 0, count: 2 });
    expect(book.notes()).toEqual([{ key: 'a', ...noteOn('A2:A8') }]);
    book.run({ type: 'deleteLines', axis: 'columns', index: 0, count: 1 });
    expect(book.notes()[0]!.regions).toEqual([null]);
  });

  it('is put back by the inverse of its change', () => {
    using book = withNote();
    const inverse = book.workbook.transact((transaction) => transaction.setItem(NOTE, SHEET, 'a', null));
    expect(book.notes()).toEqual([]);
    book.workbook.transact((transaction) => inverse.forEach(({ change }) => transaction.apply(change)));
    expect(book.notes()).toEqual([{ key: 'a', ...noteOn('B2:C5') }]);
  });

  it('is kept in a .warp of format 3, and passed over by a kind that it does not fit', () => {
    const book = withNote();
    book[Symbol.dispose]();
    expect(tamper(book.path, 'PRAGMA user_version')[0]!.user_version).toBe(3);
    using file = WarpFile.open(book.path);
    expect(file.document.items.of(NOTE, SHEET)).toEqual([{ key: 'a', ...noteOn('B2:C5') }]);
    expect(file.document.items.find(itemKind('note', z.number()), SHEET, 'a')).toBeUndefined();
  });
});
