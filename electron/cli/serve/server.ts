import type { WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../api/calls.ts';
import type { Application } from '../../app/application.ts';
import type { WebAsset } from '../../app/web-assets.ts';
import { serveSite } from '../../app/web-server.ts';
import { hostInUrl, isEveryAddress } from '../../platform/network.ts';
import { GOING_AWAY, MISBEHAVED, parseJson } from '../../platform/channel.ts';
import { admit, type Access } from './guard.ts';

export interface Server {
  readonly address: Access & { readonly url: string; readonly port: number };
  close(): Promise<void>;
}

/** Serves the page over HTTP and the contract over a WebSocket, at the same address. */
export async function listen(
  application: Application,
  assets: ReadonlyMap<string, WebAsset>,
  { port, ...access }: Access & { readonly port: number },
): Promise<Server> {
  const sockets = new Set<WebSocket>();
  const server = await serveSite({
    host: access.host,
    port,
    assets,
    admit: (request) => admit(request, access),
    maxMessageBytes: () => MAX_MESSAGE_BYTES,
    attend(socket) {
      sockets.add(socket.on('close', () => sockets.delete(socket)));
      attend(socket, application);
    },
  });

  const host = isEveryAddress(access.host) ? 'localhost' : hostInUrl(access.host);
  const url = `http://${host}:${server.port}/?token=${encodeURIComponent(access.token)}`;
  return {
    address: { url, ...access, port: server.port },
    close() {
      for (const socket of sockets) socket.close(GOING_AWAY);
      return server.close();
    },
  };
}

function attend(socket: WebSocket, application: Application): void {
  const connection = application.connect({ send: (json) => socket.send(json) });
  socket.on('message', (data: Buffer) => {
    if (!connection.receive(parseJson(data))) socket.close(MISBEHAVED, 'Send {id, method, params} as JSON.');
  });
  socket.on('close', () => connection.close());
  // An oversized or garbled frame: `ws` has already closed the socket with the fitting code.
  socket.on('error', () => connection.close());
}
