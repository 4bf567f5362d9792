import { describe, expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

const shows = (address: string) => eventually(async () => (await window.read(address)).map((row) => row.join('|')));
const systemClipboard = () => window.app.evaluate(({ clipboard }) => clipboard.readText());

describe('the clipboard', () => {
  it('gives other programs text, and pastes formulas here', async () => {
    await window.type('2\t=A1*3\n5\n');
    await window.goTo('A1:B1');
    await window.press('Control+c');
    await eventually(systemClipboard).toMatch(/^2\t6\s*$/);

    await window.goTo('B1');
    await window.press('Control+c', 'ArrowDown', 'Control+v');
    await shows('A1:B2').toEqual(['2|6', '5|15']);
  });

  it("pastes another program's text, even while our own cells are marked", async () => {
    await window.type('ours\n');
    await window.press('ArrowUp', 'Control+c');
    await eventually(systemClipboard).toContain('ours');
    await window.app.evaluate(({ clipboard }) => clipboard.writeText('a\t1\r\nb\t2\r\n'));
    await window.press('ArrowDown', 'Control+v');
    await shows('A1:B3').toEqual(['ours|', 'a|1', 'b|2']);
    expect(await window.nameBox.inputValue()).toBe('A2:B3');
  });

  it('moves cut cells from the native menu, and references follow them', async () => {
    await window.type('4\t=A1+1\n');
    await window.goTo('A1');
    await window.menu('cut');
    await eventually(systemClipboard).toMatch(/^4\s*$/);
    await window.goTo('A2');
    await window.menu('paste');
    await shows('A1:B2').toEqual(['|5', '4|']);
    await window.goTo('B1');
    await eventually(() => window.formulaBar.inputValue()).toBe('=A2+1');
  });
});

describe('editing', () => {
  it('fills, clears, undoes and redoes', async () => {
    await window.type('1\n=A1*2\n');
    await window.goTo('A2:A4');
    await window.press('Control+d');
    await shows('A1:A4').toEqual(['1', '2', '4', '8']);
    await window.press('Delete');
    await shows('A1:A4').toEqual(['1', '', '', '']);
    await window.press('Control+z', 'Control+z');
    await shows('A1:A4').toEqual(['1', '2', '', '']);
    await window.press('Control+y');
    await shows('A1:A4').toEqual(['1', '2', '4', '8']);
  });

  it('fills by dragging the handle, and by double-clicking it', async () => {
    const handleOf = async (cell: string): Promise<[number, number]> => {
      const { x, y, width, height } = await window.box(cell);
      return [x + width - 1, y + height - 1];
    };
    await window.type('1\t=A1*10\n=A1+1\n');
    await window.click('A2');
    await window.drag(await handleOf('A2'), await window.middle('A4'));
    await shows('A1:A4').toEqual(['1', '2', '3', '4']);
    await window.click('B1');
    await window.page.mouse.dblclick(...(await handleOf('B1')));
    await shows('B1:B5').toEqual(['10', '20', '30', '40', '']);
  });

  it('inserts and deletes rows and columns', async () => {
    await window.type('1\n2\n=SUM(A1:A2)\n');
    await window.click('2', { button: 'right' });
    await window.choose('Insert Rows');
    await window.type('10\n');
    await shows('A1:A4').toEqual(['1', '10', '2', '13']);

    await window.click('A');
    await window.menu('insertColumns');
    await shows('A4:B4').toEqual(['|13']);
    await window.click('1');
    await window.press('Control+-');
    await shows('B1:B3').toEqual(['10', '2', '12']);
  });

  it('cancels a recalculation that would take minutes, and takes its edit back', async () => {
    await window.type('kept\n');
    await window.goTo('A1:A4000000');
    await window.type('=SUMPRODUCT(LEN(TEXT(SEQUENCE(100)+ROW(),"0.00")))');
    await window.press('Control+Enter');
    await window.page.getByRole('progressbar', { name: 'Recalculating' }).waitFor();
    await window.page.getByRole('button', { name: 'Cancel' }).click();
    expect(await window.page.getByRole('alert').innerText()).toContain('cancelled');
    await window.press('Escape');
    await shows('A1:A2').toEqual(['kept', '']);
  });

  it('formats numbers', async () => {
    await window.type('0.256\t1234.5\n');
    await window.goTo('A1');
    await window.press('Control+Shift+Digit5', 'ArrowRight');
    await window.page.getByRole('button', { name: 'Number format' }).click();
    await window.choose('Currency');
    await shows('A1:B1').toEqual(['25.60%|$1,234.50']);
  });

  it('resizes a column by its edge, and fits it on a double click', async () => {
    await window.type('A heading that is a good deal wider than any default column\n');
    const edge = async (): Promise<[number, number]> => {
      const { x, y, width } = await window.box('A1');
      return [x + width, y - 10];
    };
    const { width } = await window.box('A1');
    const [x, y] = await edge();
    await window.drag([x, y], [x + 50, y]);
    await eventually(async () => (await window.box('A1')).width).toBe(width + 50);
    await window.page.mouse.dblclick(...(await edge()));
    await eventually(async () => (await window.box('A1')).width).toBeGreaterThan(300);
  });

  it('adds, renames and deletes sheets', async () => {
    const tabs = () => eventually(() => window.page.getByRole('tab').allInnerTexts());
    await window.page.getByRole('button', { name: 'New sheet' }).click();
    await window.tab('Sheet2').dblclick();
    await window.type('Q1 <plan>\nhere\n');
    await tabs().toEqual(['Sheet1', 'Q1 <plan>']);
    await shows('A1').toEqual(['here']);

    await window.tab('Q1 <plan>').click({ button: 'right' });
    await window.choose('Delete Sheet');
    await tabs().toEqual(['Sheet1']);
    await window.press('Control+z');
    await tabs().toEqual(['Sheet1', 'Q1 <plan>']);
    await window.tab('Q1 <plan>').click();
    await shows('A1').toEqual(['here']);
  });
});

describe('the status bar', () => {
  it('leads to the cells of a circular reference', async () => {
    await window.type('=C900\n');
    await window.goTo('C900');
    await window.type('=A1\n');
    await window.press('Control+Home');
    await window.page.getByRole('button', { name: '1 circular reference' }).click();
    await window.page.getByRole('dialog').getByRole('button', { name: 'C900' }).click();
    await eventually(() => window.formulaBar.inputValue()).toBe('=A1');
    expect(await window.nameBox.inputValue()).toBe('C900');
  });

  it('leads to the devices, which name a GPU or the reason for having none', async () => {
    await window.page.getByRole('button', { name: /^[CG]PU/ }).click();
    const devices = window.page.getByRole('region', { name: 'Devices' });
    expect(await devices.getByRole('article', { name: 'CPU' }).innerText()).toMatch(/Threads\s+\d+/);
    expect(await devices.innerText()).toMatch(/Compute capability\s+\d+\.\d|Calculating on the CPU\s+\S+/);

    await window.press('Alt+1');
    await window.type('back\n');
    await shows('A1').toEqual(['back']);
  });
});

describe('the canvas', () => {
  /** The mean brightness of what is painted in a cell, from 0 to 255. */
  async function brightness(cell: string): Promise<number> {
    return window.page.evaluate(
      ({ x, y, width, height }) => {
        const canvas = document.querySelector('canvas')!;
        const { left, top } = canvas.getBoundingClientRect();
        const copy = new OffscreenCanvas(width - 6, height - 6).getContext('2d')!;
        copy.scale(1 / devicePixelRatio, 1 / devicePixelRatio);
        copy.drawImage(canvas, (left - x - 3) * devicePixelRatio, (top - y - 3) * devicePixelRatio);
        const greens = copy.getImageData(0, 0, width - 6, height - 6).data.filter((_, index) => index % 4 === 1);
        return greens.reduce((sum, green) => sum + green, 0) / greens.length;
      },
      await window.box(cell),
    );
  }

  it('runs text into a blank neighbour but not past a filled one, in both themes', async () => {
    const long = 'A sentence that is long enough to cross several columns';
    await window.menu('themeLight');
    await window.type(`${long}\n${long}\t1\n`);
    await shows('B2').toEqual(['1']);
    expect(await brightness('C1')).toBeLessThan(250);
    expect(await brightness('C2')).toBe(255);

    await window.menu('themeDark');
    await eventually(() => brightness('C2')).toBeLessThan(30);
    expect(await brightness('C1')).toBeGreaterThan(await brightness('C2'));
  });
});
