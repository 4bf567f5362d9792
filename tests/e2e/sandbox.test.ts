import { describe, expect, it } from 'vitest';
import { IPC_CHANNEL } from '../../electron/api/channel.ts';
import type { AppMessage, Bridge } from '../../electron/api/contract.ts';
import { distPath } from '../../electron/platform/paths.ts';
import type { AppWindow } from './support/app-window.ts';
import { useBlankWindow } from './support/blank-window.ts';

declare const warpsheet: Bridge;

let window: AppWindow;
useBlankWindow((launched) => (window = launched));

describe("the window's page", () => {
  it('is sandboxed and isolated, with nothing of Node but the bridge', async () => {
    const preferences = await window.app.evaluate(({ BrowserWindow }) => {
      const page = BrowserWindow.getAllWindows()[0]!.webContents as unknown as { getLastWebPreferences(): unknown };
      return page.getLastWebPreferences();
    });
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect(await window.page.evaluate('[typeof require, typeof process, Object.keys(warpsheet)]')).toEqual([
      'undefined',
      'undefined',
      ['send', 'listen', 'pathOf'],
    ]);
  });

  it('runs no inline script and fetches nothing', async () => {
    const outcome = await window.page.evaluate(async () => {
      const blocked = () =>
        new Promise((resolve) => {
          addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective), { once: true });
        });
      const script = blocked();
      document.head.append(Object.assign(document.createElement('script'), { text: 'globalThis.ran = true' }));
      await script;
      const connection = blocked();
      fetch('/').catch(() => {});
      return [await script, await connection, 'ran' in globalThis];
    });
    expect(outcome).toEqual(['script-src-elem', 'connect-src', false]);
    await window.settled();
    expect(window.errors.splice(0).join()).toContain('Content Security Policy');
  });

  it('has a malformed request refused before it reaches the engine', async () => {
    const reply = await window.page.evaluate(
      () =>
        new Promise<AppMessage>((resolve) => {
          warpsheet.listen((json) => json.includes(`"id":${1e9}`) && resolve(JSON.parse(json)));
          warpsheet.send({ id: 1e9, method: 'workbook.edit', params: { command: { type: 'explode' } } });
        }),
    );
    expect(reply).toMatchObject({ error: { kind: 'refusal', message: expect.stringContaining('not valid') } });
  });

  it('is the only page that is listened to', async () => {
    const theme = await window.app.evaluate(
      async ({ BrowserWindow, ipcMain, nativeTheme }, { preload, channel }) => {
        const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
        await stranger.loadURL('about:blank');
        const heard = new Promise((resolve) => {
          const { id } = stranger.webContents;
          ipcMain.on(channel, ({ sender }) => sender.id === id && setImmediate(resolve));
        });
        await stranger.webContents.executeJavaScript(
          "warpsheet.send({ id: 1, method: 'desktop.setTheme', params: { theme: 'dark' } })",
        );
        await heard;
        stranger.close();
        return nativeTheme.themeSource;
      },
      { preload: distPath('preload.cjs'), channel: IPC_CHANNEL },
    );
    expect(theme).toBe('system');
  });

  it('can open no window and go to no other page', async () => {
    expect(await window.page.evaluate(() => open('warpsheet://app/') === null)).toBe(true);
    const prevented = await window.app.evaluate(({ BrowserWindow }) => {
      const page = BrowserWindow.getAllWindows()[0]!.webContents;
      return new Promise((resolve) => {
        page.once('will-frame-navigate', (event) => resolve(event.defaultPrevented));
        void page.executeJavaScript("location.href = 'warpsheet://app/assets/icon.png'");
      });
    });
    expect(prevented).toBe(true);
    expect(await window.page.evaluate(() => location.href)).toBe('warpsheet://app/');
  });
});
