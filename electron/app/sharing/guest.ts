/** Somebody who has opened a link in a browser, and works in the host's engine. */
import type { WebSocket } from 'ws';
import { replyTo, type Call, type Reply } from '../../api/calls.ts';
import { parseCall, type AppEvent, type AppState } from '../../api/contract.ts';
import type { Access, Person, SharingState } from '../../api/sharing.ts';
import type { Progress, WorkbookResults, WorkbookState } from '../../api/workbook.ts';
import { Channel, MISBEHAVED, parseJson } from '../../platform/channel.ts';
import { throttled } from '../../platform/throttled.ts';
import type { Supervisor } from '../../workbook/host/supervisor.ts';
import { guestState, parseGuestRequest } from './guest-access.ts';
import type { Room } from './room.ts';
import { UNNAMED, asPerson, whenChanged, type Seat } from './roster.ts';

const MAX_UNANSWERED = 256;
const CHANGE_INTERVAL_MS = 50;
const ASIDE = new Set(['sheet.summary', 'sheet.plot']);
const UNAVAILABLE = 'The host cannot do this now.';

export class Guest {
  readonly channel: Channel;
  readonly #room: Room;
  readonly #ask: Supervisor['request'];
  readonly #seat: Seat;
  #people: readonly Person[] = [];
  #unanswered = 0;
  /** One request at a time reaches the engine, so that no guest can crowd out the rest. What takes many turns waits apart. */
  readonly #queues = { main: Promise.resolve(), aside: Promise.resolve() };

  /** `identity` stays the same across reloads, and with it the history that undo goes through. */
  constructor(socket: WebSocket, room: Room, access: Access, identity: string) {
    this.#room = room;
    this.#ask = room.workbook.requesterFor(identity);
    this.channel = new Channel(socket, (data) => this.#receive(parseCall(parseJson(data))));
    const tell = whenChanged(
      (people) => this.#send({ event: 'people', people: (this.#people = people) }),
      this.#people,
    );
    this.#seat = room.roster.add({
      name: UNNAMED,
      access,
      onOthers: (others) => tell(others.map(asPerson)),
      onMoved: (from, to) => this.#send({ event: 'moved', from, to }),
    });
    void this.channel.ended.then(() => room.roster.remove(this.#seat));
  }

  /** A failure means that the engine is gone. It is followed by a restart, or by the end of the connection. */
  readonly noteChange = throttled(
    CHANGE_INTERVAL_MS,
    async () => this.#send({ event: 'changed', workbook: await this.#workbook() }),
    () => {},
  );

  noteRestart(): void {
    this.#workbook().then(
      (workbook) => this.#send({ event: 'opened', workbook }),
      () => {},
    );
  }

  /** Only while the guest waits, and without the label, which may name a file. */
  noteProgress(progress: Progress | null): void {
    this.#tellProgress(progress && this.#unanswered > 0 ? { label: 'Working', fraction: progress.fraction } : null);
  }

  readonly #tellProgress = whenChanged<Progress | null>(
    (progress) => this.#send({ event: 'progress', progress }),
    null,
  );

  #send(message: AppEvent | Reply): void {
    this.channel.send(JSON.stringify(message));
  }

  #receive(call: Call | undefined): void {
    if (!call) {
      this.channel.close(MISBEHAVED, 'it sent a malformed message');
    } else if (++this.#unanswered > MAX_UNANSWERED) {
      this.channel.close(MISBEHAVED, 'it sent too much too quickly');
    } else if (call.method === 'workbook.cancel') {
      void this.#answer(call);
    } else {
      const queue = ASIDE.has(call.method) ? 'aside' : 'main';
      this.#queues[queue] = this.#queues[queue].then(() => this.#answer(call));
    }
  }

  async #answer(call: Call): Promise<void> {
    await this.channel.pace();
    if (!this.channel.isOpen) return;
    const reply = await replyTo(call.id, () => this.#perform(call));
    const isPrivate = 'error' in reply && (reply.error.kind === 'fault' || this.#room.workbook.stopped);
    this.#send(isPrivate ? { id: call.id, error: { ...reply.error, message: UNAVAILABLE } } : reply);
    this.#unanswered--;
  }

  async #perform(call: Call): Promise<unknown> {
    const { roster, favour } = this.#room;
    const request = parseGuestRequest(call, this.#seat.access);
    switch (request.method) {
      case 'app.state':
        return this.#state();
      case 'presence.name':
        roster.update(this.#seat, { name: request.params.name || UNNAMED });
        this.#send({ event: 'sharing', state: this.#sharing });
        return null;
      case 'presence.select':
        roster.select(this.#seat, request.params);
        return null;
      case 'workbook.state':
        return this.#workbook();
      case 'workbook.edit': {
        const { json } = await favour(this.#ask(request.method, request.params));
        roster.stayPut(this.#seat);
        const result = JSON.parse(json) as WorkbookResults['workbook.edit'];
        return { ...result, state: guestState(result.state) };
      }
      case 'sheet.view':
        return JSON.parse((await this.#ask(request.method, request.params)).json);
      default:
        return this.#ask(request.method, request.params);
    }
  }

  get #sharing(): SharingState {
    return { role: 'guest', access: this.#seat.access, name: this.#seat.name };
  }

  async #workbook(): Promise<WorkbookState> {
    return guestState(await this.#ask('workbook.state', {}));
  }

  async #state(): Promise<Omit<AppState, 'mining'> & { mining: null }> {
    const workbook = await this.#workbook();
    return { workbook, progress: null, mining: null, notices: [], sharing: this.#sharing, people: this.#people };
  }
}
