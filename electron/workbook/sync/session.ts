/**
 * Keeps two replicas level over one connection; both ends run this. Each knows what the other has, from its hello and
 * the batches since, and sends one batch of the rest whenever the last has been acknowledged.
 */
import type { WebSocket } from 'ws';
import { Refusal, messageOf } from '../../api/refusal.ts';
import { Channel, MISBEHAVED, TRY_LATER, parseJson } from '../../platform/channel.ts';
import { throttled } from '../../platform/throttled.ts';
import type { Clocks } from '../document/causality.ts';
import { MAX_BATCH_PARTS, PART_HEADER_BYTES, PROTOCOL_VERSION, message, type Message } from './protocol.ts';

/** An edit after a pause goes at once. Those that come quicker share a batch, and so one write to the other's disk. */
const BATCH_INTERVAL_MS = 200;

export type Hello = Pick<Message<'hello'>, 'workbook' | 'replica' | 'clocks'>;

export interface Missing {
  readonly parts: readonly Uint8Array[];
  /** What a replica has at least, once it has taken them. */
  readonly clocks: Clocks;
}

/** `fault` is a clause on what is wrong with the batch, which has then changed nothing. */
export type Taken = { readonly clocks: Clocks } | { readonly fault: string };

export interface Replica {
  hello(): Promise<Hello>;
  missing(theirs: Clocks): Promise<Missing>;
  /** Resolves once the batch is durable. */
  take(parts: readonly Uint8Array[]): Promise<Taken>;
}

export interface SessionOptions {
  readonly workbook: string;
  readonly replica: Replica;
  /** Which ways edits may go. */
  readonly sends: boolean;
  readonly takes: boolean;
  /** The other end has said who it is. This may close the channel. */
  readonly onHello?: (hello: Hello) => void;
  readonly onPart?: (fraction: number) => void;
  /** Each end has all that the other had when they met. */
  readonly onLevel?: () => void;
  readonly onPresence?: (presence: Message<'presence'>) => void;
  readonly onPeople?: (people: Message<'people'>) => void;
  /** This end cannot go on, as when its disk is full. The other is not told why. */
  readonly onTrouble: (text: string) => void;
}

export class Session {
  readonly channel: Channel;
  readonly #options: SessionOptions;
  #greeting: Promise<void> | undefined;
  /** Known from their hello on. */
  #theirs: Map<string, number> | undefined;
  #incoming: { readonly parts: Uint8Array[]; readonly total: number } | undefined;
  /** Pending from a part's coming until its acknowledgement. */
  #taking: Promise<void> | undefined;
  #onAck: (() => void) | undefined;
  readonly #current = new Set<'we' | 'they'>();

  constructor(socket: WebSocket, options: SessionOptions) {
    this.#options = options;
    this.channel = new Channel(socket, (data, isBinary) => (isBinary ? this.#hearPart(data) : this.#hear(data)));
    void this.channel.ended.then(() => this.#onAck?.());
  }

  /** The end that joins calls this, and the host answers by itself. */
  greet(): void {
    this.#greeting ??= this.#options.replica
      .hello()
      .then((hello) => this.say({ type: 'hello', protocol: PROTOCOL_VERSION, ...hello }), this.#giveUp);
  }

  say(said: Message): void {
    this.channel.send(JSON.stringify(said));
  }

  readonly #giveUp = (error: unknown): void => {
    if (!(error instanceof Refusal)) console.error(error);
    if (this.channel.isOpen) this.#options.onTrouble(messageOf(error));
    this.channel.close(TRY_LATER, 'it cannot exchange edits now');
  };

  /** Call whenever this replica may have gained something. */
  readonly offer = throttled(BATCH_INTERVAL_MS, () => this.#sendMissing(), this.#giveUp);

  async #sendMissing(): Promise<void> {
    await this.#greeting;
    // Or what they have just sent would go back to them.
    await this.#taking;
    if (!this.#theirs || !this.channel.isOpen) return;
    if (this.#options.sends) {
      const { parts, clocks } = await this.#options.replica.missing(Object.fromEntries(this.#theirs));
      if (parts.length > MAX_BATCH_PARTS) throw new Refusal('This workbook is too large to be sent; copy its file.');
      for (const [index, part] of parts.entries()) await this.#sendPart(part, parts.length - index - 1);
      this.#learn(clocks);
    }
    if (!this.#current.has('we')) this.say({ type: 'current' });
    this.#noteCurrent('we');
  }

  async #sendPart(part: Uint8Array, toCome: number): Promise<void> {
    if (!this.channel.isOpen) return;
    const header = Buffer.alloc(PART_HEADER_BYTES);
    header.writeUInt16LE(toCome);
    this.channel.send(Buffer.concat([header, part]));
    await new Promise<void>((resolve) => (this.#onAck = resolve));
  }

  #hear(data: Buffer): void {
    const { data: said } = message.safeParse(parseJson(data));
    const { workbook, onPresence, onPeople } = this.#options;
    if (!said) this.#drop('it sent a malformed message');
    else if (said.type === 'hello' && said.workbook !== workbook) this.#drop('it holds another workbook');
    else if (said.type === 'hello' && !this.#theirs) this.#meet(said);
    else if (!this.#theirs) this.#drop('it did not say hello');
    else if (said.type === 'ack' && this.#onAck) this.#hearAck(this.#onAck);
    else if (said.type === 'current') this.#noteCurrent('they');
    else if (said.type === 'presence' && onPresence) onPresence(said);
    else if (said.type === 'people' && onPeople) onPeople(said);
    else this.#drop('it spoke out of turn');
  }

  #hearAck(resume: () => void): void {
    this.#onAck = undefined;
    resume();
  }

  #meet(hello: Hello): void {
    this.#theirs = new Map(Object.entries(hello.clocks));
    this.greet();
    this.#options.onHello?.(hello);
    this.offer();
  }

  #hearPart(frame: Buffer): void {
    if (!this.#options.takes) this.#drop('it sent an edit through a read-only link');
    else if (!this.#theirs || this.#taking) this.#drop('it spoke out of turn');
    else if (frame.length <= PART_HEADER_BYTES) this.#drop('it sent a malformed message');
    // A copy, since a small frame shares its memory with others.
    else this.#collect(new Uint8Array(frame.subarray(PART_HEADER_BYTES)), frame.readUInt16LE());
  }

  #collect(part: Uint8Array, toCome: number): void {
    const { parts, total } = (this.#incoming ??= { parts: [], total: toCome + 1 });
    if (total > MAX_BATCH_PARTS) {
      this.#drop('it sent a batch that is too large');
    } else if (parts.push(part) + toCome !== total) {
      this.#drop('it sent the parts of a batch out of order');
    } else {
      this.#options.onPart?.(parts.length / total);
      this.#taking = this.#acknowledge(toCome === 0 ? parts : undefined).catch(this.#giveUp);
    }
  }

  async #acknowledge(batch: readonly Uint8Array[] | undefined): Promise<void> {
    if (batch) {
      this.#incoming = undefined;
      const taken = await this.#options.replica.take(batch);
      if ('fault' in taken) this.#drop(`it sent edits that were refused (${taken.fault})`);
      else this.#learn(taken.clocks);
    }
    await this.channel.pace();
    this.#taking = undefined;
    this.say({ type: 'ack' });
  }

  #learn(clocks: Clocks): void {
    for (const [replica, time] of Object.entries(clocks))
      this.#theirs?.set(replica, Math.max(time, this.#theirs.get(replica) ?? 0));
  }

  #noteCurrent(who: 'we' | 'they'): void {
    if (!this.#current.has(who) && this.#current.add(who).size === 2 && this.channel.isOpen) this.#options.onLevel?.();
  }

  #drop(reason: string): void {
    this.channel.close(MISBEHAVED, reason);
  }
}
