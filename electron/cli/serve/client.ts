import { once } from 'node:events';
import { WebSocket } from 'ws';
import { Caller, type Requester } from '../../api/calls.ts';
import type { AppEvent, AppMessage, AppProtocol } from '../../api/contract.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';

export interface ServeClient {
  /** Rejects with a `Refusal` when the server refuses. */
  readonly request: Requester<AppProtocol>;
  close(): void;
}

/** Connects to the address that `serve` printed. Events start to arrive after a request for `app.state`. */
export async function connect(url: string, onEvent?: (event: AppEvent) => void): Promise<ServeClient> {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  try {
    await once(socket, 'open');
  } catch (error) {
    throw new Refusal(`Cannot connect to ${new URL(url).host}: ${messageOf(error)}.`);
  }

  const lost = () => new Refusal('The connection to the server is closed.');
  const caller = new Caller<AppProtocol>((call) => {
    if (socket.readyState !== WebSocket.OPEN) throw lost();
    socket.send(JSON.stringify(call));
  });
  socket.on('message', (data: Buffer) => {
    const message = JSON.parse(data.toString()) as AppMessage;
    if ('event' in message) onEvent?.(message);
    else caller.settle(message);
  });
  for (const ending of ['close', 'error']) socket.on(ending, () => caller.abandon(lost()));
  return { request: caller.request, close: () => socket.close() };
}
