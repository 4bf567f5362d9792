/** Sockets in the file system, which only their user can reach. */
import { once } from 'node:events';
import { chmodSync, closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { basename, dirname } from 'node:path';

/** The address of a Unix socket holds little more than this, and a longer one is silently cut short. */
const MAX_ADDRESS_BYTES = 100;

/** A long path is reached through a descriptor of its folder, for as long as `holder` lasts. */
function addressOf(path: string, holder: DisposableStack): string {
  if (Buffer.byteLength(path) <= MAX_ADDRESS_BYTES) return path;
  return `/proc/self/fd/${holder.adopt(openSync(dirname(path), 'r'), closeSync)}/${basename(path)}`;
}

/** Replaces any socket that was left at `path`, so the caller must hold a lock on that name. */
export async function listenLocally(path: string, attend: (socket: Socket) => void): Promise<Disposable> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  chmodSync(dirname(path), 0o700);
  rmSync(path, { force: true });
  using cleanup = new DisposableStack();
  const server = createServer(attend).listen(addressOf(path, cleanup));
  await once(server, 'listening');
  cleanup.defer(() => server.close());
  chmodSync(path, 0o600);
  return cleanup.move();
}

export async function connectLocally(path: string, signal: AbortSignal): Promise<Socket> {
  using cleanup = new DisposableStack();
  const socket = connect({ path: addressOf(path, cleanup), signal });
  await once(socket, 'connect');
  return socket;
}
