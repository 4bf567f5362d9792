import { describe, expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

const shows = (address: string) => eventually(async () => (await window.read(address)).map((row) => row.join('|')));
const typed = () => eventually(() => window.formulaBar.inputValue());
const selected = () => eventually(() => window.nameBox.inputValue());
const dialog = (name: string | RegExp) => window.page.getByRole('dialog', { name });
const status = () =>
  eventually(async () => (await window.page.getByRole('status', { name: 'Filter' }).textContent())?.trim());

async function enterOrders(): Promise<void> {
  await window.type('Region\tAmount\nSouth\t25\nNorth\t10\nEast\t40\nNorth\t30\n');
  await window.goTo('A2');
}

describe('lists of data', () => {
  it('sorts by two keys', async () => {
    await enterOrders();
    await window.menu('sort');
    await dialog('Sort A1:B5').getByRole('button', { name: 'Add a key' }).click();
    await dialog('Sort A1:B5').getByLabel('Order of key 2').selectOption('down');
    await dialog('Sort A1:B5').getByRole('button', { name: 'Sort', exact: true }).click();
    await shows('A1:B5').toEqual(['Region|Amount', 'East|40', 'North|30', 'North|10', 'South|25']);
    await window.click('D1');
    await window.click('B3', { button: 'right' });
    await window.choose('Sort Ascending');
    await shows('B2:B5').toEqual(['10', '25', '30', '40']);
  });

  it('filters by keyboard and by mouse', async () => {
    await enterOrders();
    await window.press('Control+Shift+L', 'Alt+ArrowDown');
    await dialog('Filter column A').getByRole('checkbox', { name: 'East' }).waitFor();
    await window.type('nor\n');
    await status().toBe('2 of 4 rows');
    await eventually(() => window.page.locator('#cell-A2').count()).toBe(0);
    await window.page.getByRole('button', { name: 'Filter Amount' }).click();
    await dialog('Filter column B').getByLabel('Show rows by').selectOption('>');
    await dialog('Filter column B').getByLabel('Value', { exact: true }).fill('15');
    await window.press('Enter');
    await status().toBe('1 of 4 rows');
    await window.page.getByRole('button', { name: 'Filter Region, applied' }).click();
    await dialog('Filter column A').getByText('South').click();
    await dialog('Filter column A').getByRole('button', { name: 'Apply' }).click();
    await status().toBe('2 of 4 rows');
    await window.menu('clearFilter');
    await status().toBe('');
  });

  it('makes a table, which grows, totals and is renamed', async () => {
    await enterOrders();
    await window.press('Control+t');
    await dialog('Create table').waitFor();
    await window.press('Enter');
    await dialog('Create table').waitFor({ state: 'detached' });
    await window.goTo('C1');
    await window.type('Tax\n=[@Amount]/5\n');
    await window.goTo('A6');
    await window.type('West\t5\n');
    await shows('C5:C6').toEqual(['6', '1']);
    await window.goTo('A2');
    await window.press('Control+Shift+T');
    await shows('A7:C7').toEqual(['Total||22']);
    await window.menu('renameTable');
    await dialog('Rename Table1').waitFor();
    await window.type('A1\n');
    await dialog('Rename Table1').getByText('cannot be a name').waitFor();
    await dialog('Rename Table1').getByLabel('Name').fill('Orders');
    await window.press('Enter');
    await dialog('Rename Table1').waitFor({ state: 'detached' });
    await window.goTo('Orders[Tax]');
    await selected().toBe('C2:C6');
  });

  it('names cells, manages names and turns on iteration', async () => {
    await enterOrders();
    await window.goTo('B2:B5');
    await window.goTo('Amounts');
    await window.goTo('D1');
    await window.type('=SUM(Amounts)\n=D2/2+1\n');
    await window.press('Control+F3');
    await dialog('Names').getByRole('button', { name: 'Edit Amounts' }).click();
    await window.press('End');
    await window.type('2024x\n');
    await dialog('Names').getByRole('button', { name: 'Edit Amounts2024x' }).waitFor();
    await window.press('Escape');
    await window.goTo('D1');
    await typed().toBe('=SUM(Amounts2024x)');
    await window.menu('calculation');
    await dialog('Calculation options').getByLabel('by iteration').check();
    await dialog('Calculation options').getByLabel('Stop when').fill('1e-12');
    await window.press('Enter');
    await shows('D1:D2').toEqual(['105', '2']);
  });

  it("has Excel's keys for selecting, typing and pasting", async () => {
    await enterOrders();
    await window.press('Control+a');
    await selected().toBe('A1:B5');
    await window.press('Control+.', 'Control+.', 'Shift+Backspace');
    await selected().toBe('B1');
    await window.goTo('D1');
    await window.type('=B2*2+0*RAND()\n');
    await window.press("Control+'");
    await typed().toBe('=B2*2+0*RAND()');
    await window.press('Enter', 'Control+;', 'Enter', 'Control+Shift+Semicolon', 'Enter');
    await shows('D3:D4').toEqual([expect.stringMatching(/^\d{4}-\d\d-\d\d$/), expect.stringMatching(/^\d+:\d\d$/)]);
    await window.goTo('D1');
    await window.press('Control+c', 'ArrowRight', 'Control+Shift+V');
    await typed().toBe('50');
    await window.press('ArrowLeft', 'Control+[');
    await selected().toBe('B2');
    await window.goTo('A1:B2');
    await window.press('Control+c');
    await window.goTo('A8');
    await window.press('Control+Alt+v');
    await dialog('Paste special').getByLabel('Transpose').check();
    await window.press('Enter');
    await shows('A8:B9').toEqual(['Region|South', 'Amount|25']);
    await window.goTo('F1');
    await window.type('=RAND()\n');
    await shows('F1').toEqual([expect.stringMatching(/^0\./)]);
    const before = await window.text('F1');
    await window.press('F9');
    await shows('F1').not.toEqual([before]);
    await window.press('Shift+F11', 'Control+Shift+PageUp');
    await eventually(() =>
      window.page.getByRole('tablist', { name: 'Sheets' }).getByRole('tab').allInnerTexts(),
    ).toEqual(['Sheet2', 'Sheet1']);
  });
});
