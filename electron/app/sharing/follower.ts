/** Keeps a replica connected to its host. */
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../api/refusal.ts';
import { REVOKED, type Access, type ReplicaStatus } from '../../api/sharing.ts';
import { GOING_AWAY } from '../../platform/channel.ts';
import { Revoked, dial } from '../../workbook/sync/dial.ts';
import { explainEnding } from '../../workbook/sync/endings.ts';
import type { Invitation } from '../../workbook/sync/link.ts';
import type { Message, Presence } from '../../workbook/sync/protocol.ts';
import { Session } from '../../workbook/sync/session.ts';
import { replicaOf, type Room } from './room.ts';
import { whenChanged, type Seat } from './roster.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 15_000;

export interface Standing {
  readonly status: ReplicaStatus;
  readonly problem: string | null;
}

export class Follower {
  standing: Standing = { status: 'connecting', problem: null };

  readonly #room: Room;
  readonly #invitation: Invitation;
  readonly #access: Access;
  readonly #onStanding: () => void;
  readonly #stop = new AbortController();
  readonly #running: Promise<void>;
  #session: Session | undefined;
  #failures = 0;
  #presence: Presence | undefined;
  /** By the host's numbers for them. */
  readonly #others = new Map<number, Seat>();

  constructor(room: Room, invitation: Invitation, access: Access, onStanding: () => void) {
    this.#room = room;
    this.#invitation = invitation;
    this.#access = access;
    this.#onStanding = onStanding;
    this.#running = this.#run(this.#stop.signal);
  }

  noteChange(): void {
    this.#session?.offer();
  }

  /** A restarted engine writes under a new replica id, which takes a new hello. */
  noteRestart(): void {
    this.#session?.channel.close(GOING_AWAY, '');
  }

  readonly show = whenChanged((presence: Presence) => {
    this.#presence = presence;
    if (this.standing.status === 'online') this.#session?.say({ type: 'presence', ...presence });
  });

  close(): Promise<void> {
    this.#stop.abort();
    this.#session?.channel.close(GOING_AWAY, '');
    return this.#running;
  }

  async #run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const standing = await this.#converse(signal).catch((error: unknown): Standing => ({
        status: error instanceof Revoked ? 'revoked' : 'offline',
        problem: messageOf(error),
      }));
      this.#session = undefined;
      this.#seat([]);
      this.#stand(standing);
      // Spread out, or all who lost one host would come back at once.
      const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
      await sleep(wait, null, { signal }).catch(() => {});
    }
  }

  /** Resolves when the connection has ended. */
  async #converse(signal: AbortSignal): Promise<Standing> {
    const { socket } = await dial(this.#invitation, signal);
    let trouble: string | undefined;
    const session: Session = new Session(socket, {
      workbook: this.#room.workbook.state.id,
      replica: replicaOf(this.#room),
      sends: this.#access === 'write',
      takes: true,
      onLevel: () => {
        this.#failures = 0;
        this.#stand({ status: 'online', problem: null });
        if (this.#presence) session.say({ type: 'presence', ...this.#presence });
      },
      onPeople: ({ people }) => this.#seat(people),
      onTrouble: (text) => (trouble = text),
    });
    this.#session = session;
    this.#stand({ status: 'syncing', problem: null });
    if (signal.aborted) session.channel.close(GOING_AWAY, '');
    else session.greet();
    const ending = await session.channel.ended;
    const problem = trouble ?? explainEnding(this.#invitation, ending);
    return { status: ending.code === REVOKED ? 'revoked' : 'offline', problem };
  }

  #stand(standing: Standing): void {
    this.standing = standing;
    if (!this.#stop.signal.aborted) this.#onStanding();
  }

  #seat(people: Message<'people'>['people']): void {
    const { roster } = this.#room;
    for (const [id, seat] of this.#others) {
      if (people.some((person) => person.id === id)) continue;
      roster.remove(seat);
      this.#others.delete(id);
    }
    for (const { id, anchor, name, colour, access } of people) {
      const seat = this.#others.get(id) ?? roster.add({ name, colour, access });
      this.#others.set(id, seat);
      roster.hear(seat, { name, anchor });
    }
  }
}
