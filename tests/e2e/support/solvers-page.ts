import type { Locator, Page } from 'playwright-core';
import { eventually } from './eventually.ts';

/** The Solvers and Checkpoints views, as a person uses them. */
export class SolversPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get job(): Locator {
    return this.page.getByRole('article', { name: 'Job', exact: true });
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  async drop(name: string, content: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.content], file.name));
        return transfer;
      },
      { name, content },
    );
    for (const event of ['dragenter', 'drop']) await this.page.dispatchEvent('main', event, { dataTransfer });
  }

  async solve(seconds?: number): Promise<void> {
    await this.field('Time limit in seconds').fill(String(seconds ?? ''));
    await this.button('Solve').click();
  }

  async untilState(state: string): Promise<void> {
    await eventually(() => this.job.getByRole('status', { name: 'State' }).innerText()).toBe(state);
  }

  /** Waits until there is one. */
  async best(label = 'Best objective'): Promise<number> {
    const shown = this.job.getByLabel(label).filter({ hasText: /\d/ });
    return Number((await shown.innerText()).replaceAll(',', ''));
  }
}
