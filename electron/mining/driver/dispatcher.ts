/** Keeps the device fed: it puts tickets into stations in order of arrival, and has the stations advance in turn. */
import { isGpuUnavailable } from '../../addon/addon.ts';
import type { DriverBucket } from '../../api/mining.ts';
import type { Budget } from './budget.ts';
import { Stalled, TooLarge, type DriverOptions, type Hold } from './driver.ts';
import { StallWatch } from './stall.ts';
import type { Station, Ticket } from './station.ts';

const MOST_STATIONS = 8;
/** Loading stops after this long, so that what is loaded starts. */
const LOADING_MS = 2;
const FREE_WHEN_IDLE_MS = 2000;
const WATCH_MS = 100;

export interface Plant {
  /** How many stations may advance at once. */
  readonly lanes: number;
  openStation(ticket: Ticket): Station;
  /** Called when the last station has gone. Returns false if the device is still in use. */
  release(): boolean;
  /** Called when there is room and no ticket. It may submit some, or say what holds it back. */
  supply(): DriverBucket | undefined;
  /** Called when all work is given up. */
  abandon(error: unknown): void;
}

export class Dispatcher {
  updates = 0;
  restartedAt = 0n;

  readonly #plant: Plant;
  readonly #budget: Budget;
  readonly #log: DriverOptions['log'];
  readonly #isImpatient: boolean;
  readonly #stall: StallWatch;
  readonly #watch = setInterval(() => this.#guarded(() => this.#look()), WATCH_MS);
  readonly #advancing = new Map<Station, Promise<void>>();
  /** The one that has waited longest for a turn is first. */
  #stations: Station[] = [];
  #queue: Ticket[] = [];
  #hold: Hold = 'running';
  #fault: { readonly error: unknown } | undefined;
  #awake = false;
  #shortOfMemory = false;
  /** The device may be held with no station open: after a stall, or after one has failed to open. */
  #isReleased = true;
  #lookedAt = performance.now();
  #busyAt = 0;

  constructor(
    plant: Plant,
    budget: Budget,
    { stall, impatient = false, log }: Pick<DriverOptions, 'stall' | 'impatient' | 'log'>,
  ) {
    this.#plant = plant;
    this.#budget = budget;
    this.#log = log;
    this.#isImpatient = impatient;
    this.#stall = new StallWatch(stall);
  }

  get deviceBytes(): number {
    return this.#stations.reduce((total, { bytes }) => total + bytes, 0);
  }

  /** Throws what has made the device unusable, if anything has. */
  assertSound(): void {
    if (this.#fault) throw this.#fault.error;
  }

  submit(ticket: Ticket): void {
    this.assertSound();
    this.#queue.push(ticket);
    this.wake();
  }

  /** There may be something new to supply. */
  wake(): void {
    if (this.#awake) return;
    this.#awake = true;
    queueMicrotask(() => {
      this.#guarded(() => this.#dispatch());
      this.#awake = false;
    });
  }

  /** Some tickets are no longer wanted. */
  withdraw(): void {
    this.restartedAt = 0n;
    this.#interrupt();
    this.wake();
  }

  async hold(hold: Hold): Promise<void> {
    this.#hold = hold;
    this.wake();
    if (hold === 'running') return;
    this.#interrupt();
    await Promise.all(this.#advancing.values());
    if (this.#hold !== 'released' || this.#advancing.size > 0) return;
    this.#guarded(() => {
      this.#harvest();
      this.#queue = [...this.#stations.flatMap((station) => station.checkpoint()), ...this.#queue];
      this.#closeAll();
    });
  }

  /** Ends all work with the error, for good. */
  async stop(error: unknown): Promise<void> {
    const advances = [...this.#advancing.values()];
    clearInterval(this.#watch);
    this.#fault ??= { error };
    this.#abandon(error);
    await Promise.all(advances);
  }

  #guarded(action: () => void): void {
    try {
      if (!this.#fault) action();
    } catch (error) {
      void this.stop(error);
    }
  }

  #interrupt(): void {
    this.#guarded(() => this.#advancing.forEach((_, station) => station.interrupt()));
  }

  #resting(): Station[] {
    return this.#stations.filter((station) => !this.#advancing.has(station));
  }

  #harvest(): void {
    for (const station of this.#resting())
      if (this.#budget.charge('poll', () => station.harvest()) > 0) this.#stall.completed();
  }

  #dispatch(): void {
    this.#harvest();
    if (this.#hold !== 'running') {
      this.#budget.waitFor('throttle');
      return;
    }

    const obstacle = this.#budget.charge('upload', () => this.#fill());
    for (const station of this.#resting())
      if (this.#advancing.size < this.#plant.lanes && station.tickets.length > 0) this.#advance(station);
    this.#budget.waitFor(obstacle ?? (this.#advancing.size > 0 ? 'poll' : 'spin'));
  }

  #fill(): DriverBucket | undefined {
    for (let end = Infinity; performance.now() < end;) {
      const obstacle = this.#queue.length === 0 ? this.#plant.supply() : undefined;
      const ticket = this.#queue[0];
      if (!ticket) return obstacle;
      try {
        if (ticket.isWanted()) {
          const station = this.#stationFor(ticket);
          if (!station) return undefined;
          station.load(ticket);
          this.#shortOfMemory = false;
          end = Math.min(end, performance.now() + LOADING_MS);
        }
      } catch (error) {
        if (isGpuUnavailable(error)) {
          if (this.#mayGetMemory()) return this.#waitForMemory(error);
          ticket.fail(new TooLarge(error.message));
        } else if (error instanceof TooLarge) ticket.fail(error);
        else throw error;
      }
      this.#queue.shift();
    }
    return undefined;
  }

  /** Even an impatient driver waits for its own work to finish. */
  #mayGetMemory(): boolean {
    return !this.#isImpatient || this.#stations.some(({ tickets }) => tickets.length > 0);
  }

  /** The watch tries again. */
  #waitForMemory({ message }: Error): DriverBucket {
    if (!this.#shortOfMemory) this.#log('warn', `${message} The work waits until there is room.`);
    this.#shortOfMemory = true;
    return 'throttle';
  }

  #stationFor(ticket: Ticket): Station | undefined {
    const suited = this.#stations.filter((station) => station.suits(ticket));
    const ready = suited.find((station) => station.hasRoom && !this.#advancing.has(station));
    if (ready || suited.length >= (ticket.kind ? this.#plant.lanes : 1)) return ready;
    this.#close(this.#stations.filter((station) => station.tickets.length === 0));
    if (this.#stations.length >= MOST_STATIONS) return undefined;
    this.#isReleased = false;
    this.#stations.push(this.#plant.openStation(ticket));
    return this.#stations.at(-1);
  }

  #advance(station: Station): void {
    this.#stations = [...this.#stations.filter((other) => other !== station), station];
    const advance = station.advance().then(
      (updates) => {
        this.updates += updates;
        this.#busyAt = performance.now();
        this.#advancing.delete(station);
        this.wake();
      },
      (error: unknown) => void this.stop(error),
    );
    this.#advancing.set(station, advance);
    this.restartedAt ||= process.hrtime.bigint();
  }

  #held(): Ticket[] {
    return [...this.#stations.flatMap(({ tickets }) => tickets), ...this.#queue];
  }

  #look(): void {
    const now = performance.now();
    const seconds = (now - this.#lookedAt) / 1000;
    this.#lookedAt = now;
    // Nothing else empties the queue while the device is held.
    this.#queue = this.#queue.filter((ticket) => ticket.isWanted());
    const held = this.#held().filter((ticket) => ticket.isWanted());
    if (held.length > 0 || this.#advancing.size > 0) this.#busyAt = now;
    else if (!this.#isReleased && now - this.#busyAt >= FREE_WHEN_IDLE_MS) this.#closeAll();
    if (held.length === 0) this.#stall.idle();
    if (held.length === 0 || this.#hold !== 'running') return;

    const longestSweeps = held.reduce((most, { order }) => Math.max(most, order.sweeps), 0);
    const waited = this.#stall.overdue(seconds, longestSweeps);
    this.wake();
    if (waited === undefined) return;
    const message = `No slot completed in ${waited.toFixed(1)} s. The held jobs are rejected, and the racks rebuilt.`;
    this.#log('warn', message);
    this.#abandon(new Stalled(message));
  }

  /** A station that is stuck is left to close itself, should it ever come back. */
  #abandon(error: unknown): void {
    const held = this.#held();
    this.#interrupt();
    this.#advancing.clear();
    this.#queue = [];
    this.#close(this.#stations);
    this.#plant.abandon(error);
    for (const ticket of held) ticket.fail(error);
  }

  #closeAll(): void {
    this.#close(this.#stations);
    this.#isReleased = this.#plant.release();
  }

  #close(stations: readonly Station[]): void {
    for (const station of stations) station[Symbol.dispose]();
    this.#stations = this.#stations.filter((station) => !stations.includes(station));
  }
}
