/** The entry of the engine process. It holds one workbook and answers its parent. */
import { replyTo, type Call } from '../../api/calls.ts';
import { attendParent } from '../../platform/processes.ts';
import { WorkbookService } from '../service.ts';
import type { Asker, EngineMessage, EngineProtocol } from './protocol.ts';

type EngineCall = {
  [M in keyof EngineProtocol]: Call & { method: M; params: EngineProtocol[M]['params'] };
}[keyof EngineProtocol];

let workbook: WorkbookService | undefined;

// An orphan would keep the file locked.
const post: (message: EngineMessage) => void = attendParent(answer, () => process.exit());

async function perform(call: EngineCall): Promise<unknown> {
  if (call.method === 'open') {
    const { origin, options } = call.params;
    workbook = await WorkbookService.open(origin, {
      ...options,
      onProgress: (progress) => post({ progress }),
      // After the reply, which somebody is waiting for.
      onChange: (revision) => setImmediate(post, { revision }),
    });
    return workbook.request('workbook.state', {});
  }
  if (!workbook) throw new Error(`${call.method} was called with no workbook open`);
  const { guest } = (call.params ?? {}) as Asker;
  switch (call.method) {
    case 'workbook.edit': {
      const result = await workbook.request(call.method, call.params, guest);
      return { json: JSON.stringify(result), state: result.state };
    }
    case 'sheet.view':
      return { json: JSON.stringify(await workbook.request(call.method, call.params, guest)) };
    case 'saveAs':
      return workbook.saveAs(call.params.path);
    case 'saveCopy':
      return workbook.saveCopy(call.params.path);
    case 'close':
      return workbook.close();
    default:
      return workbook.request(call.method, call.params, guest);
  }
}

function answer(call: Call): void {
  void replyTo(call.id, () => perform(call as EngineCall)).then(post);
}
