type Step = () => unknown;

/**
 * Keeps the user's intents in order. Most take effect at once, but some need an answer from the engine first: where
 * Ctrl+Down leads, what an undo touched. Whatever is typed meanwhile waits here, so that it lands in the right cell.
 */
export class InputQueue {
  readonly #onError: (error: unknown) => void;
  readonly #waiting: Step[] = [];
  #busy = false;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  get idle(): boolean {
    return !this.#busy;
  }

  /** Runs `step` now if nothing is ahead of it. If it returns a promise, later steps wait for that. */
  run(step: Step): void {
    this.#waiting.push(step);
    if (!this.#busy) void this.#drain();
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    for (let step; (step = this.#waiting.shift());) {
      try {
        const pending = step();
        if (pending instanceof Promise) await pending;
      } catch (error) {
        this.#onError(error);
      }
    }
    this.#busy = false;
  }
}
