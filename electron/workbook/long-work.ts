/** Shows the progress of a workbook's long work, and lets it be cancelled. There is one piece of it at a time. */
import { Refusal } from '../api/refusal.ts';
import type { Progress } from '../api/workbook.ts';
import { runInSlices, type Steps } from './slices.ts';

const PROGRESS_INTERVAL_MS = 50;

export class LongWork {
  readonly #onProgress: ((progress: Progress) => void) | undefined;
  #cancellable: AbortController | undefined;

  constructor(onProgress?: (progress: Progress) => void) {
    this.#onProgress = onProgress;
  }

  /** Quick work reports nothing. */
  progressOf(label: string): (fraction: number) => void {
    let last = performance.now();
    return (fraction) => {
      if (performance.now() - last < PROGRESS_INTERVAL_MS) return;
      last = performance.now();
      this.#onProgress?.({ label, fraction });
    };
  }

  pace<T>(label: string, steps: Steps<T>): Promise<T> {
    const onProgress = this.progressOf(label);
    return this.whileCancellable(`${label} was cancelled.`, (signal) => runInSlices(steps, { signal, onProgress }));
  }

  async whileCancellable<T>(ifCancelled: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal } = (this.#cancellable = new AbortController());
    try {
      return await work(signal);
    } catch (error) {
      throw signal.aborted ? new Refusal(ifCancelled) : error;
    } finally {
      this.#cancellable = undefined;
    }
  }

  cancel(): void {
    this.#cancellable?.abort();
  }
}
