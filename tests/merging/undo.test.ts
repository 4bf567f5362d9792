import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { listNames } from '../../electron/workbook/data/names.ts';
import { styleAt } from '../../electron/workbook/document/formats.ts';
import { hiddenLines } from '../../electron/workbook/document/hidden-lines.ts';
import { itemKind } from '../../electron/workbook/document/items.ts';
import { columnWidths } from '../../electron/workbook/document/reading.ts';
import type { Transaction } from '../../electron/workbook/document/transaction.ts';
import { sparingOthers } from '../../electron/workbook/document/undo.ts';
import { readFormula } from '../../electron/workbook/editing/entry.ts';
import type { Formula } from '../../electron/workbook/formula/formula.ts';
import { exchange, pair, type Replica } from './support.ts';

const A1 = areaNamed('A1');
const NOTE = itemKind('note', z.number());
const formulaOf = ({ document }: Transaction, n: number) =>
  readFormula(document, { sheet: 1, row: 0, column: 0 }, `=${n}`) as Formula;

/** Each writes the nth of some values to one register, and reads that. */
const KINDS: Record<string, [(edit: Transaction, n: number) => void, (replica: Replica) => unknown]> = {
  'a cell': [(edit, n) => edit.setScalar(1, A1, n), (replica) => replica.inputs()],
  'a formula': [(edit, n) => edit.setFormula(1, A1, formulaOf(edit, n)), (replica) => replica.inputs()],
  'a format': [
    (edit, n) => edit.setFormat(1, A1, 'indent', String(n)),
    ({ document }) => styleAt(document, { sheet: 1, row: 0, column: 0 }),
  ],
  'a width': [(edit, n) => edit.setColumnWidth(1, 0, 0, 50 + n), ({ document }) => columnWidths(document, 1)],
  'a name': [(edit, n) => edit.defineName(null, 'Rate', formulaOf(edit, n)), ({ document }) => listNames(document)],
  'an item': [
    (edit, n) => edit.setItem(NOTE, 1, 'key', { data: n, regions: [] }),
    ({ document }) => document.items.of(NOTE, 1),
  ],
  "a sheet's name": [
    (edit, n) => edit.apply({ kind: 'nameSheet', sheet: 1, name: `Plan ${n}` }),
    ({ document }) => document.sheetNames.get(1),
  ],
  'a setting': [
    (edit, n) => edit.apply({ kind: 'setIteration', iteration: { limit: n, tolerance: 0 } }),
    ({ document }) => document.iteration,
  ],
};

/** Returns the way to undo it. */
function undoable({ workbook, document }: Replica, edit: (transaction: Transaction) => void): () => void {
  const reversals = workbook.transact(edit);
  workbook.recalculate();
  return () => {
    workbook.transact((undo) => {
      for (const reversal of reversals) for (const part of sparingOthers(document, reversal)) undo.apply(part);
    });
    workbook.recalculate();
  };
}

describe('undo', () => {
  it.each(Object.entries(KINDS))("takes back %s, and stops at another's edit of it", (_, [write, read]) => {
    const [ann, bob] = pair();
    const undoFirst = undoable(ann, (edit) => write(edit, 1));
    exchange(ann, bob);
    undoable(bob, (edit) => write(edit, 2));
    exchange(ann, bob);
    const bobs = read(bob);
    undoFirst();
    expect(read(ann)).toEqual(bobs);

    const undoThird = undoable(ann, (edit) => write(edit, 3));
    expect(read(ann)).not.toEqual(bobs);
    undoThird();
    undoFirst();
    expect(read(ann)).toEqual(bobs);
  });

  it('leaves hidden the rows that another has hidden too', () => {
    const [ann, bob] = pair();
    const undo = undoable(ann, (edit) => edit.hideLines(1, 'rows', 0, 3, 'hand', true));
    exchange(ann, bob);
    undoable(bob, (edit) => edit.hideLines(1, 'rows', 1, 1, 'hand', true));
    exchange(ann, bob);
    undo();
    expect([0, 1, 2, 3].filter((row) => hiddenLines(ann.document, 1, 'rows').has(row))).toEqual([1]);
  });

  it('brings back the value that had lost to the edit', () => {
    const [ann, bob] = pair();
    ann.set('A2', 'ann');
    bob.set('A1:A3', 'bob');
    exchange(ann, bob);
    bob.run({ type: 'undo' });
    exchange(ann, bob);
    expect([ann.inputs(), ann.conflicts()]).toEqual([['A2 ann'], []]);
  });

  it.each([
    ['rows', 'A2', 'A1 bob'],
    ['columns', 'B1', 'A1 bob'],
  ])('of an insert keeps the %s that another has filled', (axis, cell, left) => {
    const [ann, bob] = pair();
    ann.run({ type: 'insertLines', axis, index: 0, count: 3 });
    exchange(ann, bob);
    bob.set(cell, 'bob');
    exchange(ann, bob);
    ann.run({ type: 'undo' });
    exchange(ann, bob);
    expect(bob.inputs()).toEqual([left]);
  });

  it('keeps a new sheet that another has filled, and removes one that nobody has', () => {
    const [ann, bob] = pair();
    for (const name of ['Used', 'Unused']) ann.run({ type: 'addSheet', name });
    exchange(ann, bob);
    const sheet = bob.document.identities.sheets.nameOf(bob.document.findSheet('Used')!);
    bob.run({ type: 'enter', sheet, area: A1, text: 'bob' });
    exchange(ann, bob);
    for (let step = 0; step < 2; step++) ann.run({ type: 'undo' });
    expect([...ann.document.sheetNames.values()]).toEqual(['Sheet1', 'Other', 'Used']);
  });

  it('does not bring back a row that another has deleted later', () => {
    const [ann, bob] = pair();
    ann.set('A1', 'gone');
    exchange(ann, bob);
    for (const replica of [ann, bob]) replica.run({ type: 'deleteLines', axis: 'rows', index: 0, count: 1 });
    exchange(ann, bob);
    ann.run({ type: 'undo' });
    expect(ann.inputs()).toEqual([]);
  });
});
