/** What engines that are written as generators share. */
import type { Work } from '../platform/work.ts';

const STEP_MS = 4;

/** Null while the work goes on. */
export function workBriefly<T>(work: Work<T>): T | null {
  for (const end = performance.now() + STEP_MS; performance.now() < end;) {
    const { done, value } = work.next();
    if (done) return value;
  }
  return null;
}

export const stateOf = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));

export const stateFrom = (state: Uint8Array): unknown => JSON.parse(Buffer.from(state).toString());
