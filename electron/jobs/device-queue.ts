/**
 * One job at a time on a device, in order of arrival, among all the processes that share a home. A place in the queue
 * and the device itself are each a lock, so a process that is killed gives up both.
 */
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { ComputeOptions } from '../api/devices.ts';
import { isLocked, tryLock } from '../platform/file-lock.ts';
import { listFolder } from '../platform/folders.ts';
import { isRunning } from '../platform/processes.ts';

const POLL_MS = 40;
/** A ticket is unlocked for a moment after it is made, so only an older one is surely abandoned. */
const ABANDONED_AFTER_MS = 60_000;
const TICKET = /^\d+-\w+$/;
const GUEST = 'guest-';

const queueFolder = (home: string, { backend, device }: ComputeOptions): string =>
  join(home, 'queues', backend === 'cpu' ? 'cpu' : `gpu${device}`);

/** Whether a job or a guest has the device, or is waiting for it. */
export function isWanted(home: string, device: ComputeOptions): boolean {
  const folder = queueFolder(home, device);
  return listFolder(folder).some((name) => isLocked(join(folder, name)));
}

/** The same, with guests left out. */
export function isWantedByJob(home: string, device: ComputeOptions): boolean {
  const folder = queueFolder(home, device);
  return listFolder(folder).some((name) => !name.startsWith(GUEST) && isLocked(join(folder, name)));
}

/** A campaign's slot is a guest: it has no place in the queue, but miners give way to it as to a job. */
export function visitDevice(home: string, device: ComputeOptions): Disposable {
  const folder = queueFolder(home, device);
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder).filter((name) => name.startsWith(GUEST))) {
    if (!isRunning(Number(name.slice(GUEST.length)))) rmSync(join(folder, name), { force: true });
  }
  return tryLock(join(folder, `${GUEST}${process.pid}`), 1000) ?? new DisposableStack();
}

/** Resolves once `device` is this job's, or with undefined if the signal comes first. */
export async function takeDevice(
  home: string,
  device: ComputeOptions,
  job: string,
  { signal, onWait }: { signal: AbortSignal; onWait: () => void },
): Promise<Disposable | undefined> {
  const folder = queueFolder(home, device);
  mkdirSync(folder, { recursive: true });
  const ticket = `${Date.now()}-${job}`;
  using place = new DisposableStack();
  place.defer(() => rmSync(join(folder, ticket), { force: true }));
  place.use(tryLock(join(folder, ticket), 1000));

  const isWaiting = (other: string): boolean => {
    if (isLocked(join(folder, other))) return true;
    if (Date.now() - parseInt(other) > ABANDONED_AFTER_MS) rmSync(join(folder, other), { force: true });
    return false;
  };
  while (!signal.aborted) {
    const isFirst = !readdirSync(folder).some((other) => TICKET.test(other) && other < ticket && isWaiting(other));
    const turn = isFirst && tryLock(join(folder, 'device'));
    if (turn) return turn;
    onWait();
    await delay(POLL_MS);
  }
  return undefined;
}
