import { expect, it } from 'vitest';
import { ANSWER_PREVIEW } from '../../electron/api/optimize-sheet.ts';
import type { View } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { openBook, rows, typing } from '../history/support.ts';

/** Weights in A, choices in B, their total in D1 and its limit in E1. The answer takes the first and the third. */
async function solved() {
  const book = await openBook();
  const { service, sheet } = book;
  const model = {
    objective: { goal: 'max', cell: 'D1' },
    decisions: [{ cells: 'B2:B4', kind: 'binary' }],
    constraints: [{ left: 'D1', relation: '<=', right: 'E1' }],
    nonNegative: true,
  };
  await book.runAll(
    { type: 'pasteText', row: 1, column: 0, text: '3\t0\n5\t0\n4\t0' },
    typing('D1', '=SUMPRODUCT(A2:A4,B2:B4)'),
    typing('E1', '7'),
    { type: 'setModel', model },
  );
  const { basis, sheets } = await book.state();
  const cells = Object.fromEntries([1, 0, 1].map((value, i) => [`${sheets[0]!.name}!B${i + 2}`, value]));
  const text = async (area: string) => (await service.request('sheet.copy', { sheet, area: areaNamed(area) })).text;
  return { ...book, text, tryAnswer: () => service.request('workbook.tryAnswer', { sheet, basis, cells }) };
}

it('previews an answer with what follows from it, saves nothing, and keeps it as one step', async () => {
  const book = await solved();
  const [before, { revision }] = [book.cells(), await book.state()];
  const { objective, changes } = await book.tryAnswer();
  expect(objective).toBe(7);
  const params = { sheet: book.sheet, area: areaNamed('A1:E4') };
  const view = (await book.service.request('checkpoints.read', {
    ...ANSWER_PREVIEW,
    method: 'sheet.view',
    params,
  })) as View;
  const marked = view.cells
    .filter(({ changed }) => changed)
    .map(({ row, column, text }) => `${row} ${column}: ${text}`);
  expect(marked.sort()).toEqual(['0 3: 7', '1 1: 1', '3 1: 1']);
  expect([book.cells(), (await book.state()).revision]).toEqual([before, revision]);

  await book.run({ type: 'keepAnswer', cells: changes });
  expect(await book.text('D1')).toBe('7');
  await book.run({ type: 'undo' });
  expect(book.cells()).toEqual(before);
});

it('carries an answer past inserted and deleted rows and a new name of the sheet', async () => {
  const book = await solved();
  await book.runAll(rows('insertLines', 3, 2), rows('deleteLines', 5), rows('insertLines', 1));
  await book.run({ type: 'renameSheet', name: 'My pack' });
  const { objective, changes } = await book.tryAnswer();
  expect(objective).toBe(7);
  await book.run({ type: 'keepAnswer', cells: changes });
  expect(await book.text('A3:B6')).toBe('3\t1\n\t0\n\t0\n4\t1');
});

it('carries an answer to where its cells were cut and pasted', async () => {
  const book = await solved();
  await book.run({ type: 'moveCells', row: 2, column: 0, from: { sheet: book.sheet, area: areaNamed('A2:B4') } });
  expect((await book.tryAnswer()).changes.map(({ row, value }) => [row, value])).toEqual([
    [2, 1],
    [4, 1],
  ]);
});

it('has nothing to keep once the answer breaks a constraint, or its cells are gone', async () => {
  const book = await solved();
  await book.run(typing('E1', '5.5'));
  expect(await book.tryAnswer()).toMatchObject({ objective: null, changes: [], violations: [{ left: 7, by: 1.5 }] });
  await book.run({ type: 'deleteLines', axis: 'columns', index: 1, count: 1 });
  await expect(book.tryAnswer()).rejects.toThrow(/deleted/);
});
