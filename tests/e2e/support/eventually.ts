import { expect } from 'vitest';

/** `expect.poll` with a limit that only a hang reaches, however busy the machine. */
export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 30_000, interval: 25 });
