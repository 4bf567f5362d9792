import { describe, expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

const shows = (address: string) => eventually(() => window.read(address));
const selected = () => eventually(() => window.nameBox.inputValue());

/** Runs `act` while the engine is frozen, so that every key outruns it. */
async function withEngineFrozen(act: () => Promise<void>): Promise<void> {
  await window.settled();
  await eventually(() => window.enginePids()).toHaveLength(1);
  const [engine] = await window.enginePids();
  process.kill(engine!, 'SIGSTOP');
  await act().finally(() => process.kill(engine!, 'SIGCONT'));
}

describe('typing', () => {
  it('fills a table with Tab and Enter', async () => {
    await window.type('Item\tPrice\tTaxed\ntea\t4\t=B2*1.5\n<b>&é\t6\t=SUM(B2:B3)\n');
    await shows('A1:C3').toEqual([
      ['Item', 'Price', 'Taxed'],
      ['tea', '4', '6'],
      ['<b>&é', '6', '10'],
    ]);
    await selected().toBe('A4');
  });

  it('puts every key in its place when the engine lags', async () => {
    await window.type('10\n20\n30\n');
    await withEngineFrozen(async () => {
      await window.press('Control+Home', 'Control+ArrowDown', 'ArrowRight');
      await window.type('last\n');
      await window.press('Control+Home', 'F2', 'Backspace', '5', 'Home', '-', 'Enter');
      await window.type('oops\n');
      await window.press('Control+z', 'ArrowRight');
      await window.type('kept\n');
    });
    await shows('A1:B3').toEqual([
      ['-15', ''],
      ['20', 'kept'],
      ['30', 'last'],
    ]);
  });

  it('keeps a refused formula open with the reason', async () => {
    await window.type('=1+*2\n');
    expect(await window.page.getByRole('alert').innerText()).not.toBe('');
    expect(await window.cellEditor.inputValue()).toBe('=1+*2');
    await selected().toBe('A1');
    await window.press('ArrowLeft', 'Backspace', 'Enter');
    await shows('A1').toEqual([['3']]);
  });

  it('holds a refused formula for a typist who has moved on', async () => {
    await withEngineFrozen(() => window.type('=1+*2\n7\n8'));
    expect(await window.page.getByRole('alert').innerText()).toContain('A1 was not entered');
    await window.type('9');
    await window.page.getByRole('button', { name: 'Edit', exact: true }).click();
    await eventually(() => window.cellEditor.inputValue()).toBe('=1+*2');
    await shows('A1:A3').toEqual([[''], ['7'], ['89']]);
  });

  it('edits in the formula bar and by double click, and drops an entry on Escape', async () => {
    await window.type('=6*7\n');
    await window.click('A1');
    await eventually(() => window.formulaBar.inputValue()).toBe('=6*7');
    await window.formulaBar.click();
    await window.type('+1\nnever');
    await window.press('Escape');
    await window.click('A1', { clickCount: 2 });
    await window.type('0\n');
    await shows('A1:A2').toEqual([['52'], ['']]);
  });

  it('takes text from an input method', async () => {
    const devtools = await window.page.context().newCDPSession(window.page);
    await devtools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
    await devtools.send('Input.insertText', { text: '日本' });
    await window.press('Enter');
    await shows('A1').toEqual([['日本']]);
  });

  it('writes references by arrow key, by mouse and on another sheet', async () => {
    await window.type('2\n3\n=');
    await window.press('ArrowUp', 'F4');
    await window.type('*SUM(');
    await window.drag(await window.middle('A1'), await window.middle('A2'));
    await window.type(')');
    expect(await window.formulaBar.inputValue()).toBe('=$A$2*SUM(A1:A2)');
    await window.press('Enter', 'Shift+F11');

    await window.tab('Sheet2').waitFor();
    await window.type('=');
    await window.tab('Sheet1').click();
    await window.click('A3');
    await window.type('+1\n');
    await shows('A1').toEqual([['16']]);
    expect(await window.tab('Sheet2').getAttribute('aria-selected')).toBe('true');
  });

  it('enters a formula in all of a selection, as written for the active cell', async () => {
    await window.type('1\n2\n3\n');
    await window.drag(await window.middle('B3'), await window.middle('B1'));
    await window.type('=A3*10');
    await window.press('Control+Enter');
    await shows('B1:B3').toEqual([['10'], ['20'], ['30']]);
  });
});

describe('selecting', () => {
  it("follows Excel's keys", async () => {
    await window.type('1\t2\t3\n4\t5\t6\n');
    const steps = [
      ['Control+End', 'C2'],
      ['Home', 'A2'],
      ['Control+Shift+ArrowRight', 'A2:C2'],
      ['Shift+ArrowUp', 'A1:C2'],
      ['Control+Space', 'A:C'],
      ['ArrowDown', 'A3'],
      ['Shift+Space', '3:3'],
      ['Control+ArrowDown', 'A16777216'],
      ['Control+ArrowRight', 'XFD16777216'],
    ] as const;
    await window.settled();
    for (const [key, address] of steps) {
      await window.press(key);
      await selected().toBe(address);
    }
    await window.type('corner\n');
    await shows('XFD16777216').toEqual([['corner']]);
  });

  it('takes whole lines from the headers, and scrolls under a drag', async () => {
    await window.drag(await window.middle('B'), await window.middle('D'));
    await selected().toBe('B:D');
    await window.click('4');
    await selected().toBe('4:4');

    const { mouse } = window.page;
    const [x, y] = await window.middle('B2');
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x, await window.page.evaluate(() => innerHeight - 2));
    await selected().toMatch(/^B2:B\d{3,}$/);
    await mouse.up();
  });

  it('explains an address that leads nowhere', async () => {
    await window.goTo('Nowhere!A1');
    expect(await window.page.getByRole('alert').innerText()).toContain('no sheet named "Nowhere"');
  });
});
