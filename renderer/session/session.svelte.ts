import type { ActionId } from '../../electron/api/actions.ts';
import { Caller } from '../../electron/api/calls.ts';
import type { AppEvent, AppProtocol, Params, Result } from '../../electron/api/contract.ts';
import type { MiningState } from '../../electron/api/mining-desk.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import type { Person, SharingState } from '../../electron/api/sharing.ts';
import type { Progress, SheetArea, View, WorkbookState } from '../../electron/api/workbook.ts';
import { Notices } from './notices.svelte.ts';
import { openTransport } from './transport.ts';

/** The page's link to the app, and what it last heard from it. */
export class Session {
  readonly notices = new Notices();
  workbook = $state.raw<WorkbookState | null>(null);
  progress = $state.raw<Progress | null>(null);
  /** Null without a connection, since miners go on changing. */
  mining = $state.raw<MiningState | null>(null);
  sharing = $state.raw<SharingState | null>(null);
  /** The others who are in the workbook. */
  people = $state.raw<readonly Person[]>([]);
  connection = $state<'connecting' | 'online' | 'offline' | 'revoked'>('connecting');
  /** Edits sent and not yet confirmed as durable. */
  unconfirmed = $state(0);
  /** How much of the file in the Solvers view has been read. */
  previewFraction = $state(0);

  /** Runs when whatever was known of the workbook's cells is void: it was opened, restarted or reconnected to. */
  onOpened: (workbook: WorkbookState) => void = () => {};
  onAction: (action: ActionId) => void = () => {};
  onMoved: (from: SheetArea, to: SheetArea) => void = () => {};

  /** Counts openings, so that a late reply about the workbook before is not taken for this one. */
  #epoch = 0;
  readonly #caller: Caller<AppProtocol> = new Caller(
    openTransport({
      onMessage: (message) => ('event' in message ? this.#hear(message) : this.#caller.settle(message)),
      onConnect: () => void this.#greet().catch(this.notices.report),
      onDisconnect: (isRevoked) => {
        this.connection = isRevoked ? 'revoked' : 'offline';
        this.people = [];
        this.progress = null;
        this.mining = null;
        this.#caller.abandon(new Refusal('The connection to the server was lost.'));
      },
    }),
  );
  readonly request = this.#caller.request;

  /** `onConfirmed` runs in the same turn as the new state is taken in, so that the two make one repaint. */
  async edit(params: Params<'workbook.edit'>, onConfirmed: (view?: View) => void): Promise<Result<'workbook.edit'>> {
    const epoch = this.#epoch;
    const accept = (state: WorkbookState) => {
      if (epoch === this.#epoch) this.#advance(state);
    };
    this.unconfirmed++;
    try {
      const result = await this.request('workbook.edit', params);
      accept(result.state);
      onConfirmed(epoch === this.#epoch ? result.view : undefined);
      return result;
    } catch (error) {
      // A cancelled edit was made and taken back, which may have moved the revision.
      this.request('workbook.state', {}).then(accept, () => {});
      throw error;
    } finally {
      this.unconfirmed--;
    }
  }

  /** Stops whatever `progress` is reporting. */
  cancel(): void {
    this.request('workbook.cancel', {}).catch(this.notices.report);
  }

  async #greet(): Promise<void> {
    const { workbook, progress, mining, sharing, people, notices } = await this.request('app.state', {});
    this.connection = 'online';
    this.progress = progress;
    this.mining = mining;
    this.sharing = sharing;
    this.people = people;
    if (workbook) this.#hear({ event: 'opened', workbook });
    for (const text of notices) this.#hear({ event: 'notice', text });
  }

  /** A reply may be overtaken by the news of somebody else's later edit. */
  #advance(state: WorkbookState): void {
    if (state.revision >= (this.workbook?.revision ?? 0)) this.workbook = state;
  }

  #hear(message: AppEvent): void {
    switch (message.event) {
      case 'opened':
        this.#epoch++;
        this.workbook = message.workbook;
        this.onOpened(message.workbook);
        break;
      case 'changed':
        this.#advance(message.workbook);
        break;
      case 'sharing':
        this.sharing = message.state;
        break;
      case 'people':
        this.people = message.people;
        break;
      case 'moved':
        this.onMoved(message.from, message.to);
        break;
      case 'progress':
        this.progress = message.progress;
        break;
      case 'notice':
        this.notices.show({ text: message.text, tone: 'problem', sticky: true });
        break;
      case 'previewing':
        this.previewFraction = message.fraction;
        break;
      case 'mining':
        this.mining = message.state;
        break;
      case 'action':
        this.onAction(message.action);
    }
  }
}
