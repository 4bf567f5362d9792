import type { Locator, Page } from 'playwright-core';
import { columnName, parseAreaName } from '../../../electron/api/grid.ts';

/** Uses the page as a person would: by keyboard and mouse, reading what a screen reader is told. */
export class SheetPage {
  readonly page: Page;
  /** Exceptions and logged errors, a breach of the content security policy among them. */
  readonly errors: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  get nameBox(): Locator {
    return this.page.getByRole('textbox', { name: 'Name box' });
  }

  get formulaBar(): Locator {
    return this.page.getByRole('textbox', { name: 'Formula bar' });
  }

  get cellEditor(): Locator {
    return this.page.getByRole('textbox', { name: /^Cell / });
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name, exact: true });
  }

  /** Waits until the grid shows the workbook as it now is. */
  async settled(): Promise<void> {
    await this.page.locator('[role=grid][aria-busy=false]').waitFor({ state: 'attached', timeout: 100_000 });
  }

  /** The texts of the cells in an area on the screen, row by row. */
  async read(address: string): Promise<string[][]> {
    await this.settled();
    const { top, left, bottom, right } = parseAreaName(address)!;
    const ids = range(top, bottom).map((row) => range(left, right).map((at) => `cell-${columnName(at)}${row + 1}`));
    return this.page.evaluate(
      (ids) => ids.map((row) => row.map((id) => document.getElementById(id)?.textContent ?? `${id} is not shown`)),
      ids,
    );
  }

  async text(cell: string): Promise<string> {
    return (await this.read(cell))[0]![0]!;
  }

  /** Types at full speed. A tab or a line break in the text is that key. */
  async type(text: string): Promise<void> {
    for (const piece of text.split(/([\t\n])/)) {
      if (piece === '\t') await this.press('Tab');
      else await this.page.keyboard.type(piece);
    }
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async goTo(address: string): Promise<void> {
    await this.press('Control+g');
    await this.type(`${address}\n`);
  }

  async box(cell: string): Promise<{ x: number; y: number; width: number; height: number }> {
    await this.settled();
    return (await this.page.locator(`#cell-${cell}`).boundingBox())!;
  }

  /** The middle of a cell such as `B2`, or of a header such as `B` or `2`. */
  async middle(name: string): Promise<[x: number, y: number]> {
    await this.settled();
    const role = /^\d+$/.test(name) ? 'rowheader' : /^[A-Z]+$/.test(name) ? 'columnheader' : undefined;
    const { x, y, width, height } = role
      ? (await this.page.getByRole(role, { name, exact: true }).boundingBox())!
      : await this.box(name);
    return [x + width / 2, y + height / 2];
  }

  async click(name: string, options?: { button?: 'right'; clickCount?: number }): Promise<void> {
    await this.page.mouse.click(...(await this.middle(name)), options);
  }

  async drag(from: [x: number, y: number], to: [x: number, y: number]): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
  }

  /** Chooses from the menu that is open in the page. */
  async choose(label: string): Promise<void> {
    await this.page.getByRole('menu').getByLabel(label, { exact: true }).click();
  }
}

const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
