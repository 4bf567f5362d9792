/** The miner's end of the call. It never stops reading, however far behind its writes are. */
import { Client, credentials, type ClientDuplexStream, type StatusObject } from '@grpc/grpc-js';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { addressOf } from '../../platform/local-sockets.ts';
import { SESSION_PATH, bytesOf, encodeToCoordinator, type ToCoordinator } from '../wire/messages.ts';

const CHANNEL = {
  'grpc.default_authority': 'localhost',
  'grpc.enable_http_proxy': 0,
  'grpc.enable_retries': 0,
  'grpc.enable_channelz': 0,
  'grpc.keepalive_time_ms': 20_000,
  'grpc.keepalive_timeout_ms': 20_000,
  'grpc.max_receive_message_length': 2 ** 30,
  'grpc-node.flow_control_window': 8 * 2 ** 20,
};

/** How long a coordinator is given to answer a half-close, which proves that it has read everything. */
const LINGER_MS = 100;

/** A function is called just before its turn to be written, and may withdraw the message. */
export type Outgoing = ToCoordinator | (() => ToCoordinator | undefined);

export class Link implements Disposable {
  readonly #cleanup = new DisposableStack();
  readonly #ended = Promise.withResolvers<StatusObject>();
  #call: ClientDuplexStream<Uint8Array, Buffer> | undefined;
  #written = Promise.resolve();

  /** Resolves after the last message has been heard. A failure to connect is a status too. */
  open(address: string, hear: (bytes: Uint8Array) => void): Promise<StatusObject> {
    const path = addressOf(resolve(address.replace(/^unix:\/\//, '')), this.#cleanup);
    const client = new Client(`unix:${path}`, credentials.createInsecure(), CHANNEL);
    // Messages are decoded later, since a failure in here would end the call.
    const call = (this.#call = client.makeBidiStreamRequest<Uint8Array, Buffer>(SESSION_PATH, bytesOf, (raw) => raw));
    this.#cleanup.defer(() => {
      call.cancel();
      client.close();
    });
    call.on('data', hear);
    // The status says the same.
    call.on('error', () => {});
    call.on('status', (status) => call.on('end', () => this.#ended.resolve(status)));
    return this.#ended.promise;
  }

  /** Resolves once it has left, or has been withdrawn. Only one message at a time is past withdrawing. */
  send(outgoing: Outgoing): Promise<void> {
    return (this.#written = this.#written.then(() => {
      const call = this.#call;
      const message = call && (typeof outgoing === 'function' ? outgoing() : outgoing);
      if (!message) return undefined;
      return new Promise<void>((resolve) => call.write(encodeToCoordinator(message), () => resolve()));
    }));
  }

  /** Half-closes behind what has been sent, and waits for it to arrive, but no longer than `limitMs`. */
  async close(limitMs: number): Promise<void> {
    const flushed = this.#written.then(() => {
      this.#call?.end();
      this.#call = undefined;
      return delay(LINGER_MS);
    });
    await Promise.race([flushed, this.#ended.promise, delay(limitMs, undefined, { ref: false })]);
  }

  [Symbol.dispose](): void {
    this.#call = undefined;
    this.#cleanup.dispose();
  }
}
