/**
 * Lends a campaign's tasks to slots, and enters what comes back in the ledger. A task is out under one ticket at a
 * time, and only the first slot to answer that ticket is heard, so no task counts twice. It has no clock of its own.
 */
import type { Division, Verification } from './division.ts';
import { isOpen, type Ledger, type Task } from './ledger.ts';
import { LEASE_MS, report, sender, type Board, type Order, type Posting, type Report } from './protocol.ts';
import type { Roster } from './roster.ts';

/** A task fails for good once it has failed so often. Its last try is without its state, which may be the cause. */
const MAX_FAULTS = 3;
/** A task that has given way for this long moves to an idle slot, if there is one. */
const GIVING_WAY_MS = 10_000;
/** A slot reports several times in this long, unless it is stopped or gone. */
const HEARD_LATELY_MS = 1000;

export interface Lease extends Posting {
  readonly ticket: number;
  readonly index: number;
  /** The task's seconds when it was offered. */
  readonly earlierSeconds: number;
  holder: string | null;
  activity: Report['activity'];
  /** Since it was offered, or taken up its present activity. */
  ageMs: number;
  silentMs: number;
  isRecalled: boolean;
  /** All that has been heard and is still to be verified. */
  unread?: Report | undefined;
}

interface TrackRecord {
  faults: number;
  /** It doubles with each loss, so that a task whose checkpoints are slow to travel gets through in the end. */
  patienceMs: number;
  /** Slots that it has fared badly on. They are turned away once for each offer, so that another may come first. */
  readonly avoided: Set<string>;
  hasTurnedAway: boolean;
}

export class Dispatcher {
  readonly #leases = new Map<number, Lease>();
  readonly #records = new Map<number, TrackRecord>();
  readonly #ledger: Ledger;
  readonly #roster: Roster;
  readonly #division: Division;
  readonly #orderFor: (index: number) => Order;
  #lastTicket = 0;

  constructor(ledger: Ledger, roster: Roster, division: Division, orderFor: (index: number) => Order) {
    this.#ledger = ledger;
    this.#roster = roster;
    this.#division = division;
    this.#orderFor = orderFor;
  }

  get board(): Board {
    return new Map([...this.#leases].filter(([, lease]) => !lease.isRecalled));
  }

  get held(): Lease[] {
    return [...this.#leases.values()].filter(({ holder }) => holder !== null);
  }

  /** Whether any slot is known to be searching just now. */
  get isSearching(): boolean {
    return this.held.some(({ activity, silentMs }) => activity === 'searching' && silentMs < HEARD_LATELY_MS);
  }

  get #offered(): Lease[] {
    return [...this.#leases.values()].filter(({ holder }) => holder === null);
  }

  /** `elapsedMs` leaves out any time in which the slots could not have been heard. */
  hear(reports: readonly unknown[], elapsedMs: number): void {
    for (const lease of this.#leases.values()) {
      lease.ageMs += elapsedMs;
      lease.silentMs += elapsedMs;
    }
    for (const message of reports) this.#receive(message);
    for (const lease of this.held) {
      const record = this.#recordOf(lease);
      if (lease.unread || lease.silentMs < record.patienceMs) continue;
      record.patienceMs *= 2;
      this.#leases.delete(lease.ticket);
      this.#roster.note(`Worker ${this.#holderOf(lease)} has gone silent, so ${lease.order.name} is offered again.`);
    }
  }

  /** Keeps an offer out for each idle slot, and one for whichever is next to be free. */
  offer(preference: (task: Task) => number): void {
    const { tasks } = this.#ledger;
    const out = new Set([...this.#leases.values()].map(({ index }) => index));
    const room = Math.max(1, this.#roster.available.length - this.held.length) - this.#offered.length;
    const waiting = [...tasks.keys()].filter((index) => isOpen(tasks[index]!) && !out.has(index));
    waiting.sort((a, b) => preference(tasks[a]!) - preference(tasks[b]!));
    for (const index of waiting.slice(0, Math.max(0, room))) {
      const ticket = ++this.#lastTicket;
      const fresh = { holder: null, activity: 'preparing', ageMs: 0, silentMs: 0, isRecalled: false } as const;
      const earlierSeconds = tasks[index]!.seconds;
      this.#leases.set(ticket, { ticket, index, order: this.#orderFor(index), earlierSeconds, ...fresh });
    }
  }

  /** With fewer slots than tasks, makes room for one that has waited for a stint. Its offer is made anew. */
  rotate(stintMs: number): void {
    const stale = this.#offered.find(({ ageMs }) => ageMs > stintMs);
    const [longest] = this.held.filter(({ activity }) => activity === 'searching').sort((a, b) => b.ageMs - a.ageMs);
    if (!stale || !longest || longest.ageMs <= stintMs) return;
    this.#leases.delete(stale.ticket);
    longest.isRecalled = true;
  }

  relieve(): void {
    const { held } = this;
    const idle = this.#roster.available.filter(({ id }) => !held.some(({ holder }) => holder === id));
    const lease = held.find(({ activity, ageMs }) => activity === 'giving way' && ageMs > GIVING_WAY_MS);
    if (!lease || this.#offered.length > 0 || idle.every(({ id }) => this.#recordOf(lease).avoided.has(id))) return;
    this.#recordOf(lease).avoided.add(lease.holder!);
    lease.isRecalled = true;
  }

  recallAll(): void {
    for (const { ticket } of this.#offered) this.#leases.delete(ticket);
    for (const lease of this.held) lease.isRecalled = true;
  }

  /** Verifies and enters what has been heard. */
  *digest(): Verification {
    for (const lease of this.held) {
      const { unread } = lease;
      if (!unread) continue;
      const task = this.#ledger.tasks[lease.index]!;
      const better = unread.best && this.#ledger.improves(unread.best, task.best) ? unread.best : undefined;
      const lack = unread.end?.how === 'finished' && !task.best ? 'it ends with no solution' : undefined;
      const objection = better ? yield* this.#division.verify(lease.index, better) : lack;
      if (!this.#leases.has(lease.ticket)) continue;
      if (lease.unread === unread) lease.unread = undefined;
      if (objection === undefined) this.#enter(lease, task, { ...unread, best: better ?? task.best });
      else this.#refuse(lease, objection);
    }
    return undefined;
  }

  #receive(message: unknown): void {
    const from = sender.safeParse(message).data;
    if (!from) this.#roster.note('A report that names no worker was ignored.');
    const lease = from && this.#leases.get(from.ticket);
    if (!lease || (lease.holder ?? from.slot) !== from.slot) return;
    if (lease.holder === null && !this.#lend(lease, from.slot)) {
      this.#leases.delete(lease.ticket);
      return;
    }
    const { data, error } = report.safeParse(message);
    if (!data) {
      this.#refuse(lease, `its ${error.issues[0]!.path.slice(0, 2).join(' ')} is malformed`);
      return;
    }
    if (data.activity !== lease.activity) lease.ageMs = 0;
    Object.assign(lease, { activity: data.activity, silentMs: 0, unread: { ...lease.unread, ...data } });
  }

  #lend(lease: Lease, slot: string): boolean {
    const record = this.#recordOf(lease);
    const hasChoice = !record.hasTurnedAway && this.#roster.available.some(({ id }) => !record.avoided.has(id));
    record.hasTurnedAway = hasChoice && record.avoided.has(slot);
    if (record.hasTurnedAway || this.#roster.isBarred(slot)) return false;
    Object.assign(lease, { holder: slot, ageMs: 0 });
    const task = this.#ledger.tasks[lease.index]!;
    const worker = this.#holderOf(lease);
    if (task.state && task.worker !== null && task.worker !== worker) {
      this.#ledger.handovers++;
      this.#roster.note(`Worker ${worker} goes on with ${lease.order.name} from ${task.seconds.toFixed(1)} s.`);
    }
    task.worker = worker;
    return true;
  }

  #enter(lease: Lease, task: Task, { best, saved, end }: Report): void {
    Object.assign(task, { best }, saved && { ...saved, seconds: lease.earlierSeconds + saved.seconds });
    if (!end) return;
    this.#leases.delete(lease.ticket);
    if (end.how === 'finished') task.stopped = end.stopped;
    if (end.how !== 'failed') return;
    const record = this.#recordOf(lease);
    const fault = `Worker ${this.#holderOf(lease)} failed at ${lease.order.name}. ${end.reason}`;
    this.#roster.note(fault);
    record.avoided.add(lease.holder!);
    if (++record.faults === MAX_FAULTS - 1) task.state = undefined;
    if (record.faults === MAX_FAULTS) task.fault = fault;
  }

  /** A state cannot be verified, so the task goes back to the one that it had before this slot took it. */
  #refuse(lease: Lease, objection: string): void {
    const { ticket, index, order, holder, earlierSeconds } = lease;
    this.#leases.delete(ticket);
    Object.assign(this.#ledger.tasks[index]!, { state: order.state, seconds: earlierSeconds });
    this.#ledger.refusals++;
    this.#roster.bar(holder!, `its result for ${order.name} was refused, since ${objection}`);
    this.#roster.note(`The result of worker ${this.#holderOf(lease)} for ${order.name} is refused: ${objection}.`);
  }

  #holderOf({ holder }: Lease): string {
    return this.#roster.nameOf(holder!);
  }

  #recordOf({ index }: Lease): TrackRecord {
    if (!this.#records.has(index))
      this.#records.set(index, { faults: 0, patienceMs: LEASE_MS, avoided: new Set(), hasTurnedAway: false });
    return this.#records.get(index)!;
  }
}
