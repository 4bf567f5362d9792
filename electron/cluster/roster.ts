/** The slots that a campaign can see, which of them it will use, and what it has had to say of them. */
import type { CampaignView } from '../api/cluster.ts';
import type { BackendChoice } from '../api/devices.ts';
import { VERSION, type PresentSlot, type SlotInfo } from './protocol.ts';

const MAX_NOTICES = 20;

export class Roster {
  present: readonly PresentSlot[] = [];
  notices: CampaignView['notices'] = [];
  readonly #backend: BackendChoice;
  /** A slot may be spoken of after it has gone. */
  readonly #names = new Map<string, string>();
  readonly #barred = new Map<string, string>();

  constructor(backend: BackendChoice) {
    this.#backend = backend;
  }

  get usable(): PresentSlot[] {
    return this.present.filter((slot) => this.objectionTo(slot) === undefined);
  }

  /** Those of the usable that no other campaign has. */
  get available(): PresentSlot[] {
    return this.usable.filter(({ isTaken }) => !isTaken);
  }

  /** A sentence for each slot that is there and not used. */
  get objections(): string[] {
    return this.present.flatMap((slot) => this.#sentenceOn(slot) ?? []);
  }

  update(slots: readonly PresentSlot[]): void {
    this.present = slots.toSorted((a, b) => (a.worker + a.device + a.id).localeCompare(b.worker + b.device + b.id));
    for (const slot of slots.filter(({ id }) => !this.#names.has(id))) {
      this.#names.set(slot.id, slot.worker);
      const objection = this.#sentenceOn(slot);
      if (objection !== undefined) this.note(objection);
    }
  }

  nameOf(id: string): string {
    return this.#names.get(id) ?? id;
  }

  /** A phrase, or undefined if the slot will do. */
  objectionTo({ id, version, backend }: SlotInfo): string | undefined {
    if (version !== VERSION) return `it runs version ${version}, and this is ${VERSION}`;
    if (this.#backend === 'auto' || this.#backend === backend) return this.#barred.get(id);
    return `the ${this.#backend === 'cuda' ? 'CUDA' : 'CPU'} back end was asked for`;
  }

  isBarred(id: string): boolean {
    return this.#barred.has(id);
  }

  bar(id: string, reason: string): void {
    this.#barred.set(id, reason);
  }

  note(text: string): void {
    const last = this.notices.at(-1);
    if (text === last?.text) return;
    this.notices = [...this.notices.slice(1 - MAX_NOTICES), { number: (last?.number ?? 0) + 1, text }];
  }

  #sentenceOn(slot: SlotInfo): string | undefined {
    const objection = this.objectionTo(slot);
    return objection && `Worker ${slot.worker} is not used: ${objection}.`;
  }
}
