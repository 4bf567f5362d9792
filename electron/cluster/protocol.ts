/** What a campaign and the slots that work for it say to each other. Each side checks all that it hears. */
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { backendChoice } from '../api/devices.ts';
import { MAX_SECONDS } from '../api/jobs.ts';
import { plainBytes } from './frames.ts';

/** Only equal versions work together. The last number rises with any change to a message or a search's state. */
export const VERSION = `${manifest.version}+1`;

/** A slot that has been silent for this long, while the queue could be reached, is taken to be gone. */
export const LEASE_MS = 6000;
export const MAX_NAME_LENGTH = 80;
const MAX_SENTENCE_LENGTH = 500;

const bytes = z.instanceof(Uint8Array).transform(plainBytes);
const name = z.string().min(1).max(MAX_NAME_LENGTH);
const sentence = z.string().transform((text) => text.slice(0, MAX_SENTENCE_LENGTH));
const seconds = z.number().min(0).max(MAX_SECONDS);
const backend = z.enum(['cpu', 'cuda']);
const options = z.record(z.string(), z.unknown());
const facts = z.record(name, z.union([sentence, z.number()]));

const scored = z.object({ objective: z.number(), solution: bytes });
export type Scored = z.infer<typeof scored>;

/** A solution, and how the slot that found it was searching. */
export const finding = scored.extend({ plan: z.object({ backend, cpuReason: sentence.nullable(), facts }) });
export type Finding = z.infer<typeof finding>;

/** The counters run from the task's first start, as its state does. */
export const checkpoint = z.object({ state: bytes.optional(), seconds, fraction: z.number(), counters: facts });

/** A task, from where it was last left. The problem's file travels beside it. */
export const order = z.object({
  kind: z.enum(['ising', 'covering']),
  name,
  title: z.string().max(255),
  reading: options,
  settings: options,
  backend: backendChoice,
  seconds: seconds.nullable(),
  extended: z.boolean(),
  best: scored.optional(),
  state: bytes.optional(),
});
export type Order = z.infer<typeof order>;

export const slotInfo = z.object({ id: name, worker: name, device: name, backend, version: name });
export type SlotInfo = z.infer<typeof slotInfo>;

export interface PresentSlot extends SlotInfo {
  /** By another campaign. */
  readonly isTaken?: boolean;
}

/** Each offer of a task has a new ticket, so that a slot which was given up for lost can no longer be heard. */
export const sender = z.object({ ticket: z.int(), slot: name });

/** It holds only what is new, so a later one can be laid over an earlier. The seconds are those under this ticket. */
export const report = sender.extend({
  activity: z.enum(['preparing', 'searching', 'giving way']),
  best: finding.optional(),
  saved: checkpoint.optional(),
  end: z
    .discriminatedUnion('how', [
      z.object({ how: z.literal('finished'), stopped: name }),
      z.object({ how: z.literal('failed'), reason: sentence }),
      z.object({ how: z.literal('left') }),
    ])
    .optional(),
});
export type Report = z.infer<typeof report>;

export interface Posting {
  readonly order: Order;
  /** The first slot to report under the ticket. Until then it is on offer. */
  readonly holder: string | null;
}

/** By ticket. A slot whose ticket is missing, or is another's, sends a last checkpoint and lets go. */
export type Board = ReadonlyMap<number, Posting>;

export interface News {
  readonly slots: readonly PresentSlot[];
  /** Oldest first, and not yet checked. */
  readonly reports: readonly unknown[];
}

/** It keeps nothing that matters: it may lose or repeat an offer or a report, and is given the whole board each time. */
export interface Transport extends AsyncDisposable {
  /** Such as "this machine". */
  readonly place: string;
  /** Whether its slots are our own processes, whose word can be taken for a proof. */
  readonly isLocal: boolean;
  /** Rejects with a sentence while the slots cannot be reached. */
  exchange(board: Board): Promise<News>;
}
