import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import type { AppEvent } from '../../electron/api/contract.ts';
import { DEFAULT_SHARE_SETTINGS, type Access, type ShareSettings } from '../../electron/api/sharing.ts';
import { LocalUser } from '../../electron/cli/sync/local-user.ts';
import type { ChildProcess } from '../../electron/platform/processes.ts';
import { localLauncher } from '../../electron/workbook/host/answering.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { createWarp } from '../storage/support.ts';

export { eventually } from '../e2e/support/eventually.ts';

/** A user whose app closes with the test, and whose events and engines can be looked at. */
export class User extends LocalUser {
  readonly home: string;
  readonly events: AppEvent[];
  readonly engines: ChildProcess[];

  constructor(home = temporaryFolder()) {
    const [events, engines]: [AppEvent[], ChildProcess[]] = [[], []];
    super(
      home,
      { backend: 'cpu', device: 0 },
      (event) => events.push(event),
      (listener) => engines[engines.push(localLauncher(listener)) - 1]!,
    );
    [this.home, this.events, this.engines] = [home, events, engines];
    onTestFinished(() => this.workspace.close());
  }

  get sharing() {
    return this.workspace.sharing;
  }

  get path(): string {
    return this.workspace.workbook.state.path;
  }

  get notices(): string[] {
    return this.events.flatMap((event) => (event.event === 'notice' ? event.text : []));
  }

  async link(access: Access): Promise<string> {
    await this.sharing.addLink(access, '');
    return this.sharing.links.at(-1)!.url;
  }

  /** Closes the app, and opens it again on the same workbook. */
  async restart(whileClosed?: () => unknown): Promise<User> {
    await this.workspace.close();
    await whileClosed?.();
    const next = new User(this.home);
    await next.workspace.resume();
    return next;
  }
}

export async function openBook(): Promise<User> {
  vi.stubEnv('WARPSHEET_HOME', temporaryFolder());
  const user = new User();
  await user.workspace.open({ kind: 'file', path: createWarp(join(temporaryFolder(), 'Budget.warp')) });
  return user;
}

export async function startHost(settings: Partial<ShareSettings> = {}): Promise<User> {
  const host = await openBook();
  await host.sharing.start({ ...DEFAULT_SHARE_SETTINGS, ...settings }, { lasting: true });
  return host;
}

export async function joinBy(link: string, user = new User()): Promise<User> {
  await user.workspace.open({ kind: 'link', link });
  await expect.poll(() => user.isOnline, { timeout: 30_000, interval: 10 }).toBe(true);
  return user;
}

export const closing = async (socket: Parameters<typeof once>[0]) => {
  const [code, reason] = (await once(socket, 'close')) as [number, Buffer];
  return `${code} ${reason.toString()}`;
};
