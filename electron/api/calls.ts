/** Numbered requests and their replies, the same on every channel: window, socket and engine process. */
import { Postponed, Refusal, messageOf } from './refusal.ts';

/** The largest message that `serve` accepts. */
export const MAX_MESSAGE_BYTES = 80 * 2 ** 20;

export interface Call {
  readonly id: number;
  readonly method: string;
  readonly params: unknown;
}

export interface Failure {
  /** A refusal is the user's to correct; a fault is ours. */
  readonly kind: 'refusal' | 'fault';
  readonly message: string;
  readonly postponed?: true;
}

export type Reply =
  { readonly id: number; readonly result: unknown } | { readonly id: number; readonly error: Failure };

/** Runs `work` and wraps its outcome, good or bad, as the reply to call `id`. */
export async function replyTo(id: number, work: () => unknown): Promise<Reply> {
  try {
    return { id, result: (await work()) ?? null };
  } catch (error) {
    if (error instanceof Postponed) return { id, error: { kind: 'refusal', message: error.message, postponed: true } };
    if (error instanceof Refusal) return { id, error: { kind: 'refusal', message: error.message } };
    console.error(error);
    return { id, error: { kind: 'fault', message: messageOf(error) } };
  }
}

/** A table of methods: what each takes and what it gives. */
export type Protocol<P> = { [M in keyof P]: { params: unknown; result: unknown } };

export type Requester<P extends Protocol<P>> = <M extends keyof P & string>(
  method: M,
  params: P[M]['params'],
) => Promise<P[M]['result']>;

/** The calling end of a channel. */
export class Caller<P extends Protocol<P>> {
  readonly #send: (call: Call) => void;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;

  constructor(send: (call: Call) => void) {
    this.#send = send;
  }

  readonly request: Requester<P> = async (method, params) => {
    const id = ++this.#lastId;
    const reply = Promise.withResolvers<unknown>();
    this.#waiting.set(id, reply);
    try {
      this.#send({ id, method, params });
      return await reply.promise;
    } finally {
      this.#waiting.delete(id);
    }
  };

  settle(reply: Reply): void {
    const waiting = this.#waiting.get(reply.id);
    if ('result' in reply) waiting?.resolve(reply.result);
    else if (reply.error.postponed) waiting?.reject(new Postponed(reply.error.message));
    else waiting?.reject(new (reply.error.kind === 'refusal' ? Refusal : Error)(reply.error.message));
  }

  /** Fails every unanswered call, for when the channel is gone. */
  abandon(reason: Error): void {
    for (const waiting of this.#waiting.values()) waiting.reject(reason);
  }
}
