import { expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

it('makes a data table by keyboard, keeps it whole, and says how it ran', async () => {
  const { page } = window;
  await window.type('2\t10\t5\n');
  await window.goTo('B3');
  await window.type('=A1*B1-C1\t1\t3\n10\n20\n');
  await window.goTo('B3:D5');
  await window.menu('dataTable');
  const dialog = page.getByRole('dialog', { name: 'Data table' });
  await dialog.waitFor();
  await window.type('A1\tC4\n');
  await eventually(() => dialog.getByRole('alert').textContent()).toContain('C4 lies in the data table itself');

  await dialog.getByLabel('Column input cell').fill('B1');
  await dialog.getByText('C4:D5 will show what B3 comes to with each value of C3:D3 in A1').waitFor();
  await window.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  expect(await window.read('C4:D5')).toEqual([
    ['5', '25'],
    ['15', '55'],
  ]);

  await window.goTo('D5');
  await eventually(() => window.formulaBar.inputValue()).toBe('{=TABLE(A1,B1)}');
  await window.type('1\n');
  await page.getByText('Part of the data table in C4:D5 cannot be changed').waitFor();
  await window.press('Escape');
  await window.goTo('C1');
  await window.type('0\n');
  await eventually(() => window.text('D5')).toBe('60');
  await window.menu('inspector');
  await page.getByText('4 scenarios ran as one batch.').waitFor();
});
