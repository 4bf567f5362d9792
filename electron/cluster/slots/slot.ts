/** Runs one task at a time on one device. The search is in a child, so a crash or a long set-up silences no slot. */
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { controlPath } from '../../jobs/control.ts';
import { distPath, warpsheetHome } from '../../platform/paths.ts';
import { childLauncher, type ChildProcess } from '../../platform/processes.ts';
import { VERSION, type Order, type Report, type SlotInfo } from '../protocol.ts';
import type { Place } from './places.ts';
import type { Shift, ShiftNews } from './shift.ts';

/** The process is kept for this long after a task, for the next. Then the slot holds nothing on its device. */
const LINGER_MS = 2000;
const RECALL_PATIENCE_MS = 3000;
/** A slot that was just turned away or failed lets the others take the task first. */
const REST_MS = 1500;

export class Slot implements Disposable {
  readonly info: SlotInfo;
  readonly #place: Place;
  #child: ChildProcess | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** All that has not been taken yet. Undefined between tasks. */
  #report: Report | undefined;
  #isRecalled = false;
  #begunAt = 0;
  #restsUntil = 0;

  constructor(worker: string, place: Place) {
    const { device, backend } = (this.#place = place);
    this.info = { id: randomBytes(6).toString('hex'), worker, device, backend, version: VERSION };
  }

  get isFree(): boolean {
    return !this.#report && performance.now() >= this.#restsUntil;
  }

  begin(ticket: number, order: Order, input: Uint8Array): void {
    const { id } = this.info;
    const { backend, device } = this.#place.compute;
    const shift: Shift = {
      id,
      order,
      input,
      compute: { backend: backend === 'auto' ? order.backend : backend, device },
    };
    clearTimeout(this.#timer);
    this.#report = { ticket, slot: id, activity: 'preparing' };
    [this.#isRecalled, this.#begunAt] = [false, performance.now()];
    (this.#child ??= this.#launch()).send({ id: ticket, method: 'work', params: shift });
  }

  /** For a task that it will not run. */
  decline(ticket: number, reason: string): void {
    this.#report = { ticket, slot: this.info.id, activity: 'preparing' };
    this.#hear({ end: { how: 'failed', reason } });
  }

  /** Asks for a last checkpoint. */
  recall(): void {
    if (!this.#report || this.#report.end || this.#isRecalled) return;
    this.#isRecalled = true;
    this.#child?.send({ id: 0, method: 'recall', params: null });
    this.#timer = setTimeout(() => this.#child?.kill(), RECALL_PATIENCE_MS);
  }

  /** What is new since the last call. After one with an `end` there are no more. */
  takeReport(): Report | undefined {
    const report = this.#report;
    this.#report =
      report && !report.end ? { ticket: report.ticket, slot: report.slot, activity: report.activity } : undefined;
    return report;
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#child?.kill();
    this.#child = undefined;
    rmSync(controlPath(warpsheetHome(), this.info.id), { force: true });
  }

  #launch(): ChildProcess {
    const child: ChildProcess = childLauncher<ShiftNews>(distPath('slot.js'))({
      onMessage: (news) => child === this.#child && this.#hear(news),
      onExit: (how) => {
        if (child !== this.#child) return;
        this[Symbol.dispose]();
        this.#hear({ end: this.#isRecalled ? { how: 'left' } : { how: 'failed', reason: `Its process ${how}.` } });
      },
    });
    return child;
  }

  #hear(news: ShiftNews): void {
    if (!this.#report || this.#report.end) return;
    this.#report = { ...this.#report, ...news };
    if (!news.end) return;
    const { how } = news.end;
    this.#restsUntil = how === 'finished' ? 0 : (how === 'failed' ? performance.now() : this.#begunAt) + REST_MS;
    clearTimeout(this.#timer);
    // A CUDA fault poisons its process.
    if (how === 'failed') this[Symbol.dispose]();
    else this.#timer = setTimeout(() => this[Symbol.dispose](), LINGER_MS);
  }
}
