import { once } from 'node:events';
import { STATUS_CODES, createServer, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../api/calls.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';
import type { Application } from '../../app/application.ts';
import type { WebAsset } from '../../app/web-assets.ts';
import { admit, type Access } from './guard.ts';

const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;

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
  const http = createServer((request, response) => {
    const admitted = admit(request, access);
    const asset = admitted instanceof URL && assets.get(admitted.pathname);
    if (!(admitted instanceof URL)) deny(response, admitted.status, admitted.reason);
    else if (request.method !== 'GET' && request.method !== 'HEAD') deny(response, 405, 'Only GET is served.');
    else if (!asset) deny(response, 404, 'There is nothing at this address.');
    else response.writeHead(200, asset.headers).end(asset.body);
  });

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  http.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const admitted = admit(request, access);
    if (admitted instanceof URL) {
      sockets.handleUpgrade(request, stream, head, (socket) => attend(socket, application));
    } else {
      const { status } = admitted;
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\nConnection: close\r\n\r\n`, () =>
        stream.destroy(),
      );
    }
  });

  try {
    await once(http.listen(port, access.host), 'listening');
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new Refusal(`Cannot listen on ${access.host} port ${port}: ${inUse ? 'it is in use' : messageOf(error)}.`);
  }

  const bound = (http.address() as AddressInfo).port;
  const url = `http://${hostInUrl(access.host)}:${bound}/?token=${encodeURIComponent(access.token)}`;
  return {
    address: { url, ...access, port: bound },
    async close() {
      const closed = once(http.close(), 'close');
      for (const socket of sockets.clients) {
        socket.close(GOING_AWAY);
        socket.terminate();
      }
      http.closeAllConnections();
      await closed;
    },
  };
}

function attend(socket: WebSocket, application: Application): void {
  const connection = application.connect({ send: (json) => socket.send(json) });
  socket.on('message', (data: Buffer) => {
    if (!connection.receive(parseJson(data))) socket.close(POLICY_VIOLATION, 'Send {id, method, params} as JSON.');
  });
  socket.on('close', () => connection.close());
  // An oversized or garbled frame: `ws` has already closed the socket with the fitting code.
  socket.on('error', () => connection.close());
}

function parseJson(data: Buffer): unknown {
  try {
    return JSON.parse(data.toString());
  } catch {
    return undefined;
  }
}

function deny(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost';
  return isIPv6(host) ? `[${host}]` : host;
}
