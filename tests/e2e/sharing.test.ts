import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../app/support/temporary.ts';
import { AppWindow, launchElectron } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';
import { SheetPage } from './support/sheet-page.ts';

const button = ({ page }: SheetPage, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const status = ({ page }: SheetPage) => page.getByRole('status', { name: 'Sharing' }).innerText();

async function enter(sheet: SheetPage, cell: string, text: string) {
  await sheet.goTo(cell);
  await sheet.type(`${text}\n`);
}

async function inShareDialog<T>(sheet: SheetPage, work: () => Promise<T>): Promise<T> {
  await button(sheet, /^(Share…|Also here)/).click();
  const result = await work();
  await button(sheet, 'Done').click();
  return result;
}

async function createLink({ page }: SheetPage, label: string, access: string): Promise<string> {
  await page.getByLabel('Access').selectOption(access);
  await page.getByLabel('New link for').fill(label);
  await page.keyboard.press('Enter');
  return page.getByLabel(`Address of ${label}`).inputValue();
}

/** Whether somebody's selection is drawn around the cell. */
async function frames(sheet: SheetPage, name: string, cell: string): Promise<boolean> {
  const frame = await sheet.page.locator('.selection', { hasText: name }).boundingBox();
  const { x, y } = await sheet.box(cell);
  return !!frame && Math.abs(frame.x - x) < 3 && Math.abs(frame.y - y) < 3;
}

describe('a shared workbook', () => {
  it('is edited in two windows, together and apart, and by a guest in a browser', async () => {
    await using cleanup = new AsyncDisposableStack();
    const path = join(temporaryFolder(), 'Budget.csv');
    writeFileSync(path, 'Rent,900\nFood,300\n');
    const [ann, bob] = (await Promise.all(
      [path, '--example'].map(async (opened) => cleanup.use(await AppWindow.launch(temporaryFolder(), opened))),
    )) as [AppWindow, AppWindow];

    const [editing, viewing] = await inShareDialog(ann, async () => {
      await button(ann, 'Start Sharing').click();
      await ann.page.getByLabel('Your name').fill('Ann');
      return [await createLink(ann, 'Bob', 'Can edit'), await createLink(ann, 'Auditors', 'Can view')];
    });

    await bob.menu('join');
    await bob.page.getByLabel('Link').fill(`${editing}x`);
    await bob.press('Enter');
    expect(await bob.page.getByRole('dialog').getByRole('alert').innerText()).toContain('revoked');
    await bob.page.getByLabel('Link').fill(editing);
    await bob.press('Enter');
    await eventually(() => status(bob)).toBe('Connected');
    await inShareDialog(bob, () => bob.page.getByLabel('Your name').fill('Bob'));

    // Each sees the other's edits, and a selection stays on its cell when a row comes in above.
    await enter(bob, 'B3', '=B1+B2');
    await eventually(() => ann.text('B3')).toBe('1200');
    await eventually(() => frames(ann, 'Bob', 'B4')).toBe(true);
    await ann.goTo('A1');
    await ann.menu('insertRows');
    await eventually(() => bob.text('B4')).toBe('1200');
    await eventually(() => bob.nameBox.inputValue()).toBe('B5');
    await eventually(() => frames(ann, 'Bob', 'B5')).toBe(true);
    await eventually(() => frames(bob, 'Ann', 'A1')).toBe(true);

    // Apart, both write B2.
    await inShareDialog(bob, () => button(bob, 'Work Offline').click());
    await eventually(() => status(bob)).toBe('Working offline');
    await enter(bob, 'B2', '1000');
    await enter(bob, 'C2', 'from June');
    await enter(ann, 'B2', '950');
    await eventually(async () => [await ann.text('B4'), await bob.text('B4')]).toEqual(['1250', '1300']);

    await inShareDialog(bob, () => button(bob, 'Reconnect').click());
    await eventually(() => ann.text('C2')).toBe('from June');
    for (const window of [ann, bob]) await button(window, '1 conflict').waitFor();
    expect(await ann.read('A2:C4')).toEqual(await bob.read('A2:C4'));
    await button(ann, '1 conflict').click();
    await ann.page.getByRole('button', { name: /1000/ }).click();
    for (const window of [ann, bob]) {
      await button(window, '1 conflict').waitFor({ state: 'detached' });
      await eventually(() => window.text('B4')).toBe('1300');
    }

    const browser = await launchElectron([join(import.meta.dirname, 'support', 'plain-browser.js')], {
      BROWSER_URL: viewing,
      BROWSER_PROFILE: temporaryFolder(),
    });
    cleanup.defer(() => browser.close());
    const guest = new SheetPage(await browser.firstWindow());
    expect(await guest.text('B4')).toBe('1300');
    expect(await status(guest)).toBe('Connected, view only');
    expect(await guest.page.getByRole('navigation', { name: 'Views' }).count()).toBe(0);
    await button(guest, 'Also here: Ann, Bob').waitFor();
    await enter(guest, 'D1', 'no');
    await guest.page.getByText('view this workbook, but not edit it').waitFor();

    await inShareDialog(ann, async () => {
      await button(ann, 'Revoke Auditors').click();
      await button(ann, 'Revoke Auditors for good').click();
    });
    await guest.page.getByRole('alert').getByText('Your link has been revoked.').waitFor();

    {
      await using cy = await AppWindow.launch(temporaryFolder(), editing);
      await eventually(() => status(cy)).toBe('Connected');
      expect(await cy.text('B4')).toBe('1300');
    }

    // The host goes away, and comes back to what was typed meanwhile.
    await inShareDialog(ann, () => button(ann, 'Stop Sharing').click());
    await eventually(() => status(bob)).toBe('Offline');
    await enter(bob, 'B3', '350');
    await inShareDialog(ann, () => button(ann, 'Start Sharing').click());
    await eventually(() => ann.text('B4')).toBe('1350');
    expect([ann, bob, guest].flatMap(({ errors }) => errors)).toEqual([]);
  });
});
