import { describe, expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

const cell = (name: string) => window.page.locator(`#cell-${name}`);
const address = () => eventually(() => window.nameBox.inputValue());
const heightOf = (name: string) => eventually(async () => (await window.box(name)).height);

/** Of the canvas, at a share of the way across and down a cell. */
async function colorIn(name: string, across: number, down: number): Promise<number[]> {
  const { x, y, width, height } = await window.box(name);
  return window.page.evaluate(
    ([x, y]) => {
      const canvas = document.querySelector<HTMLCanvasElement>('.surface canvas')!;
      const { left, top, width } = canvas.getBoundingClientRect();
      const scale = canvas.width / width;
      return [
        ...canvas
          .getContext('2d')!
          .getImageData((x - left) * scale, (y - top) * scale, 1, 1)
          .data.slice(0, 3),
      ];
    },
    [x + across * (width - 1), y + down * (height - 1)] as const,
  );
}

describe('formatting', () => {
  it("takes Excel's keys, and tells a screen reader", async () => {
    await window.press('Control+b', 'Control+i', 'Control+5', 'Control+i');
    await window.type('1234.5\n');
    await eventually(() => cell('A1').getAttribute('title')).toBe('bold, struck through');
    await window.press('ArrowUp', 'Control+1');
    await window.page.getByRole('textbox', { name: 'Format code' }).waitFor();
    await window.type('#,##0 "kg"\n');
    await eventually(() => window.text('A1')).toBe('1,235 kg');
    await window.menu('clearFormats');
    await eventually(() => window.text('A1')).toBe('1234.5');
    expect(await cell('A1').getAttribute('title')).toBeNull();
  });

  it('paints a fill and a border that were chosen by keyboard', async () => {
    await window.menu('themeLight');
    await window.goTo('B2');
    await window.menu('fillColor');
    await window.page.getByRole('dialog', { name: 'Fill Colour' }).waitFor();
    await window.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter', 'Control+Shift+7');
    await window.goTo('E9');
    await eventually(() => colorIn('B2', 0.5, 0.5)).toEqual([0xff, 0xd6, 0x0a]);
    await eventually(() => colorIn('B2', 0.5, 1)).toEqual([0x1b, 0x1e, 0x26]);
  });

  it('treats a merged area as one cell', async () => {
    await window.goTo('B2:C3');
    await window.menu('mergeCells');
    await eventually(() => cell('B2').getAttribute('aria-rowspan')).toBe('2');
    await window.goTo('D3');
    await window.press('ArrowLeft');
    await window.type('Title\n');
    await address().toBe('C4');
    await eventually(() => window.text('B2')).toBe('Title');
  });

  it('hides rows from the grid, the arrow keys and SUBTOTAL', async () => {
    await window.type('1\n2\n4\n=SUBTOTAL(109,A1:A3)\n');
    await window.goTo('A2');
    await window.press('Control+9', 'ArrowUp');
    await address().toBe('A1');
    await eventually(() => window.read('A2:A4')).toEqual([['cell-A2 is not shown'], ['4'], ['5']]);
    await window.press('Control+Shift+9');
    await eventually(() => window.text('A4')).toBe('7');
  });

  it('grows a row for wrapped text, unless it was sized by hand', async () => {
    await window.type('Net income before interest and taxes\n');
    await window.press('ArrowUp');
    await window.menu('wrap');
    await heightOf('A1').toBeGreaterThan(48);
    const [x] = await window.middle('1');
    const { y, height } = await window.box('A1');
    await window.drag([x, y + height], [x, y + 120]);
    await window.menu('wrap');
    await heightOf('A1').toBe(120);
    await window.page.mouse.dblclick(x, y + 120);
    await heightOf('A1').toBe(24);
  });

  it('keeps frozen lines in view, and under the mouse', async () => {
    await window.type('corner\n');
    await window.goTo('B2');
    await window.menu('freezePanes');
    await window.goTo('AZ5000');
    await eventually(() => window.text('A1')).toBe('corner');
    await window.click('A5000');
    await address().toBe('A5000');
    await window.press('Control+Home');
    await address().toBe('B2');
  });

  it('hides a sheet and brings it back', async () => {
    await window.press('Shift+F11');
    await window.tab('Sheet2').waitFor();
    await window.menu('hideSheet');
    await window.tab('Sheet2').waitFor({ state: 'detached' });
    await window.menu('unhideSheet');
    await window.choose('Sheet2');
    await window.tab('Sheet2').waitFor();
  });
});
