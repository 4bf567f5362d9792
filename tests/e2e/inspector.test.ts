import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';
import { gpuTrace, watchTraces } from './support/made-up-trace.ts';

let window: AppWindow;
let traces: Awaited<ReturnType<typeof watchTraces>>;
useBlankWindow((launched) => (window = launched));
beforeAll(async () => {
  traces = await watchTraces(window);
});

const inspector = () => window.page.getByRole('complementary', { name: 'Recalculation inspector' });
const steps = () => inspector().getByRole('option');
const selection = () => eventually(() => window.nameBox.inputValue());

afterEach(async () => {
  await traces.answerWith(undefined);
  if (await inspector().isVisible()) await window.page.getByRole('button', { name: 'Close the inspector' }).click();
});

async function fill(address: string, formula: string) {
  await window.goTo(address);
  await window.type(formula);
  await window.press('Control+Enter');
}

describe('the recalculation inspector', () => {
  it('follows each edit, says why a step was slow, and leads to its cells on another sheet', async () => {
    await window.page.getByLabel('Last recalculation').click();
    await inspector().getByText('No formula had to be worked out').waitFor();

    await fill('B1:B5000', '=$A$1+A2');
    await window.menu('addSheet');
    await window.tab('Sheet2').waitFor();
    await fill('C2:C900', '=SINH(Sheet1!B1)');
    await window.goTo('Sheet1!A1');
    await window.type('5\n');

    await eventually(() => steps().count()).toBe(2);
    const slow = steps().filter({ hasText: 'Sheet2!C2:C900' });
    expect(await slow.innerText()).toMatch(/=SINH\(Sheet1!B1\)\s+899 cells\s+Reference\s+SINH has no fast form/);
    expect(await steps().filter({ hasText: 'Sheet1!B1:B5000' }).innerText()).toMatch(/5,000 cells\s+(CPU|GPU.*)$/);

    await slow.click();
    await selection().toBe('C2:C900');
    expect(await window.tab('Sheet2').getAttribute('aria-selected')).toBe('true');
  });

  it('asks for nothing while it is closed', async () => {
    const before = await traces.count();
    await window.type('1\t=A1+1\n');
    await eventually(() => window.text('B1')).toBe('2');
    // Longer than an open inspector waits before it asks.
    await window.page.waitForTimeout(400);
    await window.press('Alt+i');
    await steps().first().waitFor();
    expect(await traces.count()).toBe(before + 1);
  });

  it('shows hundreds of steps on a GPU, and walks them by key and by mouse', async () => {
    await traces.answerWith(gpuTrace());
    await window.goTo('C1');
    await window.type('kept\n');
    await window.press('F6');
    await eventually(() => steps().count()).toBe(500);
    expect(await inspector().innerText()).toContain('1,700 steps in 9.5 ms; the slowest 500 are shown');
    expect(await steps().first().innerText()).toContain('="<b>"&SIN(A1)');
    expect(
      await inspector()
        .getByRole('img', { name: /^GPU stream/ })
        .count(),
    ).toBe(4);

    await window.press('End');
    await selection().toBe('IT1:IT1000000');
    await window.press('Home', 'Delete', 'ArrowDown', 'Enter');
    await selection().toBe('B1:B1000000');
    await window.press('ArrowRight');
    await selection().toBe('C1');
    expect(await window.text('C1')).toBe('kept');

    await inspector()
      .getByTitle(/^C1:C1000000/)
      .click();
    await selection().toBe('C1:C1000000');
    expect(await steps().first().getAttribute('aria-selected')).toBe('true');
  });

  it('leaves the keys with the grid when there are no steps to walk', async () => {
    await window.press('F6');
    await inspector().getByText('No formula had to be worked out').waitFor();
    await window.type('=1+1\n');
    await steps().first().waitFor();
    await window.type('next\n');
    await eventually(() => window.text('A2')).toBe('next');
  });
});
