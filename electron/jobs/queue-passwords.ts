/** The password of a queue is never stored with a job. It stays in the memory of the processes that were given it. */
import { checkedQueue, type QueueServer } from '../api/cluster.ts';
import type { ComputeOptions } from '../api/devices.ts';

/** Whole URLs, by their addresses. */
const given = new Map<string, string>();

const withQueue = (compute: ComputeOptions, queue: string): ComputeOptions => ({
  ...compute,
  spread: { ...compute.spread, queue },
});

/** Returns the request as it may be stored. */
export function keepPassword<Request extends { compute?: ComputeOptions }>(request: Request): Request {
  const url = request.compute?.spread?.queue;
  if (url === undefined) return request;
  const { address, password } = checkedQueue(url);
  if (password !== undefined) given.set(address, url);
  return { ...request, compute: withQueue(request.compute!, address) };
}

/** Undefined unless this process knows a password for the queue. */
export function withKeptPassword(compute: ComputeOptions): ComputeOptions | undefined {
  const url = given.get(compute.spread?.queue ?? '');
  return url === undefined ? undefined : withQueue(compute, url);
}

export function serverOf(url: string): QueueServer {
  const server = checkedQueue(given.get(url) ?? url);
  const { WARPSHEET_QUEUE_USER: username, WARPSHEET_QUEUE_PASSWORD: password } = process.env;
  return { ...server, username: server.username ?? username, password: server.password ?? password };
}
