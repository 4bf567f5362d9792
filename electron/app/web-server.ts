/** Serves the page over HTTP and takes WebSockets, at the same address. */
import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { Refusal, messageOf } from '../api/refusal.ts';
import type { WebAsset } from './web-assets.ts';
import type { Denial } from './web-guard.ts';

const MAX_CONNECTIONS = 512;
const HANDSHAKE_MS = 10_000;

const CAUSES: Partial<Record<string, string>> = {
  EACCES: 'permission was denied',
  EADDRINUSE: 'it is in use',
  EADDRNOTAVAIL: 'this computer has no such address',
};

export interface Site {
  readonly host: string;
  readonly port: number;
  /** PEM. */
  readonly tls?: { readonly cert: string; readonly key: string };
  readonly assets: ReadonlyMap<string, WebAsset>;
  admit(request: http.IncomingMessage): URL | Denial;
  maxMessageBytes(url: URL): number;
  attend(socket: WebSocket, url: URL): void;
}

export interface WebServer {
  readonly port: number;
  /** Cuts whatever is still connected. */
  close(): Promise<void>;
}

function deny(response: http.ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}

export async function serveSite(site: Site): Promise<WebServer> {
  const server = site.tls ? https.createServer({ ...site.tls, handshakeTimeout: HANDSHAKE_MS }) : http.createServer();
  server.maxConnections = MAX_CONNECTIONS;
  const connections = new Set<Socket>();
  server.on('connection', (connection: Socket) => {
    connections.add(connection.on('close', () => connections.delete(connection)));
  });

  server.on('request', (request: http.IncomingMessage, response: http.ServerResponse) => {
    const admitted = site.admit(request);
    const asset = admitted instanceof URL && site.assets.get(admitted.pathname);
    if (!(admitted instanceof URL)) deny(response, admitted.status, admitted.reason);
    else if (request.method !== 'GET' && request.method !== 'HEAD') deny(response, 405, 'Only GET is served.');
    else if (!asset) deny(response, 404, 'There is nothing at this address.');
    else response.writeHead(200, asset.headers).end(asset.body);
  });

  server.on('upgrade', (request: http.IncomingMessage, stream: Socket, head: Buffer) => {
    stream.on('error', () => stream.destroy());
    const admitted = site.admit(request);
    if (admitted instanceof URL) {
      const sockets = new WebSocketServer({ noServer: true, maxPayload: site.maxMessageBytes(admitted) });
      sockets.handleUpgrade(request, stream, head, (socket) => site.attend(socket, admitted));
    } else {
      const status = `${admitted.status} ${http.STATUS_CODES[admitted.status] ?? ''}`;
      stream.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
    }
  });

  try {
    await once(server.listen(site.port, site.host), 'listening');
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new Refusal(`Cannot listen on ${site.host} port ${site.port}: ${cause}.`);
  }

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const closed = once(server.close(), 'close');
      for (const connection of connections) connection.destroy();
      await closed;
    },
  };
}
