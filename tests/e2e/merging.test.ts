import { expect, it } from 'vitest';
import { shell } from '../cli/support.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { AppWindow } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';

it('merges another copy, and settles its conflicts by mouse and by keyboard', async () => {
  const { run, at } = shell({ 'plan.csv': 'Item,Price\nTea,3\nCake,4\nJam,5\nTotal,=SUM(B2:B4)' });
  const derive = (from: string, to: string, ...edits: string[]) =>
    run(['recalc', from, '--out', to, ...edits.flatMap((edit) => ['--set', edit])]);
  derive('plan.csv', 'plan.warp', 'B5==SUM(B2:B4)');
  derive('plan.csv', 'unrelated.warp');
  derive('plan.warp', 'theirs.warp', 'C1=Checked', 'C2=Yes', 'C3=No', 'B2=30', 'B3:B4=40');

  await using window = await AppWindow.launch(temporaryFolder(), at('plan.warp'));
  const { page } = window;
  await window.goTo('B2');
  await window.type('10\n20\n=B3+1\n');
  await eventually(() => window.text('B5')).toBe('51');

  await window.answerFileDialogs(at('unrelated.warp'));
  await window.menu('merge');
  await page.getByText('they are not copies of one workbook').waitFor();
  await window.answerFileDialogs(at('theirs.warp'));
  await window.menu('merge');
  await page.getByRole('button', { name: '3 conflicts' }).waitFor();
  await eventually(() => window.read('B2:C3')).toEqual([
    ['30', 'Yes'],
    ['40', 'No'],
  ]);

  await window.click('B2');
  await page.getByRole('dialog', { name: 'Conflict in B2' }).getByRole('button', { name: 'Keep 10' }).click();
  await eventually(() => window.text('B5')).toBe('90');

  await page.getByRole('button', { name: '2 conflicts' }).click();
  await page.getByRole('dialog', { name: 'Conflict in B3' }).waitFor();
  await window.press('Escape', 'Alt+F8');
  const card = page.getByRole('dialog', { name: 'Conflict in B4' });
  await card.getByRole('button', { name: 'Keep =B3+1' }).waitFor();
  // From their value to keeping their fill in both of its cells.
  await window.press('ArrowDown', 'Enter');
  await page.getByRole('button', { name: /conflict/ }).waitFor({ state: 'detached' });
  await window.type('1\n');
  await eventually(() => window.text('B5')).toBe('51');
  expect(window.errors).toEqual([]);
});
