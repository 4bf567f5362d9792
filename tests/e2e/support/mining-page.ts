import type { Menu } from 'electron';
import type { Locator, Page } from 'playwright-core';
import type { AppWindow } from './app-window.ts';
import { eventually } from './eventually.ts';

/** The Mining view, as a person uses it. */
export class MiningPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get miner(): Locator {
    return this.page.getByRole('article', { name: 'Miner' });
  }

  get yields(): Locator {
    return this.panel('Timeline of yields').locator('tbody tr');
  }

  panel(name: string | RegExp): Locator {
    return this.page.getByRole('region', { name });
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async untilState(state: string): Promise<void> {
    await eventually(() => this.miner.getByRole('status', { name: 'State' }).innerText()).toBe(state);
  }

  /** In percent. */
  async budgetShare(name: string): Promise<number> {
    return parseInt(await this.page.getByRole('listitem').filter({ hasText: name }).locator('b').innerText());
  }

  /** NaN while there is none. */
  async figure(title: string): Promise<number> {
    return Number((await this.miner.getByLabel(title, { exact: true }).innerText()).replaceAll(',', ''));
  }
}

/** No test can reach a tray, so this takes the menus that it is given from now on. */
export async function watchTray({ app }: AppWindow) {
  const seen = await app.evaluateHandle(({ Tray }) => {
    const seen: { menu?: Menu } = {};
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      seen.menu = menu!;
      setContextMenu.call(this, menu);
    };
    return seen;
  });
  const read = (pick: 'enabled' | 'checked') =>
    seen.evaluate(
      ({ menu }, pick) =>
        menu?.items
          .flatMap((item) => (pick === 'checked' && item.submenu?.items) || [item])
          .filter((item) => item[pick] && item.label)
          .map(({ label }) => label),
      pick,
    );
  return {
    headline: () => seen.evaluate(({ menu }) => menu?.items[0]?.label),
    controls: async () => (await read('enabled'))?.filter((label) => /^(Start|Pause|Stop)/.test(label)),
    ticked: () => read('checked'),
    choose: (...labels: string[]) =>
      seen.evaluate(({ menu }, [first, second]) => {
        const item = menu!.items.find(({ label }) => label === first)!;
        (item.submenu?.items.find(({ label }) => label === second) ?? item).click();
      }, labels),
  };
}
