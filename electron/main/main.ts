/** The entry of the desktop app. */
import { join } from 'node:path';
import { app, dialog, powerMonitor } from 'electron';
import { messageOf } from '../api/refusal.ts';
import { Application } from '../app/application.ts';
import { inventory } from '../devices/inventory.ts';
import { distPath, warpsheetHome } from '../platform/paths.ts';
import { parseLaunch, type Launch } from './arguments.ts';
import { attachIpc } from './ipc.ts';
import { installMenu } from './menu.ts';
import { registerPageScheme } from './page.ts';
import { MiningTray } from './tray.ts';
import { utilityLauncher } from './utility-launcher.ts';
import { createWindow } from './window.ts';

async function run({ origin, compute }: Launch): Promise<void> {
  await app.whenReady();
  const application: Application = new Application({
    home: warpsheetHome(),
    launch: utilityLauncher(distPath('engine.js'), 'Warpsheet Engine'),
    launchJob: utilityLauncher(distPath('job.js'), 'Warpsheet Job'),
    launchPractice: utilityLauncher(distPath('practice.js'), 'Warpsheet Practice'),
    compute,
    inventory,
    idleSeconds: () => powerMonitor.getSystemIdleTime(),
    onEvent: (event) => event.event === 'mining' && tray.update(event.state),
  });
  const { workspace } = application;
  const resumed = workspace.resume(origin);

  installMenu((action) => application.announce({ event: 'action', action }));
  const window = createWindow();
  attachIpc(window, application);

  const report = (error: unknown) => application.announce({ event: 'notice', text: messageOf(error) });
  const raise = () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  };
  const tray = new MiningTray({
    desk: application.mining,
    report,
    showMining() {
      if (!window.isDestroyed()) raise();
      application.announce({ event: 'action', action: 'showMining' });
    },
  });

  app.on('second-instance', (_event, _argv, _folder, data) => {
    if (window.isDestroyed()) return;
    raise();
    const { origin } = data as Launch;
    if (origin) workspace.open(origin).catch(report);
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
