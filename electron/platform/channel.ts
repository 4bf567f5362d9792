/** A WebSocket to somebody who is not trusted to keep a fair pace, to read what is sent, or to say goodbye. */
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';

export const GOING_AWAY = 1001;
export const MISBEHAVED = 1008;
export const TRY_LATER = 1013;

/** A message costs one credit, and another for each 64 KiB. */
const CREDITS_A_SECOND = 500;
const MAX_CREDITS = 2000;
const BYTES_A_CREDIT = 2 ** 16;
const MAX_UNREAD_BYTES = 32 * 2 ** 20;
const HEARTBEAT_MS = 5000;
const MAX_SILENT_BEATS = 4;
const GOODBYE_MS = 1000;
const MAX_REASON_BYTES = 123;

export interface Ending {
  readonly code: number;
  /** A clause, such as "it sent too much". Empty if the connection was lost. */
  readonly reason: string;
  readonly isOurs: boolean;
}

export function parseJson(data: Buffer): unknown {
  try {
    return JSON.parse(data.toString());
  } catch {
    return undefined;
  }
}

export class Channel {
  readonly ended: Promise<Ending>;
  readonly #socket: WebSocket;
  #ending: Ending | undefined;
  #credits = MAX_CREDITS;
  #creditedAt = performance.now();
  #silentBeats = 0;

  constructor(socket: WebSocket, onMessage: (data: Buffer, isBinary: boolean) => void) {
    this.#socket = socket;
    const heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
    this.ended = new Promise((resolve) => {
      const end = (code: number, reason: Buffer | string): void => {
        clearInterval(heartbeat);
        resolve(this.#ending ?? { code, reason: reason.toString(), isOurs: false });
      };
      if (socket.readyState === WebSocket.CLOSED) end(GOING_AWAY, '');
      socket.on('close', end);
    });
    socket.on('message', (data: Buffer, isBinary) => this.#charge(data) && onMessage(data, isBinary));
    for (const control of ['ping', 'pong']) socket.on(control, (data: Buffer) => this.#charge(data));
    // An oversized or garbled frame: `ws` has already sent the fitting code.
    socket.on('error', () => this.close(MISBEHAVED, 'it sent a message that is garbled or too large'));
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send(data: string | Uint8Array): void {
    if (this.#socket.bufferedAmount > MAX_UNREAD_BYTES) this.close(MISBEHAVED, 'it does not read what it is sent');
    else if (this.isOpen) this.#socket.send(data);
  }

  /** Await this before answering. A sender that waits for its answers is then slowed down, and never dropped. */
  async pace(): Promise<void> {
    const shortfall = MAX_CREDITS / 2 - this.#refill();
    if (shortfall > 0) await sleep((1000 * shortfall) / CREDITS_A_SECOND);
  }

  close(code: number, reason: string): void {
    if (this.#ending) return;
    this.#ending = { code, reason, isOurs: true };
    const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(MAX_REASON_BYTES));
    this.#socket.close(code, reason.slice(0, read));
    setTimeout(() => this.#socket.terminate(), GOODBYE_MS).unref();
  }

  #refill(): number {
    const now = performance.now();
    this.#credits = Math.min(MAX_CREDITS, this.#credits + ((now - this.#creditedAt) * CREDITS_A_SECOND) / 1000);
    this.#creditedAt = now;
    return this.#credits;
  }

  /** Whether the message is to be heard. */
  #charge({ length }: Buffer): boolean {
    this.#silentBeats = 0;
    this.#credits = this.#refill() - 1 - length / BYTES_A_CREDIT;
    if (this.#credits < 0) this.close(MISBEHAVED, 'it sent too much too quickly');
    return this.#ending === undefined;
  }

  #beat(): void {
    if (++this.#silentBeats > MAX_SILENT_BEATS) this.#socket.terminate();
    else if (this.isOpen) this.#socket.ping();
  }
}
