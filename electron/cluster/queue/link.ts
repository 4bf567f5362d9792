/** A connection to a queue's server that is made anew after any fault. No command waits for it to come back. */
import { pathToFileURL } from 'node:url';
import type { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { QueueServer } from '../../api/cluster.ts';
import type { BackendChoice } from '../../api/devices.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';
import { distPath } from '../../platform/paths.ts';
import { PREFIX, queueName, type Offer } from './layout.ts';
import type * as Libraries from './libraries.ts';

const CONNECT_MS = 5000;
/** Long enough for the largest parcel on a slow network. */
const COMMAND_MS = 30_000;
const OFFER_LOCK_MS = 5000;

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/NOAUTH/, 'it needs a password, in the URL or in WARPSHEET_QUEUE_PASSWORD'],
  [/WRONGPASS/, 'it refuses the user or the password'],
  [/ECONNREFUSED|ENOENT/, 'nothing is listening there'],
  [/ENOTFOUND|EAI_AGAIN/, 'the name of its host is not known'],
  [/ETIMEDOUT|timed out/, 'it does not answer'],
  [/ECONNRESET|EPIPE|Connection is closed|isn't writeable/, 'the connection was closed'],
  // An unknown command is answered with its arguments, which for the first of them include the password.
  [/Protocol error|unknown command/, 'it is not a Redis or Valkey server that can be used'],
];

export class Connection implements Disposable {
  readonly redis: Redis;
  readonly #libraries: typeof Libraries;
  readonly #queues = new Map<BackendChoice, Queue<Offer>>();
  readonly #takers = new Map<BackendChoice, Worker>();

  constructor(libraries: typeof Libraries, { place, isEncrypted, username, password }: QueueServer) {
    this.#libraries = libraries;
    this.redis = new libraries.Redis({
      ...place,
      ...(isEncrypted && { tls: {} }),
      username,
      password,
      lazyConnect: true,
      retryStrategy: null,
      maxRetriesPerRequest: null,
      connectTimeout: CONNECT_MS,
      commandTimeout: COMMAND_MS,
      disconnectTimeout: 0,
    });
  }

  async open(db: number): Promise<void> {
    // The event has the cause, where the promise says only that the connection closed.
    const { promise, reject } = Promise.withResolvers<never>();
    this.redis.on('error', reject);
    using deadline = setTimeout(() => reject(new Error('timed out')), CONNECT_MS);
    await Promise.race([promise, this.redis.connect()]);
    if (db > 0) await this.redis.select(db);
  }

  queue(backend: BackendChoice): Queue<Offer> {
    if (!this.#queues.has(backend)) {
      const options = { connection: this.redis, prefix: PREFIX, skipMetasUpdate: true };
      this.#queues.set(backend, new this.#libraries.Queue<Offer>(queueName(backend), options).on('error', ignore));
    }
    return this.#queues.get(backend)!;
  }

  taker(backend: BackendChoice): Worker {
    if (!this.#takers.has(backend)) {
      const options = { connection: this.redis, prefix: PREFIX, lockDuration: OFFER_LOCK_MS };
      this.#takers.set(backend, new this.#libraries.Worker(queueName(backend), null, options).on('error', ignore));
    }
    return this.#takers.get(backend)!;
  }

  [Symbol.dispose](): void {
    for (const queue of this.#queues.values()) queue.close().catch(ignore);
    for (const taker of this.#takers.values()) taker.close(true).catch(ignore);
    this.redis.disconnect();
  }
}

/** Whatever fails a command is reported by that command. */
const ignore = (): undefined => undefined;

export class Link implements Disposable {
  readonly place: string;
  readonly #server: QueueServer;
  #connection: Connection | undefined;
  #isClosed = false;

  constructor(server: QueueServer) {
    this.#server = server;
    this.place = `the queue at ${server.address}`;
  }

  get isConnected(): boolean {
    return this.#connection?.redis.status === 'ready';
  }

  /** One at a time. Any fault becomes a refusal that holds no password. */
  async use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const libraries = (await import(pathToFileURL(distPath('queue.js')).href)) as typeof Libraries;
    try {
      if (this.#isClosed) throw new Error('Connection is closed');
      if (!this.#connection) await (this.#connection = new Connection(libraries, this.#server)).open(this.#server.db);
      return await work(this.#connection);
    } catch (error) {
      this.#drop();
      throw new Refusal(`Cannot use ${this.place}: ${this.#causeOf(messageOf(error))}.`);
    }
  }

  [Symbol.dispose](): void {
    this.#isClosed = true;
    this.#drop();
  }

  #drop(): void {
    this.#connection?.[Symbol.dispose]();
    this.#connection = undefined;
  }

  #causeOf(message: string): string {
    const { password } = this.#server;
    const told = (password ? message.replaceAll(password, '…') : message).split('\n')[0]!.replace(/\.$/, '');
    return CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? told;
  }
}
