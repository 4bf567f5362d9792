/** The entry of the desktop app. */
import { join } from 'node:path';
import { app, dialog, powerMonitor } from 'electron';
import { messageOf } from '../api/refusal.ts';
import type { WorkbookOrigin } from '../api/workbook.ts';
import { Application } from '../app/application.ts';
import { VERSION } from '../app/diagnostics.ts';
import { inventory } from '../devices/inventory.ts';
import { makeHome } from '../platform/home.ts';
import { log, logFault, startLog } from '../platform/log.ts';
import { distPath, warpsheetHome } from '../platform/paths.ts';
import { parseLaunch, type Launch } from './arguments.ts';
import { attachIpc } from './ipc.ts';
import { installMenu } from './menu.ts';
import { registerPageScheme } from './page.ts';
import { askBeforeQuitting } from './quitting.ts';
import { MiningTray } from './tray.ts';
import { utilityLauncher } from './utility-launcher.ts';
import { createWindow } from './window.ts';

async function run({ origin, compute }: Launch): Promise<void> {
  const home = warpsheetHome();
  startLog(home, 'main');
  log('info', `Warpsheet ${VERSION} has started, with the back end ${compute.backend}.`);
  await app.whenReady();
  let newestPath: string | undefined;
  const application: Application = new Application({
    home,
    launch: utilityLauncher(distPath('engine.js'), 'Warpsheet Engine'),
    launchJob: utilityLauncher(distPath('job.js'), 'Warpsheet Job'),
    launchPractice: utilityLauncher(distPath('practice.js'), 'Warpsheet Practice'),
    compute,
    inventory,
    idleSeconds: () => powerMonitor.getSystemIdleTime(),
    onEvent(event) {
      if (event.event === 'mining') tray.update(event.state);
      if ((event.event === 'opened' || event.event === 'changed') && event.workbook.path !== newestPath) {
        newestPath = event.workbook.path;
        showMenu();
      }
    },
  });
  const { workspace } = application;
  const resumed = workspace.resume(origin);

  const report = (error: unknown) => application.announce({ event: 'notice', text: messageOf(error) });
  const hand = (origin: WorkbookOrigin) => void application.hand(origin).catch(report);
  const showMenu = () =>
    installMenu({
      recent: workspace.recent(),
      choose: (action) => application.announce({ event: 'action', action }),
      open: (path) => hand({ kind: 'file', path }),
    });
  showMenu();
  const window = createWindow(home);
  attachIpc(window, application);
  askBeforeQuitting(window, () => application.activeJobs);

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
    if (origin) hand(origin);
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    log('info', 'Warpsheet is quitting.');
    void application.close().finally(() => app.exit());
  });
  await resumed;
}

function fail(error: unknown): void {
  logFault(error);
  console.error(messageOf(error));
  dialog.showErrorBox('Warpsheet cannot start', messageOf(error));
  app.exit(1);
}

try {
  const launch = parseLaunch(process.argv, app.getAppPath());
  makeHome(warpsheetHome());
  // Chromium's profile holds the single-instance lock, so each home has one window.
  app.setPath('userData', join(warpsheetHome(), 'window'));
  registerPageScheme();
  if (app.requestSingleInstanceLock(launch)) run(launch).catch(fail);
  else app.quit();
} catch (error) {
  fail(error);
}
