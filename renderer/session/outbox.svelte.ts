import type { Result } from '../../electron/api/contract.ts';
import { Postponed, messageOf } from '../../electron/api/refusal.ts';
import type { Basis, Ticket } from '../../electron/api/tickets.ts';
import type { Command, WorkbookState } from '../../electron/api/workbook.ts';
import { describeEdit } from './edit-wording.ts';
import { Handled, type Notices } from './notices.svelte.ts';
import { authors, forget, keep, takeCharge, type PendingEdit } from './outbox-store.ts';

type Outcome = Result<'workbook.edit'>;

export interface OutboxHost {
  readonly notices: Notices;
  /** The workbook that edits can be sent to now. */
  reachable(): WorkbookState | undefined;
  resend(command: Command, ticket: Ticket): Promise<Outcome>;
}

/**
 * The edits that the workbook has not acknowledged. Each is sent at once and stored meanwhile. One that cannot be
 * answered waits, and is sent again, by this page or a later one, under the same ticket.
 */
export class Outbox {
  /** Oldest first, for whichever workbook. */
  waiting = $state.raw<readonly PendingEdit[]>([]);

  readonly #host: OutboxHost;
  readonly #author = crypto.getRandomValues(new BigUint64Array(1)).join();
  /** Those that have been sent for the first time, and not answered yet. */
  #underWay: readonly PendingEdit[] = [];
  /** The pages whose edits this one has charge of, or will have when they close. */
  readonly #claimed = [this.#author];
  #made = 0;
  #resumptions = 0;
  #isReplaying = false;

  constructor(host: OutboxHost) {
    this.#host = host;
    // Holding its own name keeps other pages off this one's edits.
    takeCharge(this.#author).catch(console.warn);
  }

  waitingFor(workbook: WorkbookState | null | undefined): PendingEdit[] {
    return this.waiting.filter(({ file }) => file === workbook?.file);
  }

  /** Rejects with `Handled` if the edit has to wait. */
  async submit(
    workbook: WorkbookState,
    command: Command,
    basis: Basis,
    send: (ticket: Ticket) => Promise<Outcome>,
  ): Promise<Outcome> {
    const { file, title } = workbook;
    const ahead = this.waitingFor(workbook);
    const author = this.#author;
    const unshown = ahead.find((other) => other.author === author)?.sequence;
    const edit = { file, author, sequence: this.#made++, basis, unshown, command, title, madeAt: Date.now() };
    this.#underWay = [...this.#underWay, edit];
    const answer = ahead.length === 0 && this.#host.reachable() ? send(this.#ticketFor(edit)) : undefined;
    keep(edit).catch((error: unknown) => this.#warnUnkept(edit, error));
    try {
      if (!answer) throw new Postponed();
      const outcome = await answer;
      this.discard(edit);
      return outcome;
    } catch (error) {
      if (error instanceof Postponed) this.#hold([edit]);
      else this.discard(edit);
      throw error instanceof Postponed ? new Handled() : error;
    } finally {
      this.#underWay = this.#underWay.filter((other) => other !== edit);
    }
  }

  discard(edit: PendingEdit): void {
    if (this.waiting.includes(edit)) this.waiting = this.waiting.filter((other) => other !== edit);
    forget(edit).catch(console.warn);
  }

  /** Call when a workbook has been opened or reached again. It also looks for what other pages have left. */
  resume(): void {
    this.#resumptions++;
    void this.#replay();
    authors().then((found) => found.forEach(this.#adopt), console.warn);
  }

  readonly #adopt = (author: string): void => {
    if (this.#claimed.includes(author)) return;
    this.#claimed.push(author);
    takeCharge(author).then((edits) => this.#hold(edits), console.warn);
  };

  #hold(edits: readonly PendingEdit[]): void {
    // By page and then by number, since the clock may have been set back.
    this.waiting = [...Map.groupBy([...this.waiting, ...edits], ({ author }) => author).values()]
      .sort(([a], [b]) => a!.madeAt - b!.madeAt)
      .flatMap((page) => page.sort((a, b) => a.sequence - b.sequence));
    void this.#replay();
  }

  #ticketFor({ file, author, sequence, basis, unshown }: PendingEdit): Ticket {
    const siblings = [...this.#underWay, ...this.waiting].filter(
      (other) => other.author === author && other.file === file,
    );
    const settled = siblings.reduce((first, other) => Math.min(first, other.sequence), sequence);
    return { file, author, sequence, settled, basis, unshown };
  }

  /** One at a time, so that a long backlog is no flood. */
  async #replay(): Promise<void> {
    if (this.#isReplaying) return;
    this.#isReplaying = true;
    for (;;) {
      const [workbook, resumptions] = [this.#host.reachable(), this.#resumptions];
      const [edit] = this.waitingFor(workbook);
      if (!workbook || !edit) break;
      try {
        const { type } = edit.command;
        const { repeated } = await this.#host.resend(edit.command, this.#ticketFor(edit));
        const isStale = type === 'undo' ? !workbook.canUndo : type === 'redo' && !workbook.canRedo;
        if (isStale && !repeated) this.#reportRefused(edit, 'The step is no longer in the history.');
      } catch (error) {
        if (error instanceof Postponed && resumptions === this.#resumptions) break;
        if (error instanceof Postponed) continue;
        this.#reportRefused(edit, messageOf(error));
      }
      this.discard(edit);
    }
    this.#isReplaying = false;
  }

  #reportRefused({ command }: PendingEdit, reason: string): void {
    const copy = (text: string) => () => void navigator.clipboard.writeText(text).catch(console.warn);
    this.#host.notices.show({
      text: `A pending edit was not made (${describeEdit(command)}). ${reason}`,
      tone: 'problem',
      sticky: true,
      action: 'text' in command && isSecureContext ? { label: 'Copy Text', run: copy(command.text) } : undefined,
    });
  }

  #warnUnkept(edit: PendingEdit, error: unknown): void {
    console.warn(error);
    if (!this.waiting.includes(edit)) return;
    const text = 'Pending edits cannot be stored here, so keep this page open until they have been sent.';
    this.#host.notices.show({ text, tone: 'problem', sticky: true });
  }
}
