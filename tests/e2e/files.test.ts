import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../app/support/temporary.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';
import { AppWindow } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';
import { writeLoanWorkbook } from './support/loan-workbook.ts';

const AT_10_PERCENT = [['1,100.00'], ['1,210.00'], ['1,331.00']];
const AT_20_PERCENT = [['1,200.00'], ['1,440.00'], ['1,728.00']];

function setUp() {
  const [home, folder] = [temporaryFolder(), temporaryFolder()];
  const loan = join(folder, 'loan.xlsx');
  writeLoanWorkbook(loan);
  return { home, folder, loan };
}

function isRunning(pid: number): boolean {
  try {
    // An orphan that nobody has reaped is still listed, as a zombie.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('workbooks in the desktop app', () => {
  it('opens an .xlsx, recalculates an edit, and still has it after kill -9', async () => {
    const { home, loan } = setUp();
    const original = readFileSync(loan);
    await using first = await AppWindow.launch(home, loan);
    expect(await first.read('B3:B5')).toEqual(AT_10_PERCENT);

    await first.click('B1');
    await first.type('0.2\n');
    await eventually(() => first.read('B3:B5')).toEqual(AT_20_PERCENT);
    expect(await first.page.getByLabel('Last recalculation').innerText()).toMatch(/4 cells\s+in\s+[\d.]+ m?s/);
    const [engine] = await first.enginePids();
    await first.kill();
    await eventually(() => isRunning(engine!)).toBe(false);

    await using second = await AppWindow.launch(home);
    await second.tab('Loan').click();
    expect(await second.text('B1')).toBe('0.2');
    expect(await second.read('B3:B5')).toEqual(AT_20_PERCENT);
    await second.tab('Summary').click();
    await eventually(() => second.text('B1')).toBe('728.00');
    expect(readFileSync(loan)).toEqual(original);
    expect([...first.errors, ...second.errors]).toEqual([]);
  });

  it('restarts a killed engine with nothing lost, not even what is being typed', async () => {
    const { home, loan } = setUp();
    await using window = await AppWindow.launch(home, loan);
    await window.goTo('B1');
    await window.type('0.2\n20');
    await eventually(() => window.read('B3:B5')).toEqual(AT_20_PERCENT);

    const [engine] = await window.enginePids();
    process.kill(engine!, 'SIGKILL');
    expect(await window.page.getByRole('alert').innerText()).toContain('was restarted');
    await window.type('00\n');
    await eventually(() => window.read('B1:B3')).toEqual([['0.2'], ['2,000.00'], ['2,400.00']]);
  });

  it('loads its page again if that is killed', async () => {
    const { home, loan } = setUp();
    await using window = await AppWindow.launch(home, loan);
    // Playwright does not follow a page through a crash, so the main process does the looking.
    await window.app.evaluate(({ BrowserWindow }) => {
      const page = BrowserWindow.getAllWindows()[0]!.webContents;
      process.kill(page.getOSProcessId(), 'SIGKILL');
      return new Promise<void>((resolve) => page.once('did-finish-load', () => resolve()));
    });
    const shown = () =>
      window.app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0]!.webContents.executeJavaScript(
          "document.getElementById('cell-B5')?.textContent",
        ),
      );
    await eventually(shown).toBe('1,331.00');
  });

  it('saves a draft under a name, and comes back to the same place in it', async () => {
    const { home, folder, loan } = setUp();
    {
      await using window = await AppWindow.launch(home, loan);
      await window.page.getByRole('button', { name: /^Draft/ }).waitFor();
      await window.answerFileDialogs(join(folder, 'loan.warp'));
      await window.press('Control+s');
      await window.page.getByRole('button', { name: 'Saved' }).waitFor();
      await window.goTo('Summary!C500');
      await window.type('far down\n');
      await eventually(() => window.text('C500')).toBe('far down');

      await window.answerFileDialogs(join(folder, 'copy.xlsx'));
      await window.menu('saveCopy');
      await window.page.getByText('Saved a copy').waitFor();
      await window.menu('open');
      await eventually(() => window.page.title()).toContain('copy');
      await eventually(() => window.read('B3:B5')).toEqual(AT_10_PERCENT);
    }
    await using window = await AppWindow.launch(home, join(folder, 'loan.warp'));
    expect(await window.nameBox.inputValue()).toBe('C501');
    expect(await window.text('C500')).toBe('far down');
  });

  it('keeps what was half typed when the window is closed', async () => {
    const { home, loan } = setUp();
    {
      await using window = await AppWindow.launch(home, loan);
      await window.type('Half typ');
    }
    await using window = await AppWindow.launch(home);
    expect(await window.text('A1')).toBe('Half typ');
  });

  it('finds an edited draft again in the list of recent workbooks', async () => {
    const { home, loan } = setUp();
    await using window = await AppWindow.launch(home, loan);
    await window.type('Interest rate\n');
    await window.menu('newWorkbook');
    await eventually(() => window.text('A1')).toBe('');

    await window.menu('openRecent');
    await window.page.getByRole('dialog').getByRole('button', { name: /^loan/ }).click();
    await eventually(() => window.text('A1')).toBe('Interest rate');
  });

  it('says what is wrong with a damaged file, and keeps the workbook that is open', async () => {
    const { home, folder, loan } = setUp();
    writeFileSync(join(folder, 'cut.xlsx'), readFileSync(loan).subarray(0, 400));
    await using window = await AppWindow.launch(home, loan);
    await window.answerFileDialogs(join(folder, 'cut.xlsx'));
    await window.menu('open');
    expect(await window.page.getByRole('alert').innerText()).toContain('cut.xlsx');
    expect(await window.read('B3:B5')).toEqual(AT_10_PERCENT);
  });

  it('starts on the example, whose millionth row is a scroll away', async () => {
    await using window = await AppWindow.launch(temporaryFolder());
    const bar = (await window.page.locator('[role=scrollbar][aria-orientation=vertical]').boundingBox())!;
    await window.drag([bar.x + 7, bar.y + 10], [bar.x + 7, bar.y + bar.height + 20]);
    await window.settled();
    const headers = await window.page.getByRole('rowheader').allTextContents();
    expect(Number(headers.at(-1))).toBeGreaterThan(1_000_000);
    const cells = await window.page.getByRole('gridcell').allTextContents();
    expect(cells.filter((text) => /\d/.test(text)).length).toBeGreaterThan(headers.length);
    expect(window.errors).toEqual([]);
  });
});

describeWithShared('workbooks/finmodel', 'a model made in Excel', () => {
  it('shows every sheet without an error value', async () => {
    const model = sharedPath('workbooks/finmodel/Dynamic_Salary_Retirement_Model.xlsx');
    await using window = await AppWindow.launch(temporaryFolder(), model);
    const tabs = await window.page.getByRole('tab').all();
    expect(tabs.length).toBeGreaterThan(1);
    for (const tab of tabs) {
      await tab.click();
      await window.settled();
      const texts = (await window.page.getByRole('gridcell').allTextContents()).filter(Boolean);
      expect(texts).not.toEqual([]);
      expect(texts.filter((text) => text.startsWith('#'))).toEqual([]);
    }
  });
});
