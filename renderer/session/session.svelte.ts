import type { ActionId } from '../../electron/api/actions.ts';
import { Caller, type Requester } from '../../electron/api/calls.ts';
import { readsWorkbook, type WorkbookCheckpoint } from '../../electron/api/checkpoints.ts';
import type { AppEvent, AppProtocol, Method, Params, Result } from '../../electron/api/contract.ts';
import type { MiningState } from '../../electron/api/mining-desk.ts';
import type { ANSWER_PREVIEW } from '../../electron/api/optimize-sheet.ts';
import { Postponed, Refusal } from '../../electron/api/refusal.ts';
import { isReadOnly, type Person, type SharingState } from '../../electron/api/sharing.ts';
import type { Basis } from '../../electron/api/tickets.ts';
import type { Progress, SheetArea, View, WorkbookOrigin, WorkbookState } from '../../electron/api/workbook.ts';
import { Notices } from './notices.svelte.ts';
import type { PendingEdit } from './outbox-store.ts';
import { Outbox } from './outbox.svelte.ts';
import { openTransport } from './transport.ts';

type Preview = WorkbookCheckpoint | typeof ANSWER_PREVIEW;
type Edit = Params<'workbook.edit'>;

/** The page's link to the app, and what it last heard from it. */
export class Session {
  readonly notices = new Notices();
  workbook = $state.raw<WorkbookState | null>(null);
  /** While there is one, `workbook` and all that is read of it are as at this checkpoint, or with an answer. */
  preview = $state.raw<Preview>();
  /** Until the welcome has been answered, or another workbook opened. */
  isFirstStart = $state(false);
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
  onHanded: (origin: WorkbookOrigin) => void = () => {};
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
        this.#caller.abandon(new Postponed('The connection to the server was lost.'));
      },
    }),
  );
  readonly outbox: Outbox = new Outbox({
    notices: this.notices,
    reachable: () => (this.connection === 'online' && !this.preview && this.workbook) || undefined,
    resend: (command, ticket) => this.#send({ command, ticket }),
  });

  readonly request: Requester<AppProtocol> = (method, params) =>
    this.preview && readsWorkbook(method)
      ? this.#read(this.preview, method, params)
      : this.#caller.request(method, params);

  get isReadOnly(): boolean {
    return this.sharing !== null && isReadOnly(this.sharing);
  }

  /** The edits for the workbook on show that cannot be sent yet. */
  get waitingHere(): readonly PendingEdit[] {
    return this.preview ? [] : this.outbox.waitingFor(this.workbook);
  }

  /** `onConfirmed` runs in the same turn as the new state is taken in, so that the two make one repaint. */
  async edit(params: Edit, onConfirmed?: (view?: View) => void, basis?: Basis): Promise<Result<'workbook.edit'>> {
    const { workbook } = this;
    if (!workbook) throw new Refusal('No workbook is open.');
    if (this.preview) {
      const remedy = 'reason' in this.preview ? 'restore the checkpoint' : 'keep or discard the answer';
      throw new Refusal(`This is a preview, so ${remedy} to edit it.`);
    }
    return this.outbox.submit(workbook, params.command, basis ?? workbook.basis, (ticket) =>
      this.#send({ ...params, ticket }, onConfirmed),
    );
  }

  /** `onStarted` runs in the same turn. */
  async startPreview(checkpoint: Preview, onStarted?: () => void): Promise<void> {
    this.#show(await this.#read(checkpoint, 'workbook.state', {}), checkpoint);
    onStarted?.();
  }

  async endPreview(): Promise<void> {
    if (!this.preview) return;
    this.#show(await this.#caller.request('workbook.state', {}));
    await this.request('checkpoints.release', {});
  }

  /** Stops whatever `progress` is reporting. */
  cancel(): void {
    this.request('workbook.cancel', {}).catch(this.notices.report);
  }

  #read<M extends Method>({ id }: Preview, method: M, params: AppProtocol[M]['params']) {
    return this.#caller.request('checkpoints.read', { id, method, params }) as Promise<AppProtocol[M]['result']>;
  }

  #show(workbook: WorkbookState, preview?: Preview): void {
    if (this.workbook && this.workbook.id !== workbook.id) this.isFirstStart = false;
    this.#epoch++;
    this.preview = preview;
    this.workbook = workbook;
    this.onOpened(workbook);
    this.outbox.resume();
  }

  async #send(params: Edit, onConfirmed?: (view?: View) => void): Promise<Result<'workbook.edit'>> {
    const epoch = this.#epoch;
    const accept = (state: WorkbookState) => {
      if (epoch === this.#epoch) this.#advance(state);
    };
    this.unconfirmed++;
    try {
      const result = await this.request('workbook.edit', params);
      accept(result.state);
      onConfirmed?.(epoch === this.#epoch ? result.view : undefined);
      return result;
    } catch (error) {
      // A cancelled edit was made and taken back, which may have moved the revision.
      this.request('workbook.state', {}).then(accept, () => {});
      throw error;
    } finally {
      this.unconfirmed--;
    }
  }

  async #greet(): Promise<void> {
    const { workbook, progress, mining, sharing, people, notices, isFirstStart } = await this.request('app.state', {});
    this.connection = 'online';
    this.isFirstStart ||= isFirstStart === true;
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
        this.#show(message.workbook);
        break;
      case 'changed':
        if (!this.preview) this.#advance(message.workbook);
        break;
      case 'sharing':
        this.sharing = message.state;
        break;
      case 'people':
        this.people = message.people;
        break;
      case 'moved':
        if (!this.preview) this.onMoved(message.from, message.to);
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
      case 'handed':
        this.onHanded(message.origin);
        break;
      case 'action':
        this.onAction(message.action);
    }
  }
}
