import { app, dialog, powerMonitor, type BrowserWindow } from 'electron';

const Answer = { keepWorking: 0, quit: 1 } as const;

/** Asks before the window closes on running jobs. Every way of quitting begins by closing it. */
export function askBeforeQuitting(window: BrowserWindow, activeJobs: () => number): void {
  let isDecided = false;
  let isAsking = false;
  const quit = () => {
    isDecided = true;
    app.quit();
  };
  // Nobody may be there to answer.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, quit);
  powerMonitor.on('shutdown', quit);

  async function ask(count: number): Promise<void> {
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      title: 'Quit Warpsheet',
      message: count === 1 ? 'A job is still running.' : `${count} jobs are still running.`,
      detail: 'Quitting stops each job at a checkpoint, from which you can resume it later.',
      buttons: ['Keep Working', 'Quit'],
      defaultId: Answer.keepWorking,
      cancelId: Answer.keepWorking,
    });
    if (response === Answer.quit) quit();
  }

  window.on('close', (event) => {
    const count = isDecided ? 0 : activeJobs();
    if (count === 0) return;
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    void ask(count).finally(() => (isAsking = false));
  });
}
