import { hostname } from 'node:os';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { QueueWorker } from '../cluster/queue/worker.ts';
import { placesFor } from '../cluster/slots/places.ts';
import { serverOf } from '../jobs/queue-passwords.ts';
import { makeHome } from '../platform/home.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { printable, report, table, type OutputOptions } from './output.ts';

/** It leaves room for the number of a slot. */
const MAX_NAME_LENGTH = 64;

export interface WorkerFlags {
  readonly queue: string;
  readonly name?: string;
  readonly slots?: number;
  readonly wait?: boolean;
}

/** Prints its slots once it has joined, and works until a signal. */
export async function worker(flags: WorkerFlags, options: ComputeOptions & OutputOptions): Promise<void> {
  const { name = `${hostname().slice(0, 48)}:${process.pid}` } = flags;
  if (name === '' || name.length > MAX_NAME_LENGTH) {
    throw new Refusal(`A worker's name has from 1 to ${MAX_NAME_LENGTH} characters.`);
  }
  const server = serverOf(flags.queue);
  // Its slots could run no task without one.
  makeHome(warpsheetHome());
  const log = (sentence: string): void => console.error(printable(sentence));
  using worker = new QueueWorker({ server, name, places: placesFor(options), log });
  await (flags.wait ? worker.joinInTheEnd() : worker.join());

  const leaving = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => leaving.abort());
  const { slots } = worker;
  report(options, { name, queue: server.address, slots }, () => table(slots.map((slot) => [slot.worker, slot.device])));
  log(`Worker ${name} has joined the queue at ${server.address}.`);
  await worker.work(leaving.signal);
  log(`Worker ${name} has stopped.`);
}
