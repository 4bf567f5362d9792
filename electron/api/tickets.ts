/** What lets an edit be sent again, or late, and still be made once and in the right cells. */
import { z } from 'zod';

const MAX_HEADS = 4096;

const name = z.string().min(1).max(64);
const sequence = z.int().min(0);

/** The newest operations of a workbook, each as its Lamport time and replica. */
export const basis = z.array(z.tuple([z.int().min(1), name])).max(MAX_HEADS);
export type Basis = z.infer<typeof basis>;

export const ticket = z
  .object({
    /** The `file` of the workbook that the edit is for. */
    file: name,
    /** The page that made it, and its number among that page's edits. */
    author: name,
    sequence,
    /** The page has heard what became of all its edits before this one, and will not send them again. */
    settled: sequence,
    /** What the page was showing. */
    basis,
    /** The page could not show its own edits from this number on, as it had no connection. */
    unshown: sequence.optional(),
  })
  .refine((given) => given.settled <= given.sequence, 'an edit cannot be settled before it is sent');
export type Ticket = z.infer<typeof ticket>;
