/** The coordinator's end of the call. */
import { EventEmitter } from 'node:events';
import { mkdtempDisposableSync } from 'node:fs';
import { performServerHandshake, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listenLocally } from '../../platform/local-sockets.ts';
import { CONTENT_TYPE, GrpcStatus, MAX_SESSION_MEMORY, SESSION_PATH } from '../wire/grpc.ts';
import { neverBlocking, readMessages, writeMessage } from '../wire/grpc.ts';
import { decodeFromMiner, encodeToMiner, type FromMiner, type ToMiner } from '../wire/messages.ts';

/** A miner can be a dozen results ahead before it has to wait. */
const WINDOW_BYTES = 2 ** 20;

interface PeerEvents {
  message: [FromMiner];
  /** `cleanly` if the miner half-closed its stream after a whole message. */
  end: [cleanly: boolean];
}

/** One miner's call. */
export class Peer extends EventEmitter<PeerEvents> {
  readonly headers: IncomingHttpHeaders;
  readonly #stream: ServerHttp2Stream;
  #status: number = GrpcStatus.ok;

  constructor(stream: ServerHttp2Stream, headers: IncomingHttpHeaders) {
    super();
    this.headers = headers;
    this.#stream = stream;
    stream.respond({ ':status': 200, 'content-type': CONTENT_TYPE }, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': this.#status }));
    const isMidMessage = readMessages(stream, (body) => this.emit('message', decodeFromMiner(body)));

    let cleanly = false;
    stream.on('end', () => {
      cleanly = !stream.aborted && !isMidMessage();
      this.hangUp();
    });
    // A close follows.
    stream.on('error', () => {});
    stream.on('close', () => this.emit('end', cleanly));
  }

  /** Bytes are sent as they are. */
  send(message: ToMiner | Uint8Array): void {
    if (this.#stream.writable)
      writeMessage(this.#stream, message instanceof Uint8Array ? message : encodeToMiner(message));
  }

  hangUp(status: number = GrpcStatus.ok): void {
    if (!this.#stream.writable) return;
    this.#status = status;
    this.#stream.end();
  }
}

export interface Listener extends Disposable {
  /** For `--quip-coordinator`. */
  readonly address: string;
}

/** Listens in a temporary folder of its own. Disposing of it cuts every connection. */
export async function listenForMiners(attend: (peer: Peer) => void): Promise<Listener> {
  using cleanup = new DisposableStack();
  const folder = cleanup.use(mkdtempDisposableSync(join(tmpdir(), 'warpsheet-quip-'))).path;
  const path = join(folder, 'coordinator.sock');
  const cut = new AbortController();
  cleanup.defer(() => cut.abort());

  const server = await listenLocally(path, (socket) => {
    const session = performServerHandshake(neverBlocking(socket), {
      settings: { initialWindowSize: WINDOW_BYTES },
      maxSessionMemory: MAX_SESSION_MEMORY,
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
