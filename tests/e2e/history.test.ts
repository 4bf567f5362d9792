import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { connect } from '../../electron/cli/serve/client.ts';
import { enter, startServer } from '../app/support/served.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { newWarp } from '../history/support.ts';
import { AppWindow, launchElectron } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';
import { SheetPage } from './support/sheet-page.ts';

/** Adds edits to the page's store, and gives all that it then holds. */
const stored = (page: Page, added: unknown[] = []) =>
  page.evaluate(async (edits) => {
    const done = <T>(request: IDBRequest<T>) => new Promise<T>((ok) => (request.onsuccess = () => ok(request.result)));
    const store = (await done(indexedDB.open('warpsheet-outbox')))
      .transaction('edits', 'readwrite')
      .objectStore('edits');
    for (const edit of edits) store.put(edit);
    return done<unknown[]>(store.getAll());
  }, added);

it('keeps edits through a lost connection and a reload, and takes the workbook back to a checkpoint', async () => {
  await using cleanup = new AsyncDisposableStack();
  const [home, path] = [temporaryFolder(), newWarp()];
  const server = cleanup.use(await startServer(home, path));
  const browser = await launchElectron([join(import.meta.dirname, 'support', 'plain-browser.js')], {
    BROWSER_URL: server.url,
    BROWSER_PROFILE: temporaryFolder(),
  });
  cleanup.defer(() => browser.close());
  const page = await browser.firstWindow();
  const sheet = new SheetPage(page);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await sheet.settled();
  await sheet.type('10\n20\n=A1+A2\n');
  await eventually(() => sheet.text('A3')).toBe('30');

  await sheet.press('Alt+4');
  await button('New Checkpoint…').click();
  await sheet.type('Sent\n');
  await page.getByText('The two are the same.').waitFor();
  await sheet.press('Alt+1');

  // Typed with no server: three entries, of which the last will be refused, and a new row.
  await server.stop('SIGKILL');
  await page.getByText('Not connected').waitFor();
  await sheet.goTo('B1');
  await sheet.type('=A1*2\noffline\n=SUM(1,,+)\n');
  await sheet.press('Control+Shift+=');
  await button('4 pending edits').click();
  await page.getByText('B2: offline').waitFor();
  const edits = await stored(page);
  expect(edits).toHaveLength(4);
  await page.goto('about:blank');

  // They wait while another workbook is open. Meanwhile someone else has inserted a row.
  const { port, searchParams } = new URL(server.url);
  cleanup.use(await startServer(home, path, '--port', port, `--token=${searchParams.get('token')!}`));
  const script = await connect(server.url);
  const { sheets } = await script.request('workbook.state', {});
  await enter(script, 'A4', 'last');
  await script.request('workbook.edit', {
    command: { type: 'insertLines', sheet: sheets[0]!.id, axis: 'rows', index: 0, count: 1 },
  });
  await script.request('app.open', { origin: { kind: 'blank' } });
  await page.goto(server.url);
  await button('4 pending edits').waitFor();
  const opened = browser.waitForEvent('window');
  await browser.evaluate(({ BrowserWindow }, url) => new BrowserWindow().loadURL(url), server.url);
  const other = new SheetPage(await opened);
  await other.settled();
  await script.request('app.open', { origin: { kind: 'file', path } });
  await page.getByText('A pending edit was not made (B3: =SUM(1,,+))').waitFor();
  const replayed = [
    ['', ''],
    ['10', '20'],
    ['20', 'offline'],
    ['30', ''],
    ['', ''],
    ['last', ''],
  ];
  await eventually(() => sheet.read('A1:B6')).toEqual(replayed);
  await eventually(() => stored(page)).toEqual([]);
  await eventually(() => other.read('A1:B6')).toEqual(replayed);
  expect(await other.page.getByText('pending edit').count()).toBe(0);
  await other.page.close();

  // As if the page had crashed before it heard the answers.
  await stored(page, edits);
  await page.reload();
  await eventually(() => stored(page)).toEqual([]);
  expect(await sheet.read('A1:B6')).toEqual(replayed);
  sheet.errors.length = 0;

  await sheet.goTo('A2');
  await sheet.type('100\n');
  await sheet.press('Alt+4');
  const differences = page.getByRole('table', { name: 'Differences' }).getByRole('row');
  await differences.filter({ hasText: /Changed\s*Sheet1 A2\s*10\s*100/ }).waitFor();
  expect(await differences.filter({ hasText: /Added\s*Sheet1 Row/ }).count()).toBe(2);

  await button('Preview').click();
  await eventually(() => sheet.read('A1:A3')).toEqual([['10'], ['20'], ['30']]);
  await sheet.type('1\n');
  await page.getByText('This is a preview').waitFor();
  await sheet.press('Escape', 'Escape');
  await eventually(() => sheet.text('A4')).toBe('120');

  await sheet.press('Alt+4');
  await button('Restore').click();
  await eventually(() => sheet.read('A1:B3')).toEqual([
    ['10', ''],
    ['20', ''],
    ['30', ''],
  ]);
  await sheet.press('Control+z');
  await eventually(() => sheet.text('A4')).toBe('120');
  expect(sheet.errors).toEqual([]);
});

it('makes an edit once that the engine, or the whole app, was killed before confirming', async () => {
  const [home, path] = [temporaryFolder(), newWarp()];
  await using first = await AppWindow.launch(home, path);
  const typeUnheard = async (text: string) => {
    const [engine] = await first.enginePids();
    process.kill(engine!, 'SIGSTOP');
    await first.type(text);
    await eventually(() => stored(first.page)).toHaveLength(1);
    return () => process.kill(engine!, 'SIGKILL');
  };
  (await typeUnheard('one\n'))();
  await eventually(() => first.text('A1')).toBe('one');
  await eventually(() => stored(first.page)).toEqual([]);

  const killEngine = await typeUnheard('two\n');
  await first.kill();
  killEngine();
  await using second = await AppWindow.launch(home, path);
  await eventually(() => second.read('A1:A3')).toEqual([['one'], ['two'], ['']]);
  await eventually(() => stored(second.page)).toEqual([]);
});
