/** Each job and miner listens on a socket of its own, through which any process of the same user can steer it. */
import type { Socket } from 'node:net';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { replyTo, type Call, type Reply } from '../api/calls.ts';
import { parseCall } from '../api/contract.ts';
import type { JobProgress } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { listFolder } from '../platform/folders.ts';
import { connectLocally, listenLocally } from '../platform/local-sockets.ts';

const MAX_REQUEST_BYTES = 4096;

/** What a job can be asked. `interrupt` ends the process and leaves the job to be resumed. */
export type ControlMethod = 'status' | 'pause' | 'resume' | 'cancel' | 'interrupt';

export const controlPath = (home: string, id: string): string => join(home, 'control', `${id}.sock`);

/** Among them may be some that a killed process has left behind. */
export const controlIds = (home: string): string[] =>
  listFolder(join(home, 'control'))
    .filter((name) => name.endsWith('.sock'))
    .map((name) => basename(name, '.sock'));

/** A connection carries one call and its reply, each a line of JSON. */
export function listenForControl(
  path: string,
  handlers: Readonly<Record<string, (params: unknown) => unknown>>,
): Promise<Disposable> {
  const answer = ({ id, method, params }: Call): Promise<Reply> =>
    replyTo(id, () => {
      if (!Object.hasOwn(handlers, method)) throw new Refusal(`There is no request named ${JSON.stringify(method)}.`);
      return handlers[method]!(params);
    });

  return listenLocally(path, (socket) => {
    socket.on('data', () => socket.bytesRead > MAX_REQUEST_BYTES && socket.destroy());
    void readJson(socket).then(async (message) => {
      const call = parseCall(message);
      if (call) socket.end(`${JSON.stringify(await answer(call))}\n`);
      else socket.destroy();
    });
  });
}

/** Undefined if nothing listens, or no answer comes in time. */
export async function ask(
  path: string,
  call: { method: string; params?: unknown },
  patienceMs: number,
): Promise<unknown> {
  const socket = await connectLocally(path, AbortSignal.timeout(patienceMs)).catch(() => undefined);
  if (!socket) return undefined;
  socket.write(`${JSON.stringify({ id: 1, ...call })}\n`);
  const reply = (await readJson(socket)) as Reply | undefined;
  socket.destroy();
  if (reply && 'error' in reply) throw new Refusal(reply.error.message);
  return reply?.result;
}

export const control = (path: string, method: ControlMethod, patienceMs: number): Promise<JobProgress | undefined> =>
  ask(path, { method }, patienceMs) as Promise<JobProgress | undefined>;

/** The first line, or undefined if the socket closes first or the line is not JSON. */
function readJson(socket: Socket): Promise<unknown> {
  return new Promise<string>((resolve, reject) => {
    socket.on('error', reject).on('close', reject);
    createInterface(socket).on('error', reject).once('line', resolve);
  })
    .then((line): unknown => JSON.parse(line))
    .catch(() => undefined);
}
