/** The entry of the desktop app. */
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../api/refusal.ts';
import { Application } from '../app/application.ts';
import { inventory } from '../devices/inventory.ts';
import { distPath, warpsheetHome } from '../platform/paths.ts';
import { parseLaunch, type Launch } from './arguments.ts';
import { attachIpc } from './ipc.ts';
import { installMenu } from './menu.ts';
import { registerPageScheme } from './page.ts';
import { utilityLauncher } from './utility-launcher.ts';
import { createWindow } from './window.ts';

async function run({ origin, compute }: Launch): Promise<void> {
  await app.whenReady();
  const application = new Application({
    home: warpsheetHome(),
    launch: utilityLauncher(distPath('engine.js'), 'Warpsheet Engine'),
    launchJob: utilityLauncher(distPath('job.js'), 'Warpsheet Job'),
    compute,
    inventory,
  });
  const { workspace } = application;
  const resumed = workspace.resume(origin);

  installMenu((action) => application.announce({ event: 'action', action }));
  const window = createWindow();
  attachIpc(window, application);

  app.on('second-instance', (_event, _argv, _folder, data) => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    const { origin } = data as Launch;
    if (!origin) return;
    workspace.open(origin).catch((error: unknown) => application.announce({ event: 'notice', text: messageOf(error) }));
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void application.close().finally(() => app.exit());
  });
  await resumed;
}

function fail(error: unknown): void {
  console.error(messageOf(error));
  dialog.showErrorBox('Warpsheet cannot start', messageOf(error));
  app.exit(1);
}

try {
  const launch = parseLaunch(process.argv, app.getAppPath());
  // Chromium's profile holds the single-instance lock, so each home has one window.
  app.setPath('userData', join(warpsheetHome(), 'window'));
  registerPageScheme();
  if (app.requestSingleInstanceLock(launch)) run(launch).catch(fail);
  else app.quit();
} catch (error) {
  fail(error);
}
