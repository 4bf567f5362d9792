/** Waits for the next workbook. That starts in a process of its own, so the one that is open is untouched by a failure or a cancel. */
import type { Progress } from '../api/workbook.ts';
import type { Supervisor } from '../workbook/host/supervisor.ts';

export class Opener {
  readonly #report: (progress: Progress | null) => void;
  #opening: Supervisor | undefined;

  constructor(report: (progress: Progress | null) => void) {
    this.#report = report;
  }

  get isBusy(): boolean {
    return this.#opening !== undefined;
  }

  /** Call while it is not busy. `adopt` runs in the turn in which the workbook is ready; null if it is abandoned. */
  async open<T>(workbook: Supervisor, adopt: () => Promise<T>): Promise<T | null> {
    this.#opening = workbook;
    this.#report({ label: 'Opening', fraction: 0 });
    const [outcome] = await Promise.allSettled([workbook.ready()]);
    if (this.#opening !== workbook) return null;
    this.#opening = undefined;
    this.#report(null);
    if (outcome.status === 'rejected') throw outcome.reason;
    return adopt();
  }

  async abandon(): Promise<void> {
    const opening = this.#opening;
    this.#opening = undefined;
    this.#report(null);
    await opening?.close();
  }
}
