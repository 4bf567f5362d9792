import { Menu, Tray, type MenuItemConstructorOptions as Item } from 'electron';
import { summaryOf, type MiningState } from '../api/mining-desk.ts';
import type { MinerWish, YieldSettings } from '../api/yielding.ts';
import type { MiningDesk } from '../app/mining-desk.ts';
import { appIcon } from './window.ts';

export interface TrayHost {
  readonly desk: MiningDesk;
  showMining(): void;
  report(error: unknown): void;
}

const ICON_PIXELS = 48;
const CHOICES = {
  ceiling: [5, 10, 25, 50, 70, 100],
  reserve: [0, 5, 10, 25, 50],
  temperatureLimit: [70, 75, 80, 85, 90, null],
};

const headline = ({ miners, practice }: MiningState): string =>
  summaryOf(miners)?.text ?? (practice === 'starting' ? 'Practice mining is starting' : 'Mining is off');

/** The controls of mining, in the system tray. */
export class MiningTray {
  readonly #tray = new Tray(appIcon().resize({ width: ICON_PIXELS }));
  readonly #host: TrayHost;
  #shown = '';

  constructor(host: TrayHost) {
    this.#host = host;
    this.#tray.on('click', () => host.showMining());
    this.update(host.desk.state);
  }

  /** Setting a menu closes the one that is open, so it holds no rates and is set only when it differs. */
  update(state: MiningState): void {
    const template = this.#template(state);
    const shown = JSON.stringify(template);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#tray.setToolTip(`Warpsheet: ${headline(state)}`);
    this.#tray.setContextMenu(Menu.buildFromTemplate(template));
  }

  #template(state: MiningState): Item[] {
    const { miners, practice, settings } = state;
    const { desk } = this.#host;
    const anyThat = (...wishes: MinerWish[]) => miners.some(({ wish }) => wishes.includes(wish));
    const steering = (wish: MinerWish) => this.#doing(() => desk.steer({ wish }));
    const setting = (change: Partial<YieldSettings>) => this.#doing(() => desk.configure(change));
    const choices = (name: keyof typeof CHOICES, unit: string): Item[] =>
      [...new Set([...CHOICES[name], settings[name]])]
        .sort((a, b) => (a ?? Infinity) - (b ?? Infinity))
        .map((value) => ({
          type: 'radio',
          label: value === null ? 'None' : `${value}${unit}`,
          checked: value === settings[name],
          click: setting({ [name]: value }),
        }));

    return [
      { label: headline(state), enabled: false },
      { type: 'separator' },
      miners.length > 0
        ? { label: 'Start', enabled: anyThat('paused', 'parked'), click: steering('running') }
        : {
            label: 'Start Practice',
            enabled: practice === 'off',
            click: this.#doing(() => desk.practise({ algorithm: 'msa', compute: { backend: 'auto', device: 0 } })),
          },
      { label: 'Pause', enabled: anyThat('running'), click: steering('paused') },
      { label: 'Stop', enabled: anyThat('running', 'paused') || practice !== 'off', click: steering('parked') },
      { type: 'separator' },
      { label: 'Ceiling on Other Programs’ Load', submenu: choices('ceiling', '%') },
      { label: 'Memory Left Free', submenu: choices('reserve', '%') },
      { label: 'Temperature Limit', submenu: choices('temperatureLimit', ' °C') },
      {
        type: 'checkbox',
        label: 'Mine Only When Idle',
        checked: settings.onlyWhenIdle,
        click: setting({ onlyWhenIdle: !settings.onlyWhenIdle }),
      },
      { type: 'separator' },
      { label: 'Show Mining', click: () => this.#host.showMining() },
      { role: 'quit' },
    ];
  }

  /** A menu ticks what was clicked by itself, so after a refusal it is set afresh. */
  #doing(act: () => unknown): () => void {
    return () =>
      void Promise.resolve()
        .then(act)
        .catch((error: unknown) => {
          this.#shown = '';
          this.update(this.#host.desk.state);
          this.#host.report(error);
        });
  }
}
