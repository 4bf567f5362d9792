/** The host's end of a connection to a replica. */
import type { WebSocket } from 'ws';
import type { Access } from '../../api/sharing.ts';
import { TRY_LATER, type Channel } from '../../platform/channel.ts';
import { PROTOCOL_VERSION, type Message, type Welcome } from '../../workbook/sync/protocol.ts';
import { Session } from '../../workbook/sync/session.ts';
import { replicaOf, type Room } from './room.ts';
import { UNNAMED, whenChanged, type Seat } from './roster.ts';

export interface PeerOptions {
  readonly access: Access;
  /** The replica ids that connected peers write under. */
  readonly claims: Map<string, Peer>;
  readonly onTrouble: (text: string) => void;
}

export class Peer {
  readonly #session: Session;
  readonly #room: Room;
  readonly #options: PeerOptions;
  /** From its first presence on. One that only fetches the workbook has none. */
  #seat: Seat | undefined;

  constructor(socket: WebSocket, room: Room, options: PeerOptions) {
    const { access, claims, onTrouble } = options;
    const { id: workbook, title } = room.workbook.state;
    this.#room = room;
    this.#options = options;
    this.#session = new Session(socket, {
      workbook,
      replica: replicaOf(room, () => [...claims.keys()].filter((replica) => claims.get(replica) !== this)),
      sends: true,
      takes: access === 'write',
      onHello: ({ replica }) => access === 'write' && this.#claim(replica),
      onPresence: (presence) => this.#place(presence),
      onTrouble,
    });
    this.channel.send(JSON.stringify({ protocol: PROTOCOL_VERSION, workbook, title, access } satisfies Welcome));
    void this.channel.ended.then(() => this.#seat && room.roster.remove(this.#seat));
  }

  get channel(): Channel {
    return this.#session.channel;
  }

  noteChange(): void {
    this.#session.offer();
  }

  /** The engine may have saved an edit and died before it told of it. */
  noteRestart(): void {
    this.#session.offer();
  }

  /** An honest second claim comes from a replica whose old connection has yet to time out. */
  #claim(replica: string): void {
    const { claims } = this.#options;
    if (claims.has(replica)) {
      this.channel.close(TRY_LATER, 'this replica is connected already');
      return;
    }
    claims.set(replica, this);
    void this.channel.ended.then(() => claims.delete(replica));
  }

  #place({ name, anchor }: Message<'presence'>): void {
    const { roster } = this.#room;
    this.#seat ??= roster.add({ name, access: this.#options.access, onOthers: (others) => this.#tell(others) });
    roster.hear(this.#seat, { name: name || UNNAMED, anchor });
  }

  readonly #say = whenChanged((people: Message<'people'>['people']) => this.#session.say({ type: 'people', people }));

  #tell(others: readonly Seat[]): void {
    this.#say(
      others.map(({ id, colour, access, name, place }) => ({ id, colour, access, name, anchor: place.anchor })),
    );
  }
}
