/** Long work that pauses, so that it can show progress and be cancelled. */

/** Yields how much is done, from 0 to 1, every few milliseconds. */
export type Steps<T> = Generator<number, T, void>;

export interface Pacing {
  readonly onProgress?: (fraction: number) => void;
  readonly signal?: AbortSignal;
}

/** How long work may keep the event loop waiting. */
const SLICE_MS = 30;

export function runSlice<T>(steps: Steps<T>): IteratorResult<number, T> {
  const end = performance.now() + SLICE_MS;
  for (;;) {
    const step = steps.next();
    if (step.done === true || performance.now() >= end) return step;
  }
}

export async function runInSlices<T>(steps: Steps<T>, { onProgress, signal }: Pacing): Promise<T> {
  for (;;) {
    const step = runSlice(steps);
    if (step.done) return step.value;
    onProgress?.(step.value);
    await new Promise(setImmediate);
    signal?.throwIfAborted();
  }
}

/** The steps as one of `count` equal parts of a longer work, with `done` parts before them. */
export function* asShare<T>(steps: Steps<T>, done: number, count: number): Steps<T> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield (done + step.value) / count;
  }
}
