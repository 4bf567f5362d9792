import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request, type IncomingMessage, type RequestOptions } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { WebSocket, type ClientOptions } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../electron/api/calls.ts';
import { admit } from '../../electron/cli/serve/guard.ts';
import { startServer } from './support/served.ts';
import { temporaryFolder } from './support/temporary.ts';

let url: URL;
const cleanup = new AsyncDisposableStack();

beforeAll(async () => {
  const home = mkdtempSync(join(tmpdir(), 'warpsheet-'));
  cleanup.defer(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, 'a.csv'), '1,2\n');
  url = new URL(cleanup.use(await startServer(home, join(home, 'a.csv'))).url);
});
afterAll(() => cleanup.disposeAsync());

async function get(path: string, options: RequestOptions = {}): Promise<IncomingMessage> {
  const sent = request({ host: url.hostname, port: url.port, path, ...options }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return response.resume();
}

async function openSocket(search = url.search, options?: ClientOptions): Promise<WebSocket> {
  const socket = new WebSocket(`ws://${url.host}/${search}`, options);
  await once(socket, 'open');
  cleanup.defer(() => socket.terminate());
  return socket;
}

async function ask(call: unknown): Promise<unknown> {
  const socket = await openSocket();
  socket.send(JSON.stringify(call));
  return JSON.parse(String((await once(socket, 'message'))[0]));
}

describe('serve', () => {
  it('binds loopback and makes up a long token', () => {
    expect(url.hostname).toBe('127.0.0.1');
    expect(url.searchParams.get('token')).toMatch(/^[\w-]{32}$/);
  });

  it('serves the page under a strict policy', async () => {
    const { statusCode, headers } = await get(`/${url.search}`);
    expect(statusCode).toBe(200);
    expect(headers['content-security-policy']).toContain("default-src 'none'");
    expect(headers['content-security-policy']).not.toContain('unsafe');
    expect(headers['referrer-policy']).toBe('no-referrer');
  });

  it.each(['', '?token=', '?token=wrong'])('refuses the page and the socket with "%s"', async (search) => {
    expect((await get(`/${search}`)).statusCode).toBe(401);
    await expect(openSocket(search)).rejects.toThrow('401');
    await expect(openSocket(`assets/icon.png${search}`)).rejects.toThrow('401');
  });

  it.each(['http://elsewhere.test', 'http://127.0.0.1:1', 'null'])('refuses a socket from %s', async (origin) => {
    await expect(openSocket(url.search, { origin })).rejects.toThrow('403');
  });

  it('takes a socket from its own page', async () => {
    expect((await openSocket(url.search, { origin: url.origin })).readyState).toBe(WebSocket.OPEN);
  });

  it('refuses a host name that is not its own, even with the token', async () => {
    const headers = { host: `elsewhere.test:${url.port}` };
    expect((await get(`/${url.search}`, { headers })).statusCode).toBe(403);
    await expect(openSocket(url.search, { headers, origin: `http://${headers.host}` })).rejects.toThrow('403');
  });

  it('answers through a tunnel on another port', async () => {
    const headers = { host: 'localhost:9', origin: 'http://localhost:9' };
    expect((await get(`/${url.search}`, { headers })).statusCode).toBe(200);
  });

  it.each(['/../cli.js', '/assets/../../cli.js', '/assets/..%2f..%2fcli.js', '//cli.js', '/assets/%00'])(
    'has nothing at %s',
    async (path) => {
      expect((await get(path + url.search)).statusCode).toBe(404);
    },
  );

  it('only reads', async () => {
    expect((await get(`/${url.search}`, { method: 'POST' })).statusCode).toBe(405);
  });

  it.each([
    ['text that is not JSON', () => 'hello', 1008],
    ['a call with no id', () => '{"method":"app.state"}', 1008],
    ['an oversized message', () => Buffer.alloc(MAX_MESSAGE_BYTES + 1), 1009],
  ])('hangs up on %s and serves the next client', async (_, message, code) => {
    const socket = await openSocket();
    socket.on('error', () => {}).send(message());
    expect((await once(socket, 'close'))[0]).toBe(code);
    expect(await ask({ id: 1, method: 'workbook.state' })).toMatchObject({ id: 1, result: { draft: true } });
  });

  it.each([
    ['constructor', {}, 'no request named'],
    ['sheet.cell', { sheet: 'x', row: -1, column: 0 }, 'not valid at row'],
    ['sheet.view', { sheet: 'x', area: { top: 0, left: 0, bottom: 999_999, right: 9 } }, 'too large'],
    ['app.open', { origin: { kind: 'file', path: 'a\0b' } }, 'null character'],
    ['desktop.setTheme', { theme: 'dark' }, 'Only the desktop'],
  ])('refuses a bad %s with a sentence', async (method, params, reason) => {
    expect(await ask({ id: 7, method, params })).toEqual({
      id: 7,
      error: { kind: 'refusal', message: expect.stringContaining(reason) },
    });
  });

  it('says so when its port is taken', async () => {
    await expect(startServer(temporaryFolder(), '--port', url.port)).rejects.toThrow('it is in use');
  });
});

describe('a server that is bound beyond loopback', () => {
  const asked = (host: string) =>
    admit({ url: '/?token=t', headers: { host } } as IncomingMessage, { host: '0.0.0.0', token: 't' });

  it('answers to addresses, and to no name but its own', () => {
    expect(asked('192.0.2.1:8080')).toBeInstanceOf(URL);
    expect(asked('[2001:db8::1]:8080')).toBeInstanceOf(URL);
    expect(asked('elsewhere.test:8080')).toMatchObject({ status: 403 });
    expect(asked('elsewhere.test@localhost')).toMatchObject({ status: 400 });
  });
});
