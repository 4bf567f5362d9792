import { once } from 'node:events';
import { _electron, type ElectronApplication, type JSHandle, type Page } from 'playwright-core';
import { ensureElectron } from '../../../build/electron-runtime.ts';
import { ROOT } from '../../../build/layout.ts';
import type { ActionId } from '../../../electron/api/actions.ts';
import { SheetPage } from './sheet-page.ts';

let executable: Promise<string> | undefined;

export async function launchElectron(args: string[], env: Record<string, string>): Promise<ElectronApplication> {
  const { ELECTRON_RUN_AS_NODE, ...inherited } = process.env as Record<string, string>;
  return _electron.launch({
    executablePath: await (executable ??= ensureElectron()),
    // Chromium refuses to start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    colorScheme: null,
    args,
    env: { ...inherited, ...env },
  });
}

/** The real desktop app. */
export class AppWindow extends SheetPage implements AsyncDisposable {
  readonly app: ElectronApplication;
  #ended = false;

  private constructor(app: ElectronApplication, page: Page) {
    super(page);
    this.app = app;
  }

  /** Resolves once a workbook shows. */
  static async launch(home: string, ...args: string[]): Promise<AppWindow> {
    const app = await launchElectron([ROOT, ...args], { WARPSHEET_HOME: home });
    const window = new AppWindow(app, await app.firstWindow());
    await window.settled();
    return window;
  }

  /** Clicks an item of the native menu. */
  async menu(action: ActionId): Promise<void> {
    await this.app.evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), action);
  }

  /** Stands in for the person at the native file dialogs, which no test can reach. */
  async answerFileDialogs(path: string): Promise<void> {
    await this.app.evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
    }, path);
  }

  /** Likewise for the native questions. The handle holds those that have been asked. */
  answerQuestions(button: string): Promise<JSHandle<string[]>> {
    return this.app.evaluateHandle(({ dialog }, button) => {
      const asked: string[] = [];
      dialog.showMessageBox = async (_, { message, buttons } = {}) => {
        asked.push(message);
        return { response: buttons.indexOf(button), checkboxChecked: false };
      };
      return asked;
    }, button);
  }

  async enginePids(): Promise<number[]> {
    const processes = await this.app.evaluate(({ app }) => app.getAppMetrics());
    return processes.filter(({ name }) => name === 'Warpsheet Engine').map(({ pid }) => pid);
  }

  /** `kill -9` on the main process alone: the others have to notice by themselves. */
  async kill(): Promise<void> {
    this.#ended = true;
    const exited = once(this.app.process(), 'exit');
    process.kill(await this.app.evaluate(() => process.pid), 'SIGKILL');
    await exited;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    await this.answerQuestions('Quit');
    await this.app.close();
  }
}
