import { IPC_CHANNEL } from '../../../electron/api/channel.ts';
import type { Method, Result } from '../../../electron/api/contract.ts';
import type { WorkbookState } from '../../../electron/api/workbook.ts';
import { readRecording, type Entry, type Scene } from '../../tour/recording.ts';
import type { AppWindow } from './app-window.ts';

/** Plays a recorded tour to the real window. The app still answers whatever the recording does not. */
export async function replay(window: AppWindow, path: string) {
  const player = await window.app.evaluateHandle(({ BrowserWindow, ipcMain }, channel) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]!;
    const send = webContents.send.bind(webContents);
    const answers = new Map<string, unknown>();
    const questions = new Map<number, string>();
    let workbook: WorkbookState | undefined;

    ipcMain.prependListener(channel, (_, { id, method, params }) =>
      questions.set(id, JSON.stringify([method, params])),
    );
    webContents.send = (to, json: string) => {
      const { id, result } = JSON.parse(json);
      workbook = result?.workbook ?? workbook;
      const answer = answers.get(questions.get(id) ?? '');
      send(to, answer === undefined ? json : JSON.stringify({ id, result: answer }));
    };
    return (entry: Entry) => {
      if ('method' in entry) answers.set(JSON.stringify([entry.method, entry.params]), entry.result);
      if (!('event' in entry)) return;
      if (entry.event !== 'changed') return send(channel, JSON.stringify(entry));
      // The cells are those of the workbook that is open here.
      const { recalculation, cpuReason } = entry.workbook;
      send(channel, JSON.stringify({ ...entry, workbook: { ...workbook, recalculation, cpuReason } }));
    };
  }, IPC_CHANNEL);
  // So that the player hears which workbook that is.
  await window.page.reload();
  await window.settled();

  const entries = readRecording(path);
  let played = 0;
  const newest = <T>(pick: (entry: Entry) => T | false): T => entries.slice(0, played).map(pick).findLast(Boolean) as T;
  return {
    async playTo(scene: Scene): Promise<void> {
      const end = entries.findIndex((entry) => 'scene' in entry && entry.scene === scene);
      if (end < played) throw new Error(`The scene ${scene} is not ahead.`);
      await player.evaluate((play, json) => JSON.parse(json).forEach(play), JSON.stringify(entries.slice(played, end)));
      played = end;
    },
    /** These two give the newest that has been played. */
    answer: <M extends Method>(method: M) =>
      newest((entry) => 'method' in entry && entry.method === method && entry.result) as Result<M>,
    miner: () => newest((entry) => 'event' in entry && entry.event === 'mining' && entry.state).miners[0]!,
  };
}
