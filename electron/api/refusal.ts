/** A fault in what the user asked for or supplied. Its message is one plain sentence, shown as it is. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  /** The same refusal as the second half of a sentence that begins with `context`. */
  within(context: string): Refusal {
    return new Refusal(`${context}: ${this.message.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase())}`, {
      cause: this,
    });
  }
}

/** A refusal for now: the workbook is out of reach. An edit that gets it is kept, and sent again. */
export class Postponed extends Refusal {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The message without its full stop, for a longer sentence. */
export const clauseOf = (error: unknown): string => messageOf(error).replace(/\.$/, '');

/** By the words that native code begins with, since nothing else of an error passes between processes. */
export const isGpuFailure = (error: unknown): error is Error =>
  error instanceof Error && /^The GPU(?: failed while|'s worker has stalled)/.test(error.message);
