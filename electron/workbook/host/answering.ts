/** The engine's end of the channel to its supervisor. */
import { replyTo, type Call } from '../../api/calls.ts';
import { WorkbookService } from '../service.ts';
import type { Asker, EngineLauncher, EngineMessage, EngineProtocol } from './protocol.ts';

type EngineCall = {
  [M in keyof EngineProtocol]: Call & { method: M; params: EngineProtocol[M]['params'] };
}[keyof EngineProtocol];

/** Holds one workbook, from the call that opens it. */
export function answerCalls(post: (message: EngineMessage) => void): (call: Call) => Promise<void> {
  let workbook: WorkbookService | undefined;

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
    if (call.method === 'close') return workbook?.close();
    if (!workbook) throw new Error(`${call.method} was called with no workbook open`);
    const { guest } = call.params as Asker;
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
      default:
        return workbook.request(call.method, call.params, guest);
    }
  }

  return (call) => replyTo(call.id, () => perform(call as EngineCall)).then(post);
}

/** An engine in the caller's own process, for those that need many at once and fear no fault. */
export const localLauncher: EngineLauncher = ({ onMessage, onExit }) => {
  let isAlive = true;
  const answer = answerCalls((message) => isAlive && onMessage(message));
  return {
    send: (call) => void setImmediate(() => void answer(call)),
    kill() {
      isAlive = false;
      setImmediate(() => void answer({ id: 0, method: 'close', params: null }).then(() => onExit('was ended')));
    },
  };
};
