/** The entry of the engine process. It holds one workbook and answers its parent. */
import { replyTo, type Call } from '../../api/calls.ts';
import { WorkbookService } from '../service.ts';
import type { EngineMessage, EngineProtocol } from './protocol.ts';

type EngineCall = {
  [M in keyof EngineProtocol]: Call & { method: M; params: EngineProtocol[M]['params'] };
}[keyof EngineProtocol];

/** The part of Electron's `process.parentPort` that is used here. */
interface ParentPort {
  on(event: 'message', listener: (event: { data: EngineCall }) => void): void;
  postMessage(message: EngineMessage): void;
}

const { parentPort } = process as { parentPort?: ParentPort };
let workbook: WorkbookService | undefined;

function post(message: EngineMessage): void {
  if (parentPort) parentPort.postMessage(message);
  else process.send?.(message);
}

async function perform(call: EngineCall): Promise<unknown> {
  if (call.method === 'open') {
    const { origin, options } = call.params;
    workbook = await WorkbookService.open(origin, { ...options, onProgress: (progress) => post({ progress }) });
    return workbook.request('workbook.state', {});
  }
  if (!workbook) throw new Error(`${call.method} was called with no workbook open`);
  switch (call.method) {
    case 'workbook.edit': {
      const result = await workbook.request(call.method, call.params);
      return { json: JSON.stringify(result), state: result.state };
    }
    case 'sheet.view':
      return { json: JSON.stringify(await workbook.request(call.method, call.params)) };
    case 'saveAs':
      return workbook.saveAs(call.params.path);
    case 'saveCopy':
      return workbook.saveCopy(call.params.path);
    case 'close':
      return workbook.close();
    default:
      return workbook.request(call.method, call.params);
  }
}

function answer(call: EngineCall): void {
  void replyTo(call.id, () => perform(call)).then(post);
}

if (parentPort) {
  parentPort.on('message', ({ data }) => answer(data));
} else {
  process.on('message', answer);
  // An orphan would keep the file locked.
  process.on('disconnect', () => process.exit());
}

// Ctrl+C reaches the whole process group, but it is the parent that decides when the workbook closes.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

// A utility process only warns about these, and would carry on in an unknown state.
process.on('unhandledRejection', (reason) => {
  console.error(reason);
  process.exit(1);
});
