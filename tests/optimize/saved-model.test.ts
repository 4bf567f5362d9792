import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { EMPTY_MODEL, type OptimizationModel } from '../../electron/api/optimize.ts';
import { describeModels } from '../../electron/optimize/fields.ts';
import { savedModel } from '../../electron/optimize/saved-model.ts';
import { openSnapshot, takeSnapshot } from '../../electron/optimize/snapshot.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { beginDocument, finishDocument } from '../../electron/workbook/creation.ts';
import { listNames } from '../../electron/workbook/data/names.ts';
import { sourceOf } from '../../electron/workbook/files/exporter.ts';
import { Importer } from '../../electron/workbook/files/importer.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { smallParts } from '../../electron/workbook/files/xlsx/package-parts.ts';
import { StyleTable } from '../../electron/workbook/files/xlsx/style-table.ts';
import { describeNames } from '../../electron/workbook/inspection.ts';
import { storeModel } from '../../electron/workbook/optimizing/stored-model.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { describeWithShared, sharedPath, sharedTable } from '../support/shared-data.ts';
import { sheet } from '../support/sheet.ts';

const CPU = { backend: 'cpu', device: 0 } as const;

const PLAN: OptimizationModel = {
  objective: { goal: 'min', cell: '$d$1' },
  decisions: [
    { cells: 'A1:A3,B1', kind: 'integer', lower: -2, upper: 9 },
    { cells: 'Picks', kind: 'binary' },
  ],
  constraints: [
    { left: 'C1:C3', relation: '<=', right: "'My data'!A1:A3" },
    { left: '4', relation: '<=', right: 'D2' },
    { left: 'A1:A3', relation: 'allDifferent' },
  ],
  nonNegative: false,
};

function plan(model = PLAN) {
  const book = sheet({ D1: '=SUM(A1:B3)' });
  book.run({ type: 'addSheet', name: 'My data' });
  book.run({ type: 'defineName', name: 'Picks', scope: null, formula: '=$B$2:$B$3' });
  book.run({ type: 'setModel', model });
  return Object.assign(book, { model: () => savedModel(book.workbook.document) });
}

/** As an import leaves them, in this release or an earlier one. */
function withNames(names: Record<string, string>, isLocal = true) {
  const transaction = beginDocument();
  const importer = new Importer(transaction);
  for (const name of ['Report', 'Plan']) importer.addSheet(name);
  for (const [name, text] of Object.entries(names))
    importer.defineName(`solver_${name}`, text, isLocal ? 1 : undefined);
  return finishDocument(transaction).document;
}

describe('a saved model', () => {
  it('follows inserted rows, renamed sheets and names, and cut and paste', () => {
    using book = plan();
    book.run({ type: 'insertLines', axis: 'rows', index: 1, count: 2 });
    book.run({ type: 'renameSheet', sheet: book.id('My data'), name: 'Limits' });
    const replaces = { name: 'Picks', scope: null };
    book.run({ type: 'defineName', name: 'Chosen', scope: null, formula: '=$B$4:$B$5', replaces });
    book.run({ type: 'moveCells', row: 8, column: 5, from: { sheet: book.id(), area: areaNamed('D1') } });
    expect(book.model()).toMatchObject({
      sheet: 'Sheet1',
      objective: { cell: 'F9' },
      decisions: [{ cells: 'A1:A5,B1' }, { cells: 'Chosen' }],
      constraints: [{ left: 'C1:C5', right: 'Limits!A1:A3' }, { left: '4', right: 'D4' }, { left: 'A1:A5' }],
    });
  });

  it('loses deleted cells until undo, is undone itself, and reaches another replica', () => {
    using book = plan();
    const saved = book.model();
    book.run({ type: 'deleteLines', axis: 'columns', index: 3, count: 1 });
    expect(describeModels(book.workbook)[0]!.fields.objective!.problem).toMatch(/cells that have been deleted/);
    book.run({ type: 'undo' });
    using replica = openSnapshot(takeSnapshot(book.workbook.document), CPU);
    expect(savedModel(replica.document)).toEqual(saved);
    book.run({ type: 'undo' });
    expect(book.model()).toBeUndefined();
  });

  it('has what is wrong said of each field', () => {
    using book = plan({
      objective: { goal: 'max', cell: 'D1:D2' },
      decisions: ['D1', '7', 'Nothing', 'A:A'].map((cells) => ({ cells, kind: 'binary' })),
      constraints: [
        { left: 'A1:A3', relation: '=', right: 'B1:B2' },
        { left: 'SUM(A1', relation: '=', right: '' },
        { left: 'Picks', relation: '=', right: 'SUM(A1:A3)/2' },
      ],
      nonNegative: true,
    });
    const { fields } = describeModels(book.workbook)[0]!;
    const wrong = Object.entries(fields).flatMap(([field, it]) => (it?.problem ? `${field}: ${it.problem}` : []));
    expect(wrong).toEqual(
      [
        /^objective: .* one cell/,
        /^decision 0: .* overwrite/,
        /^decision 1: Enter cells/,
        /^decision 2: .* not a cell, a range or a defined name/,
        /^decision 3: .* limit/,
        /^right 0: The left has 3 cells and the right 2/,
        /^left 1: .* closing bracket/,
        /^right 1: Enter cells or a number/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(fields['left 2']!.areas).toEqual([{ sheet: book.id(), area: areaNamed('B2:B3') }]);
  });

  it("is exported as Excel's Solver keeps one, and comes back", async () => {
    using book = plan();
    const parts = smallParts(sourceOf(book.workbook), new StyleTable(undefined));
    const written = parts['xl/workbook.xml']!.matchAll(/name="solver_(\w+)" localSheetId="0" hidden="1">([^<]*)/g);
    expect(Object.fromEntries(written.map(([, name, text]) => [name, text]))).toMatchObject({
      adj: 'Sheet1!$A$1:$A$3,Sheet1!$B$1,Picks',
      opt: 'Sheet1!$D$1',
      typ: '2',
      neg: '2',
      num: '10',
      rel1: '4',
      rhs2: '-2',
      rel7: '5',
      lhs9: 'Sheet1!$D$2',
      rel9: '3',
      rel10: '6',
    });

    const path = join(temporaryFolder(), 'plan.xlsx');
    await exportFile(book.workbook, path);
    const back = savedModel((await importFile(path)).document)!;
    expect(back).toMatchObject({ objective: { goal: 'min', cell: 'D1' }, nonNegative: false });
    expect(back.decisions).toEqual([
      { cells: 'A1:A3', kind: 'integer' },
      { cells: 'B1', kind: 'integer' },
      { cells: 'Picks', kind: 'binary' },
    ]);
    expect(back.constraints.map((it) => Object.values(it).join(' '))).toEqual([
      ...['A1:A3 >= -2', 'A1:A3 <= 9', 'B1 >= -2', 'B1 <= 9'],
      ...["C1:C3 <= 'My data'!A1:A3", 'D2 >= 4', 'A1:A3 allDifferent'],
    ]);
  });
});

describe("the names of Excel's Solver", () => {
  const NAMES = {
    adj: 'Plan!$A$1:$A$4',
    opt: 'Plan!$B$1',
    num: '1',
    lhs1: 'Plan!$A$1:$A$2',
    rel1: '5',
    rhs1: 'binary',
  };

  it.each([true, false])('are read with a target value, whether local (%s) or not', (isLocal) => {
    expect(savedModel(withNames({ ...NAMES, typ: '3', val: '-2.5', neg: '2' }, isLocal))).toEqual({
      sheet: 'Plan',
      objective: { goal: 'value', cell: 'B1', value: -2.5 },
      decisions: [
        { cells: 'A1:A4', kind: 'continuous' },
        { cells: 'A1:A2', kind: 'binary' },
      ],
      constraints: [],
      nonNegative: false,
    });
  });

  it('may ask for integer constraints to be ignored', () => {
    const [, relaxed] = savedModel(withNames({ ...NAMES, rlx: '1' }))!.decisions;
    expect(relaxed).toEqual({ cells: 'A1:A2', kind: 'continuous', lower: 0, upper: 1 });
  });

  it.each([
    [{ num: '2' }, /solver_lhs2 .* is missing/],
    [{ num: '1E9' }, /solver_num .* cannot be 1E9/],
    [{ rel1: '7' }, /solver_rel1 .* cannot be 7/],
    [{ typ: '0' }, /solver_typ/],
    [{ lhs1: 'Plan!$A$4:$A$5' }, /A4:A5 as binary, but those are not all decision cells/],
  ])('are refused with %j', (damage, reason) => {
    expect(() => savedModel(withNames({ ...NAMES, ...damage }))).toThrow(reason);
  });

  it('are not listed, and do not come back once the model is emptied', () => {
    using workbook = new Workbook(withNames({ ...NAMES, tol: '0.01', notes: '1' }), CPU);
    const { document } = workbook;
    const planSheet = document.findSheet('Plan')!;
    const listed = [...listNames(document), ...describeNames(document, planSheet)];
    expect(listed.map(({ name }) => name)).toEqual(['solver_notes', 'solver_notes']);
    workbook.transact((transaction) => storeModel(transaction, planSheet, EMPTY_MODEL));
    expect(savedModel(document)).toBeUndefined();
    expect(sourceOf(workbook).names.map(({ name }) => name)).toEqual(['solver_tol', 'solver_notes']);
  });
});

describeWithShared('solver-workbooks', 'models made in Excel', () => {
  it('are read without their stale entries, and survive being saved here and exported', async () => {
    for (const { file, sheet: name, sense, objective_cell, constraints } of sharedTable(
      'solver-workbooks/expected.csv',
    )) {
      using workbook = new Workbook((await importFile(sharedPath('solver-workbooks', file!))).document, CPU);
      const model = savedModel(workbook.document)!;
      expect(model).toMatchObject({ sheet: name, objective: { goal: sense, cell: objective_cell } });
      const whole = model.decisions.filter(({ kind }) => kind !== 'continuous');
      expect(model.constraints.length + whole.length).toBe(Number(constraints));
      expect(describeModels(workbook)).toHaveLength(1);

      workbook.transact((transaction) => storeModel(transaction, workbook.document.findSheet(name!)!, model));
      workbook.recalculate();
      const path = join(temporaryFolder(), file!);
      await exportFile(workbook, path);
      expect(savedModel((await importFile(path)).document)).toEqual(model);
    }
  });
});
