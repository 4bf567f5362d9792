import type { Theme } from '../../electron/api/contract.ts';
import { loadTheme, saveTheme } from '../session/preferences.ts';
import type { Session } from '../session/session.svelte.ts';
import { isDesktop } from '../session/transport.ts';

export class Appearance {
  choice = $state<Theme>('system');
  /** Changes only after the page's colours have, so that the canvas can read them. */
  dark = $state(false);

  readonly #session: Session;
  readonly #system = matchMedia('(prefers-color-scheme: dark)');

  constructor(session: Session) {
    this.#session = session;
    this.#apply();
    this.#system.addEventListener('change', () => this.#apply());
    void loadTheme().then((theme) => theme && this.choose(theme));
  }

  choose(theme: Theme): void {
    this.choice = theme;
    this.#apply();
    saveTheme(theme);
    if (isDesktop) this.#session.request('desktop.setTheme', { theme }).catch(this.#session.notices.report);
  }

  #apply(): void {
    const dark = this.choice === 'system' ? this.#system.matches : this.choice === 'dark';
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    this.dark = dark;
  }
}
