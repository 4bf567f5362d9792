import { IPC_CHANNEL } from '../../../electron/api/channel.ts';
import type { RecalculationTrace, TraceStep } from '../../../electron/api/recalculation.ts';
import type { AppWindow } from './app-window.ts';

/** What a GPU would leave: a step in the worker, 498 over four streams, and the slowest in the reference. */
export function gpuTrace(): RecalculationTrace {
  const step = (column: number, changes: Partial<TraceStep>): TraceStep => ({
    sheet: '',
    area: { top: 0, left: column, bottom: 999_999, right: column },
    formula: '=A1*2',
    cells: 1_000_000,
    evaluator: 'gpu',
    stream: 0,
    start: 0,
    milliseconds: 0,
    reason: null,
    ...changes,
  });
  const launches = Array.from({ length: 498 }, (_, i) =>
    step(i + 3, { stream: i % 4, start: 0.5 + i / 80, milliseconds: i === 250 ? 0.001 : 0.02 + ((i * 7) % 11) / 200 }),
  );
  return {
    milliseconds: 9.5,
    planning: 0.4,
    omittedSteps: 1200,
    steps: [
      step(1, { evaluator: 'worker', formula: null, start: 0.4, milliseconds: 0.09 }),
      ...launches,
      step(2, { evaluator: 'reference', formula: '="<b>"&SIN(A1)', start: 7, milliseconds: 2.5, reason: 'Slow.' }),
    ],
  };
}

/** Counts the page's requests for a trace, and can answer them with one that this machine could not make. */
export async function watchTraces(window: AppWindow) {
  const spy = await window.app.evaluateHandle(({ BrowserWindow, ipcMain }, channel) => {
    const spy = { asked: new Set<number>(), answer: undefined as RecalculationTrace | undefined };
    const { webContents } = BrowserWindow.getAllWindows()[0]!;
    const send = webContents.send.bind(webContents);
    ipcMain.prependListener(channel, (_, { id, method }) => method === 'workbook.trace' && spy.asked.add(id));
    webContents.send = (to, json: string) => {
      const { id } = JSON.parse(json);
      send(to, spy.answer && spy.asked.has(id) ? JSON.stringify({ id, result: spy.answer }) : json);
    };
    return spy;
  }, IPC_CHANNEL);
  return {
    count: () => spy.evaluate(({ asked }) => asked.size),
    answerWith: (trace?: RecalculationTrace) => spy.evaluate((spy, trace) => void (spy.answer = trace), trace),
  };
}
