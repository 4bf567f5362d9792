/** What is kept in Redis. All that belongs to a campaign lapses unless its submitter keeps renewing it. */
import { z } from 'zod';
import type { BackendChoice } from '../../api/devices.ts';
import { VERSION } from '../protocol.ts';

export const PREFIX = 'warpsheet';
export const LAPSE_MS = 10_000;
/** Half of what Redis takes in one value. */
export const MAX_PARCEL_BYTES = 256 * 2 ** 20;

/** A hash of the slots that are there, of whatever version. */
export const SLOTS_KEY = `${PREFIX}:slots`;
/** The field of the parcels that holds the problem's file. The others are orders, by ticket. */
export const INPUT_FIELD = 'input';

export const keysOf = (campaign: string) => ({
  /** The holder of each ticket, as JSON. */
  board: `${PREFIX}:${campaign}:board`,
  parcels: `${PREFIX}:${campaign}:parcels`,
  reports: `${PREFIX}:${campaign}:reports`,
});

export const holders = z.record(z.string(), z.string().nullable());

/** A worker listens only to the BullMQ queues of its own version, and of the back ends that it has. */
export const queueName = (backend: BackendChoice): string => `offers-${VERSION}-${backend}`;

/** The data of a BullMQ job. */
export const offer = z.object({ campaign: z.string().regex(/^[\da-f]{16}$/), ticket: z.int() });
export type Offer = z.infer<typeof offer>;

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
