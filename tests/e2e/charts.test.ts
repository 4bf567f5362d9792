import { describe, expect, it } from 'vitest';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';
import { eventually } from './support/eventually.ts';

let app: AppWindow;
useBlankWindow((window) => (app = window));

const chart = () => app.page.locator('[data-chart]');
const described = () => chart().getAttribute('aria-label');

describe('a chart', () => {
  it('is made, read, changed, moved and deleted', async () => {
    await app.type('Month\tTea\nJan\t10\nFeb\t40\nMar\t20\n');
    await app.goTo('A2');
    await app.menu('insertLineChart');
    await eventually(described).toBe('Tea: 3 values from 10 to 40');

    const line = (await chart().locator('path.line').boundingBox())!;
    await app.page.mouse.move(line.x + line.width / 2, line.y + 4);
    await eventually(() => chart().locator('output').textContent()).toBe('Feb · Tea: 40');

    await app.press('Control+Alt+5', 'Enter');
    await app.page.getByLabel('Title').fill('<b>Cups</b>');
    await app.page.getByRole('textbox', { name: 'Values' }).fill('B1:');
    expect(await app.page.getByRole('button', { name: 'Apply' }).isDisabled()).toBe(true);
    await app.page.getByRole('textbox', { name: 'Values' }).fill('B1:B3');
    await app.press('Enter');
    await eventually(described).toBe('<b>Cups</b>: 2 values from 10 to 40');

    const before = (await chart().boundingBox())!;
    await app.drag([before.x + 60, before.y + 14], [before.x + 100, before.y + 64]);
    await app.press('Shift+ArrowRight');
    await eventually(() => chart().boundingBox()).toEqual({
      ...before,
      x: before.x + 40,
      y: before.y + 50,
      width: before.width + 16,
    });

    await app.press('Delete');
    await chart().waitFor({ state: 'detached' });
    expect(await app.text('A2')).toBe('Jan');
    await app.menu('undo');
    await chart().waitFor();
  });

  it('follows the recalculation of a million points', async () => {
    await app.type('2\n');
    await app.goTo('C1:C1000000');
    await app.type('=MOD(ROW(),1000)*$A$1');
    await app.press('Control+Enter');
    await app.menu('insertHistogram');
    await eventually(described).toBe('Column C: 1,000,000 values from 0 to 1998');
    await app.goTo('A1');
    await app.type('-1\n');
    await eventually(described).toBe('Column C: 1,000,000 values from -999 to 0');
  });
});
