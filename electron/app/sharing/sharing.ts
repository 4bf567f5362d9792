/** The sharing of one open workbook: it is private, served to others, or a replica of somebody else's. */
import type { AppEvent } from '../../api/contract.ts';
import { Refusal, messageOf } from '../../api/refusal.ts';
import type { Access, Link, ShareSettings, SharingState } from '../../api/sharing.ts';
import type { Progress } from '../../api/workbook.ts';
import type { Supervisor } from '../../workbook/host/supervisor.ts';
import { parseLink } from '../../workbook/sync/link.ts';
import { readOnlyReason, type Membership, type SharingRecords } from '../../workbook/sync/records.ts';
import { Follower } from './follower.ts';
import { Host } from './host.ts';
import { Ledger } from './ledger.ts';
import { Owner } from './owner.ts';
import type { Room } from './room.ts';
import { Roster } from './roster.ts';

export interface SharingOptions extends Pick<Room, 'favour'> {
  readonly records: SharingRecords;
  readonly announce: (event: AppEvent) => void;
  /** Others may edit the workbook from now on. */
  readonly onShared: () => void;
}

export class Sharing {
  readonly owner: Owner;
  readonly #options: SharingOptions;
  readonly #room: Room;
  readonly #ledger: Ledger;
  #host: Host | undefined;
  #follower: Follower | undefined;
  #problem: string | null = null;
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(workbook: Supervisor, options: SharingOptions) {
    const roster = new Roster(
      (places) => workbook.request('sync.settle', { places }),
      () => (this.#host ?? this.#follower) !== undefined,
    );
    this.#options = options;
    this.#room = { workbook, roster, favour: options.favour };
    this.#ledger = new Ledger(options.records, workbook.state);
    this.owner = new Owner(roster, options, (presence) => this.#follower?.show(presence));
  }

  get links(): Link[] {
    return this.#host?.links ?? [];
  }

  get state(): SharingState {
    const { name } = this.owner;
    const { membership } = this.#ledger.record;
    if (this.#host) return { name, role: 'host', links: this.links, fingerprint: this.#host.fingerprint };
    if (!membership) return { name, role: 'private', settings: this.#ledger.hosting.settings, problem: this.#problem };
    const standing = this.#follower?.standing ?? {
      status: membership.isPaused ? 'paused' : 'connecting',
      problem: null,
    };
    return { name, role: 'replica', host: new URL(membership.link).host, access: membership.access, ...standing };
  }

  /** Goes on, `after` the last workbook has stopped, with what was being done when this one was last open. */
  async resume(after: Promise<void> | undefined, joined: Membership | undefined): Promise<void> {
    if (joined) this.#ledger.change({ membership: joined });
    this.#restrict();
    this.announceState();
    this.#options.announce({ event: 'people', people: [] });
    return this.#inTurn(async () => {
      await after;
      await this.#follow();
      if (!this.#ledger.hosting.isOn) return;
      await this.#serve(this.#ledger.hosting.settings).catch((error: unknown) => {
        this.#problem = messageOf(error);
        this.#options.announce({ event: 'notice', text: `The workbook is not being shared. ${this.#problem}` });
      });
    });
  }

  /** Unless it is `lasting`, it ends when the workbook is closed. */
  start(settings: ShareSettings, { lasting }: { lasting: boolean }): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#ledger.record.membership)
        throw new Refusal('This workbook is somebody else’s to share; ask them for a link.');
      const { port } = await this.#serve({ ...settings, port: settings.port || this.#ledger.hosting.settings.port });
      try {
        this.#ledger.changeHosting({ isOn: lasting || this.#ledger.hosting.isOn, settings: { ...settings, port } });
      } catch (error) {
        await this.#stopServing();
        throw error;
      }
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#stopServing();
      this.#problem = null;
      if (this.#ledger.hosting.isOn) this.#ledger.changeHosting({ isOn: false });
    });
  }

  addLink(access: Access, label: string): Promise<void> {
    return this.#inTurn(() => {
      if (!this.#host) throw new Refusal('This workbook is not being shared.');
      this.#ledger.grant(access, label);
    });
  }

  revoke(id: string): Promise<void> {
    return this.#inTurn(() => {
      this.#ledger.revoke(id);
      this.#host?.dropRevoked();
    });
  }

  /** Makes the workbook a replica, or with nothing, a workbook of its own again. */
  belong(membership: Membership | undefined): Promise<void> {
    this.#ledger.change({ membership });
    this.#restrict();
    return this.#inTurn(() => this.#follow());
  }

  pause(isPaused: boolean): Promise<void> {
    const { membership } = this.#ledger.record;
    if (!membership) throw new Refusal('This workbook was not joined through a link.');
    return this.belong({ ...membership, isPaused });
  }

  noteSavedAs(path: string): void {
    this.#ledger.moveTo(path);
  }

  noteChange(): void {
    (this.#host ?? this.#follower)?.noteChange();
    this.#room.roster.refresh();
  }

  noteRestart(): void {
    (this.#host ?? this.#follower)?.noteRestart();
  }

  noteProgress(progress: Progress | null): void {
    this.#host?.noteProgress(progress);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#queue;
    await Promise.all([this.#stopServing(), this.#follower?.close()]);
  }

  announceState(): void {
    this.#options.announce({ event: 'sharing', state: this.state });
  }

  #inTurn(work: () => void | Promise<void>): Promise<void> {
    const done = this.#queue.then(() => (this.#isClosed ? undefined : work())).finally(() => this.announceState());
    this.#queue = done.catch(() => undefined);
    return done;
  }

  #restrict(): void {
    this.#room.workbook.restrict(readOnlyReason(this.#ledger.record));
  }

  async #serve(settings: ShareSettings): Promise<Host> {
    await this.#stopServing();
    this.#options.onShared();
    this.#problem = null;
    return (this.#host = await Host.start(this.#room, {
      settings,
      folder: this.#options.records.folder,
      grants: () => this.#ledger.hosting.grants,
      onNotice: (text) => this.#options.announce({ event: 'notice', text }),
    }));
  }

  async #stopServing(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.close();
  }

  async #follow(): Promise<void> {
    await this.#follower?.close();
    this.#follower = undefined;
    const { membership } = this.#ledger.record;
    if (!membership || membership.isPaused) return;
    this.#follower = new Follower(this.#room, parseLink(membership.link), membership.access, () =>
      this.announceState(),
    );
    this.#room.roster.refresh();
  }
}
