/** The miner's end of the call. It never stops reading, however far behind its writes are. */
import { connect, type ClientHttp2Session, type ClientHttp2Stream, type IncomingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../api/refusal.ts';
import { connectLocally } from '../../platform/local-sockets.ts';
import { CONTENT_TYPE, GrpcStatus, MAX_SESSION_MEMORY, SESSION_PATH } from '../wire/grpc.ts';
import { neverBlocking, readMessages, writeMessage } from '../wire/grpc.ts';
import { encodeToCoordinator, type ToCoordinator } from '../wire/messages.ts';

const WINDOW_BYTES = 8 * 2 ** 20;
const KEEP_ALIVE_MS = 20_000;

/** How long a coordinator is given to answer a half-close, which proves that it has read everything. */
const LINGER_MS = 100;

/** A cancel ends hundreds of jobs, and the first job of the next round must not wait for all their refunds. */
const MESSAGES_A_TURN = 16;

/** A function is called just before its turn to be written, and may withdraw the message. */
export type Outgoing = ToCoordinator | (() => ToCoordinator | undefined);

export interface Ending {
  readonly status: number;
  /** A clause. */
  readonly cause: string;
}

function keepAlive(session: ClientHttp2Session): Disposable {
  let isAnswered = true;
  return setInterval(() => {
    if (!isAnswered) session.destroy(new Error(`it has not answered for ${KEEP_ALIVE_MS / 1000} s`));
    else if (!session.destroyed) session.ping(() => (isAnswered = true));
    isAnswered = false;
  }, KEEP_ALIVE_MS).unref();
}

/** The status is in the trailers, or in the headers of a call that was refused outright. */
function endingOf(stream: ClientHttp2Stream): Promise<Ending> {
  let ending: Ending | undefined;
  const note = ({ 'grpc-status': status, 'grpc-message': details = '' }: IncomingHttpHeaders): void => {
    if (status === undefined) return;
    const cause = Number(status) === GrpcStatus.ok ? 'it hung up' : `gRPC status ${String(status)}`;
    ending = { status: Number(status), cause: `${cause} ${unescape(String(details))}`.trim() };
  };
  stream.on('response', note).on('trailers', note);
  return new Promise((resolve) => {
    const end = (cause: string): void => resolve(ending ?? { status: GrpcStatus.unavailable, cause });
    stream.on('error', (error) => end(messageOf(error)));
    for (const event of ['end', 'close']) stream.on(event, () => end('the connection was dropped'));
  });
}

export class Link implements Disposable {
  readonly #cut = new AbortController();
  readonly #opened = Promise.withResolvers<{ stream: ClientHttp2Stream; socket: Socket }>();
  readonly #queue: Outgoing[] = [];
  #writing: Promise<void> | undefined;
  #ended: Promise<Ending> | undefined;

  /** Resolves after the last message has been heard. A failure to connect is an ending too. */
  open(address: string, hear: (bytes: Uint8Array) => void): Promise<Ending> {
    return (this.#ended = this.#converse(address.replace(/^unix:\/\//, ''), hear).catch((error: unknown) => ({
      status: GrpcStatus.unavailable,
      cause: messageOf(error),
    })));
  }

  send(outgoing: Outgoing): void {
    this.#queue.push(outgoing);
    this.#writing ??= this.#writeQueue();
  }

  /** Half-closes behind what has been sent, and waits for it to leave, but no longer than `limitMs`. */
  async close(limitMs: number): Promise<void> {
    const flush = async (): Promise<void> => {
      const { stream, socket } = await this.#opened.promise;
      await this.#writing;
      await new Promise((resolve) => stream.end(resolve));
      await delay(LINGER_MS);
      await new Promise((resolve) => socket.write('', resolve));
    };
    await Promise.race([flush(), this.#ended, delay(limitMs, undefined, { ref: false })]);
  }

  [Symbol.dispose](): void {
    this.#cut.abort();
  }

  async #writeQueue(): Promise<void> {
    const { stream } = await this.#opened.promise;
    for (let count = 1; this.#queue.length > 0; count++) {
      const outgoing = this.#queue.shift()!;
      const message = typeof outgoing === 'function' ? outgoing() : outgoing;
      if (message && stream.writable && !writeMessage(stream, encodeToCoordinator(message)))
        await new Promise((resolve) => stream.once('drain', resolve));
      else if (count % MESSAGES_A_TURN === 0) await nextTurn();
    }
    this.#writing = undefined;
  }

  async #converse(path: string, hear: (bytes: Uint8Array) => void): Promise<Ending> {
    const socket = await connectLocally(path, this.#cut.signal);
    const session = connect('http://localhost', {
      createConnection: () => neverBlocking(socket),
      settings: { initialWindowSize: WINDOW_BYTES },
      maxSessionMemory: MAX_SESSION_MEMORY,
    });
    // Its stream says the same.
    session.on('error', () => {});
    session.on('connect', () => session.setLocalWindowSize(WINDOW_BYTES));
    using _pings = keepAlive(session);
    const headers = { ':method': 'POST', ':path': SESSION_PATH, 'content-type': CONTENT_TYPE, te: 'trailers' };
    const stream = session.request({ ...headers, ':authority': 'localhost' });
    readMessages(stream, hear);
    this.#opened.resolve({ stream, socket });
    return await endingOf(stream);
  }
}
