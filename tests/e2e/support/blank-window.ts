import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { AppWindow } from './app-window.ts';
import { eventually } from './eventually.ts';

/** One window for all the tests of a file, with a new workbook in it for each. */
export function useBlankWindow(adopt: (window: AppWindow) => void): void {
  const cleanup = new AsyncDisposableStack();
  let window: AppWindow;

  beforeAll(async () => {
    const home = mkdtempSync(join(tmpdir(), 'warpsheet-'));
    cleanup.defer(() => rmSync(home, { recursive: true, maxRetries: 5 }));
    writeFileSync(join(home, 'start.csv'), '1\n');
    window = cleanup.use(await AppWindow.launch(home, join(home, 'start.csv')));
    adopt(window);
  });

  beforeEach(async () => {
    const path = () => window.page.getByRole('button', { name: /^Draft/ }).getAttribute('title');
    const before = await path();
    await window.menu('newWorkbook');
    await eventually(path).not.toBe(before);
    await window.cellEditor.and(window.page.locator(':focus')).waitFor();
    await window.settled();
  });

  afterEach(async () => {
    await window.press('Escape');
    const dismiss = window.page.getByRole('button', { name: 'Dismiss' });
    await dismiss.evaluateAll((buttons) => buttons.forEach((button) => (button as HTMLElement).click()));
    expect(window.errors.splice(0)).toEqual([]);
  });

  afterAll(() => cleanup.disposeAsync());
}
