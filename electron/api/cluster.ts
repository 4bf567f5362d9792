/** Campaigns: jobs that are spread over several GPUs or machines. docs/cluster.md explains them. */
import { z } from 'zod';
import { Refusal } from './refusal.ts';

export const MAX_TASKS = 256;
export const MAX_SLOTS_A_DEVICE = 16;

/** Where a campaign's tasks run. Without a queue, that is on this machine. */
export const spread = z.object({
  queue: z.string().max(2048).optional(),
  allGpus: z.boolean().optional(),
  /** On each device. */
  slots: z.int().min(1).max(MAX_SLOTS_A_DEVICE).optional(),
  /** Each then has the whole time limit. Left out, there is one for each slot, and they end together. */
  tasks: z.int().min(1).max(MAX_TASKS).optional(),
});
export type Spread = z.infer<typeof spread>;

export interface QueueServer {
  /** The URL without its password, which is the only form that may be shown or stored. */
  readonly address: string;
  readonly place: { readonly path: string } | { readonly host: string; readonly port: number };
  readonly isEncrypted: boolean;
  readonly db: number;
  readonly username: string | undefined;
  readonly password: string | undefined;
}

const REDIS_PORT = 6379;

function serverAt(url: URL): QueueServer | undefined {
  const { protocol, hostname, port, pathname } = url;
  // A lone name before the @ is a password, as it is to redis-cli.
  const credentials = url.password ? [url.username, url.password] : ['', url.username];
  const [username, password] = credentials.map((part) => (part === '' ? undefined : decodeURIComponent(part)));
  url.password = '';
  url.username = '';
  const common = { address: url.href, username, password };
  if (url.search || url.hash || pathname.includes('@')) return undefined;
  if (protocol === 'unix:' && !hostname && pathname.startsWith('/')) {
    return { ...common, place: { path: decodeURIComponent(pathname) }, isEncrypted: false, db: 0 };
  }
  if (!/^(redis|valkey)s?:$/.test(protocol) || !hostname || !/^(\/\d{0,4})?$/.test(pathname)) return undefined;
  const place = { host: hostname.replace(/^\[|\]$/g, ''), port: port ? Number(port) : REDIS_PORT };
  return { ...common, place, isEncrypted: /^(redis|valkey)s:$/.test(protocol), db: Number(pathname.slice(1)) };
}

export const QUEUE_FORM =
  'A queue is written as redis://[[user]:password@]host[:port][/db], as rediss:// for TLS, or as unix:///path.';

/** Undefined if the text is not the URL of one. */
export function queueServerIn(text: string): QueueServer | undefined {
  try {
    return serverAt(new URL(text.trim()));
  } catch {
    return undefined;
  }
}

/** The refusal never repeats the text, which may hold a password. */
export function checkedQueue(text: string): QueueServer {
  const server = queueServerIn(text);
  if (!server) throw new Refusal(QUEUE_FORM);
  return server;
}

/** One slot of a worker. */
export interface WorkerRow {
  readonly name: string;
  readonly device: string;
  /** Such as "searching" or "idle", or why it is not used. */
  readonly doing: string;
  readonly task: string | null;
  /** Of its task. */
  readonly best: number | null;
}

export interface TaskRow {
  readonly name: string;
  readonly state: 'waiting' | 'running' | 'done' | 'failed';
  /** The one that has it, or had it last. */
  readonly worker: string | null;
  /** As verified by the submitter. */
  readonly best: number | null;
  /** Of searching, up to its last checkpoint. */
  readonly seconds: number;
  /** What ended it, or why it failed. */
  readonly ending: string | null;
}

export interface CampaignView {
  readonly workers: readonly WorkerRow[];
  readonly tasks: readonly TaskRow[];
  /** The latest sentences on losses, refusals and outages, oldest first. Numbers rise. */
  readonly notices: readonly { readonly number: number; readonly text: string }[];
}
