import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect } from '../../electron/cli/serve/client.ts';
import { enter, startServer } from '../app/support/served.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { asGset, cutOf, everyCut, tangle } from '../support/max-cut.ts';
import { launchElectron } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';
import { writeLoanWorkbook } from './support/loan-workbook.ts';
import { SheetPage } from './support/sheet-page.ts';
import { SolversPage } from './support/solvers-page.ts';

async function browse(cleanup: AsyncDisposableStack) {
  const [home, folder] = [temporaryFolder(), temporaryFolder()];
  writeLoanWorkbook(join(folder, 'loan.xlsx'));
  const server = cleanup.use(await startServer(home, join(folder, 'loan.xlsx')));
  const browser = await launchElectron([join(import.meta.dirname, 'support', 'plain-browser.js')], {
    BROWSER_URL: server.url,
    BROWSER_PROFILE: temporaryFolder(),
  });
  cleanup.defer(() => browser.close());
  const sheet = new SheetPage(await browser.firstWindow());
  await sheet.settled();
  return { home, folder, server, sheet, page: sheet.page };
}

describe('the app in a browser', () => {
  it('edits, and opens and saves through its own menu and dialogs', async () => {
    await using cleanup = new AsyncDisposableStack();
    const { folder, sheet, page } = await browse(cleanup);
    const answer = async (path: string) => {
      await page.getByRole('textbox', { name: 'Path' }).fill(join(folder, path));
      await sheet.press('Enter');
    };
    await sheet.click('B1');
    await sheet.type('0.2\n');
    await eventually(() => sheet.text('B5')).toBe('1,728.00');

    await page.getByRole('menuitem', { name: 'File' }).click();
    await sheet.choose('Save As…');
    await answer('loan.warp');
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    expect(existsSync(join(folder, 'loan.warp'))).toBe(true);

    await sheet.press('F10', 'ArrowDown', 'ArrowDown', 'Enter');
    await answer('absent.xlsx');
    expect(await page.getByRole('dialog').getByRole('alert').innerText()).toContain('absent.xlsx');
    await answer('loan.xlsx');
    await eventually(() => sheet.text('B5')).toBe('1,331.00');

    await sheet.press('Control+s');
    await answer('loan.warp');
    await page.getByRole('button', { name: 'Replace' }).click();
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    await sheet.type('Still typing\n');
    await eventually(() => sheet.text('A1')).toBe('Still typing');
    expect(sheet.errors).toEqual([]);
  });

  it('solves a file that it sends, or one on the server, and exports there', async () => {
    await using cleanup = new AsyncDisposableStack();
    const { folder, sheet, page } = await browse(cleanup);
    const solvers = new SolversPage(page);
    const edges = tangle(12);
    const answer = async (path: string) => {
      await page.getByRole('textbox', { name: 'Path' }).fill(join(folder, path));
      await sheet.press('Enter');
    };
    await sheet.press('Alt+3');
    // Its comments make it longer than one piece of an upload.
    const padded = `# ${'.'.repeat(1000)}\n`.repeat(4000) + asGset(edges);
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: 'sent', mimeType: '', buffer: Buffer.from(padded) });
    await solvers.solve();
    await solvers.untilState('Finished');
    expect(await solvers.best()).toBe(Math.max(...everyCut(edges)));

    await solvers.button('Export').click();
    await sheet.choose('As JSON…');
    await answer('cut');
    await page.getByText('Exported as').waitFor();
    const { objective, assignment } = JSON.parse(readFileSync(join(folder, 'cut.json'), 'utf8'));
    expect(cutOf(edges, assignment)).toBe(objective);

    writeFileSync(join(folder, 'there'), asGset(tangle(20)));
    await solvers.button('Remove the file').click();
    await solvers.button('Choose a File').click();
    await sheet.choose('On the Server…');
    await answer('there');
    await page.getByText('20 variables').waitFor();
    expect(sheet.errors).toEqual([]);
  });

  it("shows a script's edits, and carries on when the server comes back", async () => {
    await using cleanup = new AsyncDisposableStack();
    const { home, server, sheet, page } = await browse(cleanup);
    await enter(await connect(server.url), 'B2', '2000');
    await eventually(() => sheet.text('B3')).toBe('2,200.00');

    await server.stop('SIGTERM');
    await page.getByText('Not connected').waitFor();
    await sheet.goTo('B2');
    await sheet.type('3000\n');
    await page.getByRole('button', { name: '1 pending edit' }).waitFor();

    const { port, searchParams } = new URL(server.url);
    cleanup.use(await startServer(home, '--port', port, `--token=${searchParams.get('token')!}`));
    await page.getByText('Not connected').waitFor({ state: 'detached' });
    await eventually(() => sheet.text('B3')).toBe('3,300.00');
  });
});
