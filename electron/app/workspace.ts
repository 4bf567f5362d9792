import { existsSync, realpathSync } from 'node:fs';
import { extname } from 'node:path';
import type { AppEvent, Params, RecentWorkbook, Result } from '../api/contract.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal, messageOf } from '../api/refusal.ts';
import type { Progress, WorkbookOrigin, WorkbookState } from '../api/workbook.ts';
import { typedPath } from '../platform/paths.ts';
import type { EngineLauncher, EngineProtocol } from '../workbook/host/protocol.ts';
import { Supervisor } from '../workbook/host/supervisor.ts';
import { SharingRecords, type Membership } from '../workbook/sync/records.ts';
import { Opener } from './opener.ts';
import { RecentWorkbooks } from './recent-workbooks.ts';
import { prepareJoining } from './sharing/joining.ts';
import type { Room } from './sharing/room.ts';
import { Sharing } from './sharing/sharing.ts';

export interface WorkspaceOptions {
  readonly home: string;
  readonly launch: EngineLauncher;
  readonly compute: ComputeOptions;
}

/** Which workbook is open, and how one replaces another. */
export class Workspace {
  readonly #options: WorkspaceOptions;
  readonly #announce: (event: AppEvent) => void;
  readonly #recent: RecentWorkbooks;
  readonly #records: SharingRecords;
  readonly #favour: Room['favour'];
  readonly #opener = new Opener((progress) => this.#report(progress));
  #current: Supervisor | undefined;
  /** Of the current workbook. */
  #sharing: Sharing | undefined;
  #progress: Progress | null = null;
  #lastEditedPath: string | undefined;
  #closed = false;
  #isFirstStart = false;

  constructor(options: WorkspaceOptions, announce: (event: AppEvent) => void, favour: Room['favour']) {
    this.#favour = favour;
    this.#records = new SharingRecords(options.home);
    this.#options = options;
    this.#announce = announce;
    this.#recent = new RecentWorkbooks(options.home);
  }

  get state(): WorkbookState | null {
    return this.#current?.state ?? null;
  }

  get progress(): Progress | null {
    return this.#progress;
  }

  get workbook(): Supervisor {
    if (!this.#current) throw new Refusal('No workbook is open.');
    return this.#current;
  }

  get sharing(): Sharing {
    if (!this.#sharing) throw new Refusal('No workbook is open.');
    return this.#sharing;
  }

  noteUnattended(): void {
    this.#sharing?.owner.leave();
  }

  recent(): RecentWorkbook[] {
    return this.#recent.list();
  }

  /** Opens the first that will open of `preferred`, the last workbook and the example, and says why any did not. */
  async resume(preferred?: WorkbookOrigin): Promise<void> {
    const [last] = this.recent();
    this.#isFirstStart = !preferred && !last;
    const origins = [preferred, last && ({ kind: 'file', path: last.path } as const), { kind: 'example' } as const];
    for (const origin of origins.filter((origin) => origin !== undefined)) {
      try {
        await this.open(origin);
        return;
      } catch (error) {
        this.#announce({ event: 'notice', text: messageOf(error) });
      }
    }
  }

  /** True once, if `resume` had nothing to go back to. */
  takeFirstStart(): boolean {
    const isFirstStart = this.#isFirstStart;
    this.#isFirstStart = false;
    return isFirstStart;
  }

  async open(origin: WorkbookOrigin): Promise<WorkbookState | null> {
    if (origin.kind !== 'link') return this.#open(origin);
    const joining = await prepareJoining(origin.link, this.#records, this.#sharing?.links ?? []);
    return this.#open(joining.origin, joining.membership);
  }

  async #open(origin: WorkbookOrigin, membership?: Membership): Promise<WorkbookState | null> {
    if (origin.kind === 'file') origin = { ...origin, path: typedPath(origin.path) };
    while (this.#opener.isBusy) await this.#opener.abandon();
    if (this.#closed) return null;
    if (origin.kind === 'file' && this.#isOpen(origin.path)) {
      if (membership) await this.sharing.belong(membership);
      return this.state;
    }
    if (origin.kind === 'file') this.#recent.claim(origin.path);

    const next: Supervisor = new Supervisor(origin, {
      ...this.#options,
      onProgress: (progress) => this.#report(progress),
      onChange: () => next === this.#current && this.sharing.noteChange(),
      onState: (workbook) => next === this.#current && this.#announce({ event: 'changed', workbook }),
      onRestart: (workbook) => {
        if (next !== this.#current) return;
        this.#announce({ event: 'opened', workbook });
        this.sharing.noteRestart();
      },
      onNotice: (text) => this.#announce({ event: 'notice', text }),
    });
    return this.#opener.open(next, () => this.#adopt(next, origin, membership));
  }

  async #adopt(next: Supervisor, origin: WorkbookOrigin, membership?: Membership): Promise<WorkbookState> {
    const [previous, previousSharing] = [this.#current, this.#sharing];
    const sharing = this.#share(next);
    [this.#current, this.#sharing] = [next, sharing];
    const created = origin.kind === 'file' ? !this.#isOpen(origin.path) : origin.kind !== 'link';
    this.#recent.noteOpened(next.state, { created });
    this.#announce({ event: 'opened', workbook: next.state });
    // The last workbook lets go of its port first.
    await Promise.all([sharing.resume(previousSharing?.close(), membership), this.#retire(previous)]);
    return next.state;
  }

  #share(workbook: Supervisor): Sharing {
    return new Sharing(workbook, {
      records: this.#records,
      favour: this.#favour,
      announce: (event) => workbook === this.#current && this.#announce(event),
      onShared: () => this.#recent.noteEdited(workbook.state.path),
    });
  }

  async cancel(): Promise<void> {
    if (this.#opener.isBusy) await this.#opener.abandon();
    else await this.#current?.request('workbook.cancel', {});
  }

  async edit(params: Params<'workbook.edit'>): Promise<EngineProtocol['workbook.edit']['result']> {
    const { workbook, sharing } = this;
    const { path, draft } = workbook.state;
    // Noted before the edit is made, so that no crash can leave an edited draft looking disposable.
    if (draft && path !== this.#lastEditedPath) this.#recent.noteEdited(path);
    this.#lastEditedPath = path;
    const result = await workbook.request('workbook.edit', params);
    sharing.owner.noteEdit();
    return result;
  }

  merge({ path }: Params<'workbook.merge'>): Promise<Result<'workbook.merge'>> {
    const { workbook } = this;
    if (workbook.state.draft) this.#recent.noteEdited(workbook.state.path);
    return workbook.request('workbook.merge', { path: typedPath(path) });
  }

  async save({ path: typed, as, replace }: Params<'app.save'>): Promise<Result<'app.save'>> {
    const { workbook, sharing } = this;
    const path = typedPath(extname(typed) ? typed : `${typed}.warp`);
    if (this.#isOpen(path)) return { outcome: 'saved', path };
    // The user's consent to replace a file does not cover a different name that we completed.
    if (existsSync(path) && !(replace && extname(typed))) return { outcome: 'exists', path };

    if (as === 'copy') {
      await workbook.request('saveCopy', { path });
    } else {
      const before = workbook.state;
      const saved = await workbook.request('saveAs', { path });
      sharing.noteSavedAs(saved.path);
      this.#recent.noteOpened(saved, { created: false });
      this.#recent.discardDraft(before.path);
      this.#announce({ event: 'changed', workbook: saved });
    }
    return { outcome: 'saved', path };
  }

  discardDraft(path: string): void {
    if (this.#isOpen(path)) throw new Refusal('This draft is open; open another workbook before discarding it.');
    this.#recent.discardDraft(path);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await Promise.all([this.#opener.abandon(), this.#sharing?.close(), this.#current?.close()]);
    this.#recent.close();
  }

  /** Closes the workbook that has been replaced, and clears away the drafts that were only looked at. */
  async #retire(previous: Supervisor | undefined): Promise<void> {
    await previous?.close();
    if (this.#closed || this.#opener.isBusy) return;
    if (previous && !this.#isOpen(previous.state.path)) this.#recent.release(previous.state.path);
    for (const path of this.#recent.untouchedDrafts()) if (!this.#isOpen(path)) this.#recent.discardDraft(path);
  }

  #isOpen(path: string): boolean {
    return !!this.#current && !this.#current.stopped && canonical(path) === canonical(this.#current.state.path);
  }

  #report(progress: Progress | null): void {
    this.#progress = progress;
    this.#announce({ event: 'progress', progress });
    this.#sharing?.noteProgress(progress);
  }
}

const canonical = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
