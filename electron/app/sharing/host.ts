/** Serves one workbook to those who hold a link to it. */
import type { WebSocket } from 'ws';
import { Refusal } from '../../api/refusal.ts';
import { GUEST_PAGE, MAX_GUEST_MESSAGE_BYTES, REVOKED, type Link, type ShareSettings } from '../../api/sharing.ts';
import type { Progress } from '../../api/workbook.ts';
import { GOING_AWAY, MISBEHAVED, TRY_LATER } from '../../platform/channel.ts';
import { hostInUrl, isEveryAddress, isLoopback, outwardName } from '../../platform/network.ts';
import { distPath } from '../../platform/paths.ts';
import { formatLink } from '../../workbook/sync/link.ts';
import { MAX_FRAME_BYTES, MAX_PEOPLE, SYNC_PATH } from '../../workbook/sync/protocol.ts';
import type { Grant } from '../../workbook/sync/records.ts';
import { loadWebAssets } from '../web-assets.ts';
import { pass, sameSecret, tokenOf } from '../web-guard.ts';
import { serveSite, type WebServer } from '../web-server.ts';
import { loadCredentials, type Credentials } from './credentials.ts';
import { Guest } from './guest.ts';
import { Peer } from './peer.ts';
import type { Room } from './room.ts';

const MAX_IDENTITY_LENGTH = 64;

export interface HostOptions {
  readonly settings: ShareSettings;
  /** Where our own certificate is kept. */
  readonly folder: string;
  readonly grants: () => readonly Grant[];
  /** Sentences for the host's user. */
  readonly onNotice: (text: string) => void;
}

/** The page is at the link's path, and nowhere else. */
const guestAssets = () =>
  new Map(
    loadWebAssets(distPath('renderer'), "'self'")
      .entries()
      .map(([path, asset]) => [path === '/' ? GUEST_PAGE : path, asset]),
  );

export class Host {
  readonly #room: Room;
  readonly #options: HostOptions;
  readonly #credentials: Credentials | undefined;
  /** What the links call this computer. */
  readonly #name: string;
  readonly #visitors = new Map<Peer | Guest, Grant>();
  readonly #claims = new Map<string, Peer>();
  /** A peer that keeps coming back with one fault is reported once. */
  readonly #noticed = new Set<string>();
  /** Set as the last step of `start`. */
  #server!: WebServer;
  #isClosing = false;

  private constructor(room: Room, options: HostOptions, credentials: Credentials | undefined) {
    const { address, publicName } = options.settings;
    this.#room = room;
    this.#options = options;
    this.#credentials = credentials;
    const certified = credentials?.pin === undefined ? credentials?.name : undefined;
    this.#name = publicName ?? certified ?? (isEveryAddress(address) ? outwardName() : address);
  }

  static async start(room: Room, options: HostOptions): Promise<Host> {
    const { address, port, publicName = address, encrypt, credentials: supplied } = options.settings;
    if (!URL.canParse(`http://${hostInUrl(publicName)}:1`))
      throw new Refusal(`Cannot share: ${publicName} is not a host name or an address.`);
    const isPlain = isLoopback(address) && isLoopback(publicName) && !encrypt && !supplied;
    const credentials = isPlain ? undefined : await loadCredentials(options.folder, supplied);
    const host = new Host(room, options, credentials);
    const gate = {
      host: address,
      alias: host.#name,
      accepts: (token: string) => host.#grantOf(token) !== undefined,
      advice: 'This link has been revoked, or a part of it is missing.',
    };
    host.#server = await serveSite({
      host: address,
      port,
      tls: credentials && { cert: credentials.cert, key: credentials.key },
      assets: guestAssets(),
      admit: (request) => pass(request, gate),
      maxMessageBytes: ({ pathname }) => (pathname === SYNC_PATH ? MAX_FRAME_BYTES : MAX_GUEST_MESSAGE_BYTES),
      attend: (socket, url) => host.#attend(socket, url),
    });
    return host;
  }

  get port(): number {
    return this.#server.port;
  }

  get fingerprint(): string | null {
    return this.#credentials?.fingerprint ?? null;
  }

  get links(): Link[] {
    const origin = `${this.#credentials ? 'https' : 'http'}://${hostInUrl(this.#name)}:${this.port}`;
    const pin = this.#credentials?.pin;
    return this.#options.grants().map(({ token, ...link }) => ({ ...link, url: formatLink({ origin, token, pin }) }));
  }

  noteChange(): void {
    for (const visitor of this.#visitors.keys()) visitor.noteChange();
  }

  noteRestart(): void {
    for (const visitor of this.#visitors.keys()) visitor.noteRestart();
  }

  noteProgress(progress: Progress | null): void {
    for (const visitor of this.#visitors.keys()) if (visitor instanceof Guest) visitor.noteProgress(progress);
  }

  dropRevoked(): void {
    for (const [{ channel }, { token }] of this.#visitors)
      if (!this.#grantOf(token)) channel.close(REVOKED, 'the link has been revoked');
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    const channels = [...this.#visitors.keys()].map(({ channel }) => channel);
    for (const channel of channels) channel.close(GOING_AWAY, 'the workbook is not being shared now');
    await Promise.all(channels.map(({ ended }) => ended));
    await this.#server.close();
  }

  #grantOf(token: string): Grant | undefined {
    return this.#options.grants().find((grant) => sameSecret(grant.token, token));
  }

  #attend(socket: WebSocket, url: URL): void {
    const grant = this.#grantOf(tokenOf(url));
    if (!grant || this.#isClosing || this.#visitors.size >= MAX_PEOPLE) {
      socket.on('error', () => {}).close(TRY_LATER, 'it has no room for anyone more');
      return;
    }
    const { id, access, label } = grant;
    const identity = url.searchParams.get('guest')?.slice(0, MAX_IDENTITY_LENGTH) ?? crypto.randomUUID();
    const visitor =
      url.pathname === SYNC_PATH
        ? new Peer(socket, this.#room, { access, claims: this.#claims, onTrouble: this.#notice })
        : new Guest(socket, this.#room, access, `${id} ${identity}`);
    this.#visitors.set(visitor, grant);
    void visitor.channel.ended.then(({ code, reason, isOurs }) => {
      this.#visitors.delete(visitor);
      if (isOurs && code === MISBEHAVED)
        this.#notice(`A connection by the link ${label || id} was dropped: ${reason}.`);
    });
  }

  readonly #notice = (text: string): void => {
    if (!this.#noticed.has(text)) this.#options.onNotice(text);
    this.#noticed.add(text);
  };
}
