/**
 * A worker's end of a queue: its slots take offers, and report on them at every beat. A BullMQ job is only the offer,
 * and is complete once it is taken. From there on the submitter keeps the lease, since it alone outlasts the server.
 */
import { setTimeout as delay } from 'node:timers/promises';
import type { Job } from 'bullmq';
import type { QueueServer } from '../../api/cluster.ts';
import { cell } from '../../api/covering.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';
import { checked } from '../../jobs/options.ts';
import { fromFrame, toFrame } from '../frames.ts';
import { checkPortable } from '../kinds/groups.ts';
import { order as orderType, type Order, type Report, type SlotInfo } from '../protocol.ts';
import type { Place } from '../slots/places.ts';
import { Slot } from '../slots/slot.ts';
import { INPUT_FIELD, LAPSE_MS, MAX_PARCEL_BYTES, holders, jsonIn, keysOf, offer, type Offer } from './layout.ts';
import { Link, type Connection } from './link.ts';
import { announce, withdraw } from './presence.ts';

const BEAT_MS = 200;
const JOIN_AGAIN_MS = 1000;
/** After a restart of the server, a submitter has this long to post its board again. */
const ORPHAN_MS = 3000;
/** Tasks go on through an outage for this long, which is as long as their submitters wait. */
const OUTAGE_MS = 60_000;
/** Longer than a slot takes to give up a task. */
const LEAVING_MS = 4000;

/** Gives the board. Nothing is added to a campaign that has cleared its keys away. */
const SEND_REPORT = `
  local board = redis.call('GET', KEYS[1])
  if board then redis.call('RPUSH', KEYS[2], ARGV[1]) redis.call('PEXPIRE', KEYS[2], ${LAPSE_MS}) end
  return board`;

interface Engagement extends Offer {
  readonly name: string;
  unsent?: Report | undefined;
  orphanedAt?: number | undefined;
}

export interface WorkerOptions {
  readonly server: QueueServer;
  readonly name: string;
  readonly places: readonly Place[];
  readonly log: (sentence: string) => void;
}

function checkedOrder(parcel: Buffer): Order {
  const order = orderType.safeParse(fromFrame(parcel)).data;
  if (!order) throw new Refusal('The task is malformed.');
  if (order.kind === 'covering') checkPortable(checked(cell, order.reading));
  return order;
}

export class QueueWorker implements Disposable {
  readonly #link: Link;
  readonly #slots: readonly Slot[];
  readonly #log: WorkerOptions['log'];
  readonly #engagements = new Map<Slot, Engagement>();
  #downSince: number | undefined;
  #lastFault: string | undefined;
  #beats = 0;

  constructor({ server, name, places, log }: WorkerOptions) {
    this.#link = new Link(server);
    this.#slots = places.map((place, index) => new Slot(places.length > 1 ? `${name}-${index + 1}` : name, place));
    this.#log = log;
  }

  get slots(): SlotInfo[] {
    return this.#slots.map(({ info }) => info);
  }

  /** Refuses a server that cannot be used. Any later outage is waited out. */
  join(): Promise<void> {
    return this.#link.use(({ redis }) => announce(redis, this.slots));
  }

  /** For a worker that may start before its server. */
  async joinInTheEnd(): Promise<void> {
    for (;;) {
      try {
        await this.join();
        this.#downSince = this.#lastFault = undefined;
        return;
      } catch (error) {
        this.#miss(error);
        await delay(JOIN_AGAIN_MS);
      }
    }
  }

  /** At the signal, hands its tasks back with their newest checkpoints. */
  async work(signal: AbortSignal): Promise<void> {
    const overdue = Promise.withResolvers<undefined>();
    signal.addEventListener('abort', () => setTimeout(overdue.resolve, LEAVING_MS, undefined).unref());
    await Promise.race([this.#beatUntil(signal), overdue.promise]);
  }

  [Symbol.dispose](): void {
    this.#engagements.clear();
    this.#link[Symbol.dispose]();
    for (const slot of this.#slots) slot[Symbol.dispose]();
  }

  async #beatUntil(signal: AbortSignal): Promise<void> {
    while (!signal.aborted || this.#engagements.size > 0) {
      const isCutOff = performance.now() - (this.#downSince ?? Infinity) > OUTAGE_MS;
      if (signal.aborted || isCutOff) for (const slot of this.#slots) slot.recall();
      await this.#link.use((connection) => this.#beat(connection, signal)).catch((error: unknown) => this.#miss(error));
      await delay(BEAT_MS);
    }
    const ids = this.slots.map(({ id }) => id);
    if (this.#link.isConnected) await this.#link.use(({ redis }) => withdraw(redis, ids)).catch(() => undefined);
  }

  #miss(error: unknown): void {
    const fault = messageOf(error);
    if (fault !== this.#lastFault) this.#log(`${fault} This worker keeps trying.`);
    this.#lastFault = fault;
    this.#downSince ??= performance.now();
    for (const engagement of this.#engagements.values()) engagement.orphanedAt = undefined;
  }

  async #beat(connection: Connection, signal: AbortSignal): Promise<void> {
    const slots = this.#slots.map((slot) => ({ ...slot.info, campaign: this.#engagements.get(slot)?.campaign }));
    await announce(connection.redis, slots);
    for (const slot of this.#slots) {
      await this.#report(connection, slot);
      if (slot.isFree && !this.#engagements.has(slot) && !signal.aborted) await this.#take(connection, slot);
    }
    if (this.#downSince !== undefined) this.#log(`Contact with ${this.#link.place} is back.`);
    this.#downSince = this.#lastFault = undefined;
    this.#beats++;
  }

  async #take(connection: Connection, slot: Slot): Promise<void> {
    const { id, backend, worker } = slot.info;
    const taker = connection.taker(this.#beats % 2 === 0 ? 'auto' : backend);
    // Its type leaves out that the queue may be empty.
    const job = (await taker.getNextJob(id, { block: false })) as Job | undefined;
    if (!job) return;
    await job.moveToCompleted(null, id, false);
    const taken = offer.safeParse(job.data).data;
    if (!taken) return;
    const { campaign, ticket } = taken;
    const [parcel, input] = await connection.redis.hmgetBuffer(keysOf(campaign).parcels, String(ticket), INPUT_FIELD);
    if (!parcel || !input) return;
    try {
      const order = checkedOrder(parcel);
      slot.begin(ticket, order, input);
      this.#engagements.set(slot, { ...taken, name: order.name });
      this.#log(`Worker ${worker} ${order.state ? 'goes on with' : 'begins'} ${order.name}.`);
    } catch (error) {
      slot.decline(ticket, messageOf(error));
      this.#engagements.set(slot, { ...taken, name: 'a task' });
    }
    await this.#report(connection, slot);
  }

  async #report({ redis }: Connection, slot: Slot): Promise<void> {
    const engagement = this.#engagements.get(slot);
    if (!engagement) return;
    const report = (engagement.unsent = { ...engagement.unsent, ...slot.takeReport()! });
    // A task whose state is too large to send goes on from its best.
    if ((report.saved?.state?.length ?? 0) > MAX_PARCEL_BYTES) report.saved = { ...report.saved!, state: undefined };
    const keys = keysOf(engagement.campaign);
    const board = await redis.eval(SEND_REPORT, 2, keys.board, keys.reports, toFrame(report));
    if (typeof board === 'string') {
      Object.assign(engagement, { unsent: undefined, orphanedAt: undefined });
      const holder = holders.safeParse(jsonIn(board)).data?.[engagement.ticket];
      if (holder !== null && holder !== slot.info.id) slot.recall();
    } else if (performance.now() - (engagement.orphanedAt ??= performance.now()) < ORPHAN_MS) return;
    else slot.recall();

    const { end } = report;
    if (!end) return;
    this.#engagements.delete(slot);
    const [verb, reason] = end.how === 'failed' ? ['failed at', ` ${end.reason}`] : [end.how, ''];
    this.#log(`Worker ${slot.info.worker} has ${verb} ${engagement.name}.${reason}`);
  }
}
