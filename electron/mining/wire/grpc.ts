/**
 * The little of gRPC that one cleartext stream needs, over Node's own HTTP/2. grpc-js is a peer in the tests, but is
 * not used here: it stops reading while a write is blocked, and writes one message for each turn of the event loop.
 */
import type { Http2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

export const SESSION_PATH = '/quip.v1.MinerService/Session';
export const CONTENT_TYPE = 'application/grpc';

export const GrpcStatus = {
  ok: 0,
  permissionDenied: 7,
  unimplemented: 12,
  internal: 13,
  unavailable: 14,
  unauthenticated: 16,
} as const;

/** A byte that says whether the message is compressed, and then its length. */
const PREFIX_BYTES = 5;
const MAX_MESSAGE_BYTES = 2 ** 30;

/** In megabytes. Every credit of a wide miner may be spent at once, on a large job each. */
export const MAX_SESSION_MEMORY = 4096;

/**
 * Node's HTTP/2 does not read a socket while a write to it is blocked, so two busy peers wait on each other for ever.
 * Here a write is done at once. What can pile up is still bounded, by the other side's flow control.
 */
export function neverBlocking(socket: Socket): Duplex {
  const wrapper = new Duplex({
    read() {},
    write(chunk: Buffer, _, done) {
      socket.write(chunk);
      done();
    },
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
    final: (done) => socket.end(() => done()),
  });
  socket.on('data', (chunk) => wrapper.push(chunk));
  // A close follows.
  socket.on('error', () => {});
  socket.on('close', () => wrapper.push(null));
  return wrapper;
}

/** Returns false if the stream should drain before it is given more. */
export function writeMessage(stream: Http2Stream, body: Uint8Array): boolean {
  const framed = Buffer.allocUnsafe(PREFIX_BYTES + body.length);
  framed.writeUInt8(0);
  framed.writeUInt32BE(body.length, 1);
  framed.set(body, PREFIX_BYTES);
  return stream.write(framed);
}

/** Destroys the stream if it is not gRPC's framing. Returns a test of whether a message is partly read. */
export function readMessages(stream: Http2Stream, hear: (body: Uint8Array) => void): () => boolean {
  let chunks: Buffer[] = [];
  let available = 0;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    available += chunk.length;
    while (available >= PREFIX_BYTES) {
      const prefix = Buffer.concat(chunks.slice(0, PREFIX_BYTES), PREFIX_BYTES);
      const end = PREFIX_BYTES + prefix.readUInt32BE(1);
      if (prefix[0] !== 0 || end > MAX_MESSAGE_BYTES)
        return void stream.destroy(new Error('a message is compressed, or over 1 GiB'));
      if (available < end) return;
      // Chunks are joined only once they hold a whole message.
      const bytes = chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
      available -= end;
      chunks = available > 0 ? [bytes.subarray(end)] : [];
      hear(bytes.subarray(PREFIX_BYTES, end));
    }
  });
  return () => available > 0;
}
