/** A formula goes on reading the table or name that its author meant, whatever others call theirs. */
import { describe, expect, it } from 'vitest';
import { cellName } from '../../electron/api/grid.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { listNames } from '../../electron/workbook/data/names.ts';
import { readFormula } from '../../electron/workbook/editing/entry.ts';
import type { Formula } from '../../electron/workbook/formula/formula.ts';
import { openBook, typing } from '../history/support.ts';
import { tamper } from '../storage/support.ts';
import { Replica, exchange, pair, replicas } from './support.ts';

/** Each formula of the first sheet, with its cell and value. */
const formulas = (replica: Replica): string[] =>
  replica
    .contents()[0]!
    .cells.flatMap(({ row, column, input, text }) =>
      input.startsWith('=') ? `${cellName(row, column)} ${input} ${text}` : [],
    );

/** A table of one price in the column, and their sum in H. */
function addTable(replica: Replica, column: number, price: number): void {
  replica.run({ type: 'pasteText', row: 0, column, text: `Price\n${price}` });
  replica.run({ type: 'createTable', area: { top: 0, left: column, bottom: 1, right: column }, hasHeader: true });
  replica.set(`H${price}`, '=SUM(Table1[Price])');
}

const define = (replica: Replica, name: string, formula: string, more = {}): void =>
  replica.run({ type: 'defineName', name, scope: null, formula, ...more });

const idOf = ({ document }: Replica, name: string): string =>
  document.identities.sheets.nameOf(document.findSheet(name)!);

/** They have the table Table1 and the name Rate as an import or an older file has them. */
const imported = () =>
  pair((transaction, sheet) => {
    const columns = ['Price'];
    const read = (text: string) => readFormula(transaction.document, { sheet, row: 0, column: 0 }, text) as Formula;
    transaction.setScalar(sheet, areaNamed('A1'), 'Price');
    transaction.setScalar(sheet, areaNamed('A2'), 7);
    transaction.setFormula(sheet, areaNamed('H7'), read('=SUM(Table1[Price])*Rate'));
    const area = areaNamed('A1:A2');
    transaction.defineTable({ name: 'Table1', sheet, area, columns, hasHeader: true, hasTotals: false, style: null });
    transaction.defineName(null, 'Rate', read('=10'));
  });

describe('tables that were given one name', () => {
  it('all stay, in any order of delivery', () => {
    const all = replicas(3);
    const origin = new Replica(all[0]!.document);
    all.forEach((replica, place) => addTable(replica, 2 * place, place + 1));
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const reader = new Replica(origin.document);
      for (let step = 0; step < 3; step++) for (const from of order) reader.receive(all[Number(from)]!.sent[step]!);
      const expected = ['H1 =SUM(Table1[Price]) 1', 'H2 =SUM(Table1_2[Price]) 2', 'H3 =SUM(Table1_3[Price]) 3'];
      expect(formulas(reader)).toEqual(expected);
      expect(formulas(new Replica(reader.document))).toEqual(expected);
    }
  });

  it('keep their formulas through undo and redo, and one that is gone reads no other', () => {
    const [ann, bob] = pair();
    addTable(ann, 0, 1);
    addTable(bob, 2, 2);
    bob.run({ type: 'clear', area: areaNamed('H2') });
    exchange(ann, bob);
    bob.run({ type: 'undo' });
    ann.run({ type: 'deleteLines', axis: 'columns', index: 0, count: 1 });
    exchange(ann, bob);
    expect(formulas(ann)).toEqual(['G1 =SUM(Table1_2[Price]) #REF!', 'G2 =SUM(Table1[Price]) 2']);
    ann.run({ type: 'undo' });
    expect(formulas(ann)).toEqual(['H1 =SUM(Table1[Price]) 1', 'H2 =SUM(Table1_2[Price]) 2']);
  });

  it('last through merging, compacting and reopening, and a restore takes a rename back', async () => {
    const book = await openBook();
    await book.service.saveCopy(`${book.path}.warp`);
    const away = await openBook(`${book.path}.warp`);
    await book.runAll(typing('A1:A2', '1'), typing('A1', 'Price'));
    await away.runAll(typing('C1:C2', '2'), typing('C1', 'Price'));
    await away.runAll({ type: 'createTable', area: areaNamed('C1:C2'), hasHeader: true }, typing('H2', '=Table1'));
    await book.service.request('workbook.merge', { path: away.path });
    const before = await book.name('Before');
    await book.run({ type: 'renameTable', table: 'Table1', name: 'Sales' });
    expect(await book.diff(before)).toEqual(['changed Table name: Table1 > Sales']);
    await away.runAll({ type: 'createTable', area: areaNamed('E1:E2'), hasHeader: true }, typing('H3', '=Table2'));
    await book.runAll({ type: 'createTable', area: areaNamed('A1:A2'), hasHeader: true }, typing('H1', '=Table1'));
    await book.run({ type: 'renameTable', table: 'Table1', name: 'Table2' });
    await book.service.request('workbook.merge', { path: away.path });
    await book.service.request('checkpoints.compact', {});
    await book.service.close();
    const reopened = await openBook(book.path);
    expect(reopened.cells()).toMatchObject({ H1: '=Table2_2', H2: '=Sales', H3: '=Table2' });
    await reopened.run({ type: 'restore', checkpoint: before });
    expect(reopened.cells()).toEqual({ A1: 'Price', A2: '1', C1: 'Price', C2: '2', H2: '=Table1' });
  });

  it('take a file that only merges them to format 4', async () => {
    const book = await openBook();
    await book.service.saveCopy(`${book.path}.warp`);
    const away = await openBook(`${book.path}.warp`);
    await away.run({ type: 'createTable', area: areaNamed('A1:A2'), hasHeader: true });
    await book.service.request('workbook.merge', { path: away.path });
    await book.service.close();
    expect(tamper(book.path, 'PRAGMA user_version')).toEqual([{ user_version: 4 }]);
  });
});

describe('a rename', () => {
  it('is followed by formulas that were typed meanwhile, and holds beside other edits', () => {
    const [ann, bob] = imported();
    ann.run({ type: 'renameTable', table: 'Table1', name: 'Sales' });
    define(ann, 'Factor', '=10', { replaces: { name: 'Rate', scope: null } });
    addTable(ann, 2, 2);
    bob.set('A3', '1');
    bob.set('H1', '=ROWS(Table1)*rate');
    bob.set('H7', '=SUM(Table1[Price])*Rate+1');
    exchange(ann, bob);
    expect(formulas(bob)).toEqual([
      'H1 =ROWS(Sales)*Factor 20',
      'H2 =SUM(Table1[Price]) 2',
      'H7 =SUM(Sales[Price])*Factor+1 81',
    ]);
    expect(bob.conflicts()).toEqual([]);
  });

  it('is followed on another replica whatever the name was', () => {
    const [ann, bob] = pair();
    define(ann, '__proto__', '=3');
    ann.set('H1', '=__proto__');
    define(ann, 'Rate', '=3', { replaces: { name: '__proto__', scope: null } });
    exchange(ann, bob);
    expect(formulas(bob)).toEqual(['H1 =Rate 3']);
  });

  it('frees the former name, until it is undone', () => {
    const [ann] = imported();
    define(ann, 'Factor', '=10', { replaces: { name: 'Rate', scope: null } });
    ann.set('H1', '=Rate&"Rate"');
    expect(formulas(ann)).toEqual(['H1 =Rate&"Rate" #NAME?', 'H7 =SUM(Table1[Price])*Factor 70']);
    for (let step = 0; step < 2; step++) ann.run({ type: 'undo' });
    expect(formulas(ann)).toEqual(['H7 =SUM(Table1[Price])*Rate 70']);
  });
});

describe('defined names that were given one name', () => {
  it('both stay, also for formulas that were typed first and for each other', () => {
    const [ann, bob] = pair();
    for (const [place, replica] of [ann, bob].entries()) {
      replica.set(`H${place + 1}`, '=Twice(Rate)');
      define(replica, 'Rate', `=${place + 1}`);
      define(replica, 'Twice', '=LAMBDA(x,IF(x>9,x,Twice(x*10)+Rate))');
    }
    exchange(ann, bob);
    expect(formulas(ann)).toEqual(['H1 =TWICE(Rate) 11', 'H2 =TWICE_2(Rate_2) 22']);
    expect(listNames(ann.document).map(({ name }) => name)).toEqual(['Rate', 'Rate_2', 'Twice', 'Twice_2']);
  });

  it("do not hide a table, or each other when one is a sheet's own", () => {
    const [ann, bob] = pair();
    addTable(ann, 0, 1);
    define(ann, 'Rate', '=3');
    ann.set('H3', '=Rate');
    define(bob, 'Table1', '=2');
    define(bob, 'Rate', '=4', { scope: idOf(bob, 'Sheet1') });
    bob.set('H2', '=Table1*Rate');
    exchange(ann, bob);
    expect(formulas(ann)).toEqual(['H1 =SUM(Table1_2[Price]) 1', 'H2 =Table1*Rate 8', 'H3 =Rate_2 3']);
  });

  it('are told apart on sheets that were given one name', () => {
    const [ann, bob] = pair();
    const name = 'x'.repeat(31);
    for (const [place, replica] of [ann, bob].entries()) {
      replica.run({ type: 'addSheet', name });
      define(replica, 'Rate', `=${place + 1}`, { scope: idOf(replica, name) });
      replica.set(`H${place + 1}`, `=${name}!Rate`);
    }
    exchange(ann, bob);
    expect(formulas(ann)).toEqual([`H1 ='${name.slice(4)} (2)'!Rate 1`, `H2 =${name}!Rate 2`]);
  });

  it('take over the formulas of one that was deleted', () => {
    const [ann] = imported();
    ann.run({ type: 'deleteName', name: 'Rate', scope: null });
    define(ann, 'Rate', '=2');
    expect(formulas(ann)).toEqual(['H7 =SUM(Table1[Price])*Rate 14']);
  });
});
