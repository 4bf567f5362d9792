/** What two replicas say to each other. Text frames hold these messages, and binary frames the parts of a batch. */
import { z } from 'zod';
import { COLOURS, access, personName } from '../../api/sharing.ts';
import { RUN_LENGTH } from '../document/identities.ts';
import { MAX_PART_BYTES } from '../storage/batch.ts';
import { clocks } from '../storage/schema.ts';

export const PROTOCOL_VERSION = 1;
export const SYNC_PATH = '/sync';
export const MAX_PEOPLE = 64;
/** A part follows the number of those that are still to come after it. */
export const PART_HEADER_BYTES = 2;
export const MAX_FRAME_BYTES = PART_HEADER_BYTES + MAX_PART_BYTES;
export const MAX_BATCH_PARTS = 1024;

const id = z.string().min(1).max(64);
const offset = z.int().min(0).lt(RUN_LENGTH);
const line = z.union([offset, z.tuple([id, offset]).readonly()]);
/** Null is the whole axis. */
const span = z.tuple([line, line]).nullable();

/** A selection by the names of its sheet and edges, which mean the same on every replica. */
const anchor = z.object({ sheet: id, rows: span, columns: span });
export type Anchor = z.infer<typeof anchor>;

const presence = z.object({ name: personName, anchor: anchor.nullable() });
export type Presence = z.infer<typeof presence>;

/** The host's first word. It then says nothing until it has heard a hello. */
export const welcome = z.object({ protocol: z.int(), workbook: id, title: z.string().max(255), access });
export type Welcome = z.infer<typeof welcome>;

export const message = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), protocol: z.literal(PROTOCOL_VERSION), workbook: id, replica: id, clocks }),
  /** Asks for the next part. After the last, it says that the batch is durable. */
  z.object({ type: z.literal('ack') }),
  /** The sender has handed over all that it had at its hello. */
  z.object({ type: z.literal('current') }),
  /** From a replica. */
  presence.extend({ type: z.literal('presence') }),
  /** From the host. */
  z.object({
    type: z.literal('people'),
    people: z.array(presence.extend({ id: z.int(), colour: z.int().min(0).lt(COLOURS), access })).max(MAX_PEOPLE),
  }),
]);
export type Message<Type = string> = z.infer<typeof message> & { type: Type };
