/**
 * The coordinator's end of the call. It speaks gRPC's framing over Node's own HTTP/2, because the server of grpc-js is
 * held to a window smaller than one result, and cannot tell a test whether a miner closed its stream or reset it.
 */
import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { performServerHandshake, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listenLocally } from '../../platform/local-sockets.ts';
import { SESSION_PATH, decodeFromMiner, encodeToMiner, type FromMiner, type ToMiner } from '../wire/messages.ts';

export const GrpcStatus = { ok: 0, permissionDenied: 7, unimplemented: 12, internal: 13, unauthenticated: 16 } as const;

const WINDOW_BYTES = 4 * 2 ** 20;

/** A byte that says whether the message is compressed, and then its length. */
const PREFIX_BYTES = 5;

interface PeerEvents {
  message: [FromMiner];
  /** `cleanly` if the miner half-closed its stream after a whole message. */
  end: [cleanly: boolean];
}

/** One miner's call. */
export class Peer extends EventEmitter<PeerEvents> {
  readonly headers: IncomingHttpHeaders;
  readonly #stream: ServerHttp2Stream;
  #unread: Buffer[] = [];
  #status: number = GrpcStatus.ok;

  constructor(stream: ServerHttp2Stream, headers: IncomingHttpHeaders) {
    super();
    this.headers = headers;
    this.#stream = stream;
    stream.respond({ ':status': 200, 'content-type': 'application/grpc' }, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': this.#status }));
    stream.on('data', (chunk: Buffer) => this.#take(chunk));

    let cleanly = false;
    stream.on('end', () => {
      cleanly = !stream.aborted && this.#unread.length === 0;
      this.hangUp();
    });
    // A close follows.
    stream.on('error', () => {});
    stream.on('close', () => this.emit('end', cleanly));
  }

  /** Bytes are sent as they are. */
  send(message: ToMiner | Uint8Array): void {
    if (!this.#stream.writable) return;
    const body = message instanceof Uint8Array ? message : encodeToMiner(message);
    const prefix = Buffer.alloc(PREFIX_BYTES);
    prefix.writeUInt32BE(body.length, 1);
    this.#stream.write(prefix);
    this.#stream.write(body);
  }

  hangUp(status: number = GrpcStatus.ok): void {
    if (!this.#stream.writable) return;
    this.#status = status;
    this.#stream.end();
  }

  #take(chunk: Buffer): void {
    this.#unread.push(chunk);
    for (let body = this.#nextBody(); body; body = this.#nextBody()) {
      let message: FromMiner;
      try {
        message = decodeFromMiner(body);
      } catch {
        message = { case: undefined };
      }
      this.emit('message', message);
    }
  }

  /** Chunks are joined only once they hold a whole message. */
  #nextBody(): Buffer | undefined {
    const unread = this.#unread;
    const available = unread.reduce((sum, { length }) => sum + length, 0);
    if (available < PREFIX_BYTES) return undefined;
    const end = PREFIX_BYTES + Buffer.concat(unread, PREFIX_BYTES).readUInt32BE(1);
    if (available < end) return undefined;
    const bytes = unread.length === 1 ? unread[0]! : Buffer.concat(unread);
    this.#unread = available > end ? [bytes.subarray(end)] : [];
    return bytes.subarray(PREFIX_BYTES, end);
  }
}

export interface Listener extends Disposable {
  /** For `--quip-coordinator`. */
  readonly address: string;
}

/** Listens in a temporary folder of its own. Disposing of it cuts every connection. */
export async function listenForMiners(attend: (peer: Peer) => void): Promise<Listener> {
  using cleanup = new DisposableStack();
  const folder = mkdtempSync(join(tmpdir(), 'warpsheet-quip-'));
  cleanup.defer(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'coordinator.sock');
  const cut = new AbortController();
  cleanup.defer(() => cut.abort());

  const server = await listenLocally(path, (socket) => {
    const session = performServerHandshake(socket, {
      settings: { initialWindowSize: WINDOW_BYTES },
      // In megabytes. Every credit of a wide miner may be spent at once, on a large job each.
      maxSessionMemory: 4096,
    });
    session.on('connect', () => session.setLocalWindowSize(WINDOW_BYTES));
    session.on('error', () => {});
    cut.signal.addEventListener('abort', () => session.destroy());
    session.on('stream', (stream, headers) => {
      const peer = new Peer(stream, headers);
      if (headers[':path'] === SESSION_PATH) attend(peer);
      else peer.hangUp(GrpcStatus.unimplemented);
    });
  });
  cleanup.use(server);
  const held = cleanup.move();
  return { address: `unix://${path}`, [Symbol.dispose]: () => held.dispose() };
}
