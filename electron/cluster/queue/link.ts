/** A connection to a queue's server that is made anew after any fault. No command waits for it to come back. */
import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { pathToFileURL } from 'node:url';
import type { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { QueueServer } from '../../api/cluster.ts';
import type { BackendChoice } from '../../api/devices.ts';
import { Refusal } from '../../api/refusal.ts';
import { distPath } from '../../platform/paths.ts';
import { causeOf } from './causes.ts';
import { PREFIX, queueName, type Offer } from './layout.ts';
import type * as Libraries from './libraries.ts';

const CONNECT_MS = 5000;
/** Long enough for the largest parcel on a slow network. */
const COMMAND_MS = 30_000;
const OFFER_LOCK_MS = 5000;
/** Its check needs INFO, which a user may be denied, and warns of eviction, which a campaign outlives. */
const BULLMQ = { prefix: PREFIX, skipVersionCheck: true };

/** A server may want a certificate of its clients, as Redis does by default. The key may be in the same file. */
function tlsOptions({ place }: QueueServer): ConnectionOptions {
  const [cert, key = cert] = ['WARPSHEET_QUEUE_CERT', 'WARPSHEET_QUEUE_KEY'].map((name) => {
    const path = process.env[name];
    if (path && !existsSync(path)) throw new Error(`${name} names no file`);
    return path ? readFileSync(path) : undefined;
  });
  // Node sends no name unless it is told to, and a hosted server may be found by nothing else.
  return { cert, key, ...('host' in place && isIP(place.host) === 0 && { servername: place.host }) };
}

export class Connection implements Disposable {
  readonly redis: Redis;
  readonly #libraries: typeof Libraries;
  readonly #queues = new Map<BackendChoice, Queue<Offer>>();
  readonly #takers = new Map<BackendChoice, Worker>();

  constructor(libraries: typeof Libraries, server: QueueServer) {
    const { place, isEncrypted, username, password } = server;
    this.#libraries = libraries;
    this.redis = new libraries.Redis({
      ...place,
      ...(isEncrypted && { tls: tlsOptions(server) }),
      username,
      password,
      lazyConnect: true,
      enableReadyCheck: false,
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
    // These two lie in different shards, so a server in cluster mode refuses now, and not at the first task.
    const tryKeys = () => this.redis.exists(`${PREFIX}:a`, `${PREFIX}:b`);
    await Promise.race([promise, this.redis.connect().then(tryKeys)]);
    if (db > 0) await this.redis.select(db);
  }

  queue(backend: BackendChoice): Queue<Offer> {
    if (!this.#queues.has(backend)) {
      const options = { ...BULLMQ, connection: this.redis, skipMetasUpdate: true };
      this.#queues.set(backend, new this.#libraries.Queue<Offer>(queueName(backend), options).on('error', ignore));
    }
    return this.#queues.get(backend)!;
  }

  taker(backend: BackendChoice): Worker {
    if (!this.#takers.has(backend)) {
      const options = { ...BULLMQ, connection: this.redis, lockDuration: OFFER_LOCK_MS };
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
  #hasAnswered = false;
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
      this.#hasAnswered = true;
      return await work(this.#connection);
    } catch (error) {
      this.#drop();
      throw new Refusal(`Cannot use ${this.place}: ${causeOf(error, this.#server, this.#hasAnswered)}.`);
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
}
