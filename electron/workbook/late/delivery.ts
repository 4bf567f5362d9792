/** Makes an edit that has come with a ticket: once, however often it is sent, and in the cells that its author saw. */
import { Postponed, Refusal } from '../../api/refusal.ts';
import type { Ticket } from '../../api/tickets.ts';
import type { Command } from '../../api/workbook.ts';
import type { Stamp } from '../document/registers.ts';
import { restoreStamp, sameStamp } from '../storage/log.ts';
import type { WarpFile } from '../storage/warp-file.ts';
import { moveCommand } from './moving.ts';
import { Sight } from './sight.ts';
import { isDivisible, splitCommand, type Divisible } from './splitting.ts';

/** How to carry out a command that was given before some of the workbook's latest edits. */
export interface Lateness {
  /** Commands to carry out in its place, as one step. */
  readonly parts?: readonly Divisible[];
  /** What its author had seen. Whatever others have typed in its cells since is kept as a conflict. */
  readonly parents?: readonly Stamp[];
}

export interface Delivery {
  /** As it must be given now. */
  readonly command: Command;
  readonly lateness?: Lateness;
  /** Runs the step that saves the edit. */
  readonly save: <T>(step: () => T) => T;
}

/** One for each replica. */
const newestOf = (stamps: readonly Stamp[]): Stamp[] => [
  ...new Map(stamps.toSorted((a, b) => a.lamport - b.lamport).map((stamp) => [stamp.replica, stamp])).values(),
];

/** Undefined if the edit has been dealt with already. It is to be made as the `replica`. */
export function deliver(
  file: WarpFile,
  command: Command,
  ticket: Ticket | undefined,
  replica = file.document.replica,
): Delivery | undefined {
  if (!ticket) return { command, save: (step) => step() };
  if (ticket.file !== file.identity) throw new Postponed('The edit is for a workbook that is not open.');
  const earlier = file.receipts.before(ticket);
  if (!earlier) return undefined;

  const { document } = file;
  const basis = ticket.basis.map(restoreStamp);
  if (!basis.every((head) => document.has(head)))
    throw new Refusal('It follows edits that this copy of the workbook lacks.');
  // An edit made here is later than all before it, so the page has seen its own if it has seen a later one.
  const wasShown = (own: Stamp): boolean => basis.some((head) => head.lamport > own.lamport || sameStamp(head, own));
  const save: Delivery['save'] = (step) => file.receipts.issue(ticket, wasShown, step);
  if (document.heads.every((head) => basis.some((shown) => sameStamp(shown, head)))) return { command, save };

  // An author who is connected does not wait to be shown a new row before typing into it.
  const sight = Sight.of(
    document,
    basis,
    earlier.filter(({ sequence }) => sequence < (ticket.unshown ?? Infinity)),
  );
  if (!isDivisible(command)) return { command: sight ? moveCommand(sight, command) : command, save };

  const latest = earlier.slice(-1).map((made) => ({ lamport: made.lamport, replica: made.replica }));
  const parents = newestOf([...basis, ...latest]);
  // A replica's edits descend from each other, whichever of its pages made them.
  const own = { lamport: document.causality.clockOf(replica), replica };
  const parts = sight && splitCommand(sight, command, [...parents, own]);
  return { command, lateness: { parts, parents: command.type === 'deleteLines' ? undefined : parents }, save };
}
