import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../app/support/temporary.ts';
import { workbookParts, zip } from '../files/xlsx-fixtures.ts';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

const shows = (address: string) => eventually(async () => (await window.read(address)).map((row) => row.join('|')));
const typed = () => eventually(() => window.formulaBar.inputValue());

async function pasteHtml(html: string): Promise<void> {
  await window.app.evaluate(({ clipboard }, html) => clipboard.write({ html, text: 'plain' }), html);
  await window.press('Control+v');
}

describe('daily work', () => {
  it('fills a series, adds it up and sums the selection', async () => {
    await window.type('2\tMon\n4\tTue\n');
    await window.goTo('A1:B4');
    await window.menu('fillSeries');
    await shows('A3:B4').toEqual(['6|Wed', '8|Thu']);
    const summary = window.page.getByRole('status', { name: 'Selection' });
    await eventually(() => summary.textContent()).toMatch(/Sum 20\s*Average 5\s*Count 8/);
    await window.goTo('A5');
    await window.press('Alt+=', 'Enter');
    await window.goTo('A5:C5');
    await window.press('Alt+=');
    await shows('A5:C5').toEqual(['20||20']);
    await window.goTo('A1:A2');
    await window.press('Delete', 'Alt+=');
    await window.page.getByText('Select the numbers to add up').waitFor();
  });

  it('finds and replaces by keyboard, as one step', async () => {
    await window.type('red fox\n="red"&1\nblue\n');
    await window.press('Control+f');
    await window.type('RED\n\n');
    await eventually(() => window.nameBox.inputValue()).toBe('A2');
    await window.press('Control+h', 'Tab');
    await window.type('tan');
    await window.press('Alt+a');
    await window.page.getByText('Replaced in 2 cells.').waitFor();
    await shows('A1:A3').toEqual(['tan fox', 'tan1', 'blue']);
    await window.press('Escape', 'Control+z');
    await shows('A1:A2').toEqual(['red fox', 'red1']);
  });

  it('completes functions, and follows the argument at the caret', async () => {
    const current = window.page.locator('#formula-signature .current');
    await window.type('=i');
    await window.page.getByRole('option', { name: 'IF', exact: true }).waitFor();
    await window.press('Escape');
    await window.type('f(1,sum');
    await window.page.getByRole('option', { name: 'SUM', exact: true, selected: true }).waitFor();
    await window.press('ArrowDown', 'ArrowUp', 'Tab');
    await typed().toBe('=if(1,SUM(');
    await eventually(() => current.textContent()).toMatch(/^number/);
    await window.type('{1,2},3),');
    await eventually(() => current.textContent()).toBe('[if_false]');
    await window.type('0)\n');
    await shows('A1').toEqual(['6']);
  });

  it("completes a file's names, and marks a value saved from another workbook", async () => {
    const path = join(temporaryFolder(), 'linked.xlsx');
    const names = '<definedNames><definedName name="Markup">Data!$A$1</definedName></definedNames>';
    const workbook = `<workbook><sheets><sheet name="Data" r:id="rId1"/></sheets>${names}</workbook>`;
    writeFileSync(
      path,
      zip(workbookParts('<row><c><f>[1]Rates!A1</f><v>7</v></c></row>', { 'xl/workbook.xml': workbook })),
    );
    await window.answerFileDialogs(path);
    await window.menu('open');
    await window.page.getByText('Saved value from another workbook').waitFor();
    await window.click('B2');
    await window.type('=2*mark');
    await window.page.getByRole('option', { name: 'Markup', selected: true }).click();
    await window.press('Enter');
    await shows('B2').toEqual(['14']);
  });

  it('gives other programs a table in which text is text, and reads it back', async () => {
    await window.type("'007\t'=1+1\t12.345%\t <b>  a");
    await window.press('Alt+Enter');
    await window.type('b\n');
    await window.goTo('A1:D1');
    await window.press('Control+c');
    const held = () => window.app.evaluate(({ clipboard }) => [clipboard.readText(), clipboard.readHTML()]);
    await eventually(held).toEqual([
      expect.stringContaining("007\t'=1+1\t"),
      expect.stringContaining('sdval="0.12345"'),
    ]);
    await window.press('Escape', 'ArrowDown');
    await window.menu('paste');
    await shows('A2:D2').toEqual([(await window.read('A1:D1'))[0]!.join('|')]);
    await window.goTo('C2');
    await typed().toBe('12.345%');
  });

  it("pastes tables in Excel's and LibreOffice's markup", async () => {
    await pasteHtml(String.raw`<meta name=Generator content="Microsoft Excel 15">
      <style><!--td {mso-number-format:General;} .xl65 {mso-number-format:"\@";} .xl66 {mso-number-format:"\#\,\#\#0\.0";}--></style>
      <table><tr><td class=xl65>1-2</td><td class=xl66 align=right style='width:48pt'>1,200.0</td><td>=A1</td></tr>
      <tr><td colspan=2>007</td><td align=right style='mso-number-format:"dd\/mm\/yyyy"'>01/02/2024</td></tr></table>`);
    await shows('A1:C2').toEqual(['1-2|1,200.0|=A1', '007||01/02/2024']);
    await pasteHtml(`<meta name="generator" content="LibreOffice 7.4"/><table><tr>
      <td sdval="1.25" sdnum="1031;">1,25</td><td sdval="45322" sdnum="1033;0;DD/MM/YYYY">31/01/2024</td><td>1e3</td></tr></table>`);
    await shows('A1:C1').toEqual(['1.25|31/01/2024|1e3']);
  });

  it('zooms sharply, with the mouse still finding its cell, and keeps the zoom', async () => {
    const { height } = await window.box('C3');
    await window.press('Control+Alt+=', 'Control+Alt+=', 'Control+Alt+=');
    await eventually(async () => (await window.box('C3')).height).toBe(1.5 * height);
    await window.click('C3');
    await window.type('Zoomed\t1234.5\t=ro');
    await window.press('Escape', 'Escape');
    await shows('C3').toEqual(['Zoomed']);
    const density = await window.page
      .locator('.stage canvas')
      .evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.getBoundingClientRect().width / devicePixelRatio);
    expect(density).toBeCloseTo(1, 3);
    await window.page.reload();
    await window.page.getByRole('button', { name: '150%' }).waitFor();
  });

  it('leaves the keys to an input method while it composes', async () => {
    const input = await window.page.context().newCDPSession(window.page);
    const compose = (text: string) =>
      input.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
    await compose('に');
    await compose('にほん');
    await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await input.send('Input.insertText', { text: '日本' });
    await window.type('!\n');
    await shows('A1:A2').toEqual(['日本!', '']);
  });

  it('previews a CSV file, and asks which way its dates go', async () => {
    const path = join(temporaryFolder(), 'orders.csv');
    writeFileSync(path, 'Item;Price;Date\nCafé;2,5;01/02/2024\n', 'latin1');
    await window.answerFileDialogs(path);
    await window.menu('open');
    const dialog = window.page.getByRole('dialog', { name: 'Open orders.csv' });
    await dialog.getByText('Does the day or the month come first in 01/02/2024?').waitFor();
    expect(await dialog.getByLabel('Delimiter').inputValue()).toBe(';');
    expect(await dialog.getByRole('button', { name: 'Open' }).isDisabled()).toBe(true);
    await dialog.getByLabel('Date order').selectOption('day-first');
    await dialog.getByRole('cell', { name: '2024-02-01' }).waitFor();
    await dialog.getByRole('button', { name: 'Open' }).click();
    await shows('A2:C2').toEqual(['Café|2.5|2024-02-01']);
  });
});
