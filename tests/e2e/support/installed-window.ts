import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { SheetPage } from './sheet-page.ts';

/** Starts a packaged app as the desktop would, which Playwright's own launch cannot do for another user. */
export async function openInstalled(executable: string, args: string[], options: SpawnOptions) {
  const app = spawn(executable, ['--remote-debugging-port=0', ...args], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  // The pipe closes once the app's other processes have ended too.
  const closed = once(app, 'close');
  onTestFinished(async () => void (app.kill('SIGKILL'), await closed));

  let said = '';
  const address = await new Promise<string>((resolve, reject) => {
    app.stderr.on('data', (text) => {
      const found = /DevTools listening on (\S+)\n/.exec((said += text));
      if (found) resolve(found[1]!);
    });
    closed.then(() => reject(new Error(`The app did not start: ${said}`)), reject);
  });
  const browser = await chromium.connectOverCDP(address);
  const context = browser.contexts()[0]!;
  const window = new SheetPage(context.pages()[0] ?? (await context.waitForEvent('page')));
  await window.settled();

  async function rendererPid(): Promise<number> {
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => type === 'renderer')!.id;
  }

  /** As at the end of a session. */
  async function quit(): Promise<void> {
    app.kill('SIGTERM');
    await closed;
  }
  return { window, pid: app.pid!, rendererPid, quit };
}
