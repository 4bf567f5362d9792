import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `work` at once if it has been quiet, and otherwise once more after a pause, however often it was asked for. */
export function throttled(pauseMs: number, work: () => Promise<void>, onError: (error: unknown) => void): () => void {
  let isRunning = false;
  let isDue = false;
  const run = async (): Promise<void> => {
    isRunning = true;
    while (isDue) {
      isDue = false;
      await work().catch(onError);
      await sleep(pauseMs, null, { ref: false });
    }
    isRunning = false;
  };
  return () => {
    isDue = true;
    if (!isRunning) void run();
  };
}
