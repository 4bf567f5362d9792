/** The options of a whole workbook, each a last-writer-wins register. */
import type { Change } from './changes.ts';
import { winner, type Stamp, type Written } from './registers.ts';

export type OptionChange = Extract<Change, { kind: 'setIteration' | 'setLinks' | 'setDates1904' }>;

export class Options {
  readonly #registers = new Map<OptionChange['kind'], Written<OptionChange>>();

  write(change: OptionChange, stamp: Stamp): void {
    this.#registers.set(change.kind, winner(this.#registers.get(change.kind), { stamp, content: change }));
  }

  /** Undefined if it was never set. */
  held<Kind extends OptionChange['kind']>(kind: Kind): Written<Extract<OptionChange, { kind: Kind }>> | undefined {
    return this.#registers.get(kind) as Written<Extract<OptionChange, { kind: Kind }>> | undefined;
  }
}
