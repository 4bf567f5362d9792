/**
 * The submitter's end of a queue. Each exchange makes Redis agree with the board, whatever it finds there, so a server
 * that comes back empty or out of date needs no handling of its own.
 */
import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { QueueServer } from '../../api/cluster.ts';
import type { BackendChoice } from '../../api/devices.ts';
import { fromFrame, toFrame } from '../frames.ts';
import type { Board, News, Transport } from '../protocol.ts';
import { INPUT_FIELD, LAPSE_MS, keysOf, type Offer } from './layout.ts';
import { Link, type Connection } from './link.ts';
import { presentSlots } from './presence.ts';

/** What cannot be cleared away this soon is left to lapse. */
const CLEARING_MS = 3000;
/** How long a worker that has taken an offer has to fetch its parcels and answer. */
const ANSWER_MS = 3000;
/** BullMQ makes these again when it needs them. */
const HOUSEKEEPING = ['meta', 'id', 'events', 'marker'];

/** With its expiry in one step, so that a kill leaves nothing that stays. */
const PUT_PARCEL = `redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) redis.call('PEXPIRE', KEYS[1], ${LAPSE_MS})`;

const campaignOf = (jobId: string): string => jobId.split('-')[0]!;

export class QueueTransport implements Transport {
  readonly place: string;
  readonly isLocal = false;
  readonly #link: Link;
  readonly #backend: BackendChoice;
  readonly #input: Buffer;
  /** New at each resume, so that nothing said to an earlier submitter can reach this one. */
  readonly #id = randomBytes(8).toString('hex');
  readonly #keys = keysOf(this.#id);
  /** When each open offer was last known to be in the queue. */
  readonly #offeredAt = new Map<number, number>();
  /** Those that were read in an exchange which then failed are kept for the next. */
  readonly #reports: unknown[] = [];
  #exchange: Promise<unknown> = Promise.resolve();

  constructor(server: QueueServer, backend: BackendChoice, input: Uint8Array) {
    this.#link = new Link(server);
    this.place = this.#link.place;
    this.#backend = backend;
    this.#input = Buffer.from(input.buffer, input.byteOffset, input.length);
  }

  exchange(board: Board): Promise<News> {
    return (this.#exchange = this.#link.use(async (connection) => {
      const { redis } = connection;
      // A full server takes no writes, so whatever frees its memory comes first.
      await this.#collect(redis);
      await this.#post(redis, board);
      await this.#offer(connection.queue(this.#backend), board);
      return { slots: await presentSlots(redis, this.#id), reports: this.#reports.splice(0) };
    }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using link = this.#link;
    const clearing = this.#exchange.then(() => link.use((connection) => this.#clear(connection)));
    await Promise.race([clearing.catch(() => undefined), delay(CLEARING_MS, null, { ref: false })]);
  }

  async #collect(redis: Redis): Promise<void> {
    const frames = await redis.lrangeBuffer(this.#keys.reports, 0, -1);
    if (frames.length > 0) await redis.ltrim(this.#keys.reports, frames.length, -1);
    this.#reports.push(...frames.map(fromFrame));
  }

  async #post(redis: Redis, board: Board): Promise<void> {
    const { parcels } = this.#keys;
    const posted = await redis.hkeys(parcels);
    const wanted = [INPUT_FIELD, ...[...board].flatMap(([ticket, { holder }]) => (holder ? [] : String(ticket)))];
    for (const field of posted.filter((field) => !wanted.includes(field))) await redis.hdel(parcels, field);
    for (const field of wanted.filter((field) => !posted.includes(field))) {
      const parcel = field === INPUT_FIELD ? this.#input : toFrame(board.get(Number(field))!.order);
      await redis.eval(PUT_PARCEL, 1, parcels, field, parcel);
    }
    const holders = Object.fromEntries([...board].map(([ticket, { holder }]) => [ticket, holder]));
    await Promise.all([
      redis.set(this.#keys.board, JSON.stringify(holders), 'PX', LAPSE_MS),
      redis.pexpire(parcels, LAPSE_MS),
    ]);
  }

  /** An offer that is neither waiting nor answered was lost, with the server's data or with the worker that took it. */
  async #offer(queue: Queue<Offer>, board: Board): Promise<void> {
    const waiting = (await queue.getRanges(['waiting'])).filter((id) => campaignOf(id) === this.#id);
    const offers = [...board].flatMap(([ticket, { holder }]) =>
      holder ? [] : { id: `${this.#id}-${ticket}`, ticket },
    );
    for (const id of waiting) if (!offers.some((offer) => offer.id === id)) await queue.remove(id);
    for (const ticket of this.#offeredAt.keys()) if (!board.has(ticket)) this.#offeredAt.delete(ticket);
    for (const { id, ticket } of offers) {
      if (waiting.includes(id)) this.#offeredAt.set(ticket, performance.now());
      // A worker that has just taken it has answered too, and that answer is about to be read.
      if (performance.now() - (this.#offeredAt.get(ticket) ?? -Infinity) < ANSWER_MS) continue;
      this.#offeredAt.set(ticket, performance.now());
      // Neither does anything while a worker has it locked.
      await queue.remove(id);
      await queue.add('task', { campaign: this.#id, ticket }, { jobId: id, removeOnComplete: true });
    }
  }

  /** Offers that killed submitters have left go too. */
  async #clear(connection: Connection): Promise<void> {
    const { redis } = connection;
    const queue = connection.queue(this.#backend);
    await redis.del(...Object.values(this.#keys));
    for (const id of await queue.getRanges(['waiting', 'active'])) {
      if (await redis.exists(keysOf(campaignOf(id)).board)) continue;
      await redis.del(`${queue.toKey(id)}:lock`);
      await queue.remove(id);
    }
    await redis.del(...HOUSEKEEPING.map((name) => queue.toKey(name)));
  }
}
