import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Stands between a link's host and those who join it, on loopback, and counts what passes either way. */
export class Relay implements Disposable {
  bytes = 0;
  /** The same link, by way of the relay. */
  link = '';
  /** While this holds, nobody gets through. */
  #isCut = false;
  readonly #server = createServer({ noDelay: true });
  readonly #sockets = new Set<Socket>();

  static async to(link: string): Promise<Relay> {
    const relay = new Relay();
    const url = new URL(link);
    const target = { host: url.hostname, port: Number(url.port), noDelay: true };
    relay.#server.on('connection', (near) => (relay.#isCut ? near.destroy() : relay.#join(near, connect(target))));
    await once(relay.#server.listen(0, '127.0.0.1'), 'listening');
    url.port = String((relay.#server.address() as AddressInfo).port);
    relay.link = url.href;
    return relay;
  }

  cut(): void {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend(): void {
    this.#isCut = false;
  }

  [Symbol.dispose](): void {
    this.cut();
    this.#server.close();
  }

  #join(near: Socket, far: Socket): void {
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.#sockets.add(from);
      from.on('data', ({ length }) => (this.bytes += length)).pipe(to);
      from.on('error', () => to.destroy()).on('close', () => this.#sockets.delete(from));
    }
  }
}
