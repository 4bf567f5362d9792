import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Access } from '../../electron/api/sharing.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import type { Operation } from '../../electron/workbook/document/changes.ts';
import { Transaction } from '../../electron/workbook/document/transaction.ts';
import { encodeSince } from '../../electron/workbook/storage/batch.ts';
import { dial } from '../../electron/workbook/sync/dial.ts';
import { download } from '../../electron/workbook/sync/download.ts';
import { parseLink } from '../../electron/workbook/sync/link.ts';
import { filesIn } from '../storage/support.ts';
import { encodeOperations } from '../merging/support.ts';
import { User, closing, eventually, joinBy, startHost } from './support.ts';

const frame = (part: Uint8Array, toCome = 0) => Buffer.concat([Buffer.of(toCome % 256, toCome >> 8), part]);
const replicaOf = async (user: User) => (await user.workspace.workbook.request('sync.hello', {})).replica;

/** A peer that has the workbook, and says whatever the test has it say. */
async function meet(access: Access = 'write') {
  const host = await startHost();
  await host.enter('A1', 'safe');
  const [link, ann] = [await host.link(access), await joinBy(await host.link('write'))];
  const { document } = await download(link, () => {});
  const { socket } = await dial(parseLink(link));
  onTestFinished(() => socket.terminate());
  const say = (message: unknown) => socket.send(JSON.stringify(message));
  const { id: workbook, replica, version } = document;
  const edit = (author = replica): Operation => {
    const transaction = new Transaction(document, { undoable: false, replica: author });
    transaction.setScalar([...document.sheetNames.keys()][0]!, areaNamed('A1'), 'changed');
    return transaction.commit();
  };
  return {
    host,
    ann,
    document,
    socket,
    say,
    edit,
    hello: (other = {}) => say({ type: 'hello', protocol: 1, workbook, replica, clocks: version.clocks, ...other }),
    part: (operation = edit()) => encodeOperations(document, [operation])[0]!,
  };
}

type Peer = Awaited<ReturnType<typeof meet>>;

const afterHello = (bytes: (peer: Peer) => Uint8Array | Promise<Uint8Array>) => async (peer: Peer) => {
  peer.hello();
  peer.socket.send(await bytes(peer));
};

const MISDEEDS: [string, (peer: Peer) => unknown, string | RegExp, Access?][] = [
  ['text that is not JSON', ({ socket }) => socket.send('{'), 'malformed'],
  ['a negative clock', ({ hello }) => hello({ clocks: { a: -1 } }), 'malformed'],
  ['the hello of another workbook', ({ hello }) => hello({ workbook: 'other' }), 'another workbook'],
  ['an edit before its hello', ({ socket, part }) => socket.send(frame(part())), 'out of turn'],
  ['an edit through a read-only link', afterHello(({ part }) => frame(part())), 'read-only link', 'read'],
  ['a part that is cut short', afterHello(({ part }) => frame(part().subarray(0, -9))), 'were refused'],
  [
    'a part with a bit flipped',
    afterHello(({ part }) => frame(part().map((byte, i) => byte ^ Number(i === 40)))),
    'were refused',
  ],
  [
    'edits of another workbook',
    afterHello(() => frame(encodeSince(createDocument().document)[0]!)),
    'another workbook',
  ],
  ['an edit whose parent is unknown', afterHello(({ edit, part }) => frame(part([edit(), edit()][1]))), 'missing'],
  [
    'an absurd Lamport time',
    afterHello(({ edit, part, document }) =>
      frame(part({ ...edit(), stamp: { lamport: 2 ** 31 - 1, replica: document.replica } })),
    ),
    'were refused',
  ],
  [
    'the host’s replica id',
    afterHello(async ({ host, edit, part }) => frame(part(edit(await replicaOf(host))))),
    'in the name of this replica',
  ],
  [
    'a peer’s replica id',
    afterHello(async ({ ann, edit, part }) => frame(part(edit(await replicaOf(ann))))),
    'somebody else',
  ],
  [
    'a hello under a peer’s replica id',
    async ({ ann, hello }) => hello({ replica: await replicaOf(ann) }),
    'connected already',
  ],
  ['a batch of too many parts', afterHello(({ part }) => frame(part(), 5000)), 'too large'],
  ['a frame that is too large', afterHello(() => Buffer.alloc(2 ** 21)), /^1009/],
  [
    'a flood',
    ({ hello, say }) => {
      hello();
      for (let i = 0; i < 20_000; i++) say({ type: 'current' });
    },
    'too much too quickly',
  ],
];

describe('a host', () => {
  it('takes the edit that the peers below spoil', async () => {
    const peer = await meet();
    await afterHello(({ part }) => frame(part()))(peer);
    await eventually(() => peer.ann.read('A1')).toEqual(['changed']);
  });

  it.each(MISDEEDS)(
    'drops a peer that sends %s, and changes nothing',
    async (_, misbehave, reason, access = 'write') => {
      const peer = await meet(access);
      const { host, ann, socket } = peer;
      const observe = async () => ({
        files: filesIn(dirname(host.path)),
        hello: await host.workspace.workbook.request('sync.hello', {}),
        shown: await host.read('A1'),
      });
      const before = await observe();
      const closed = closing(socket);
      await misbehave(peer);
      expect(await closed).toMatch(reason);
      expect(await observe()).toEqual(before);
      expect(ann.isOnline).toBe(true);
    },
  );
});

describe('a replica', () => {
  it('joins no host that sends a damaged workbook, and leaves no draft', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    new WebSocketServer({ server }).on('connection', (socket: WebSocket) => {
      socket.send(JSON.stringify({ protocol: 1, workbook: 'w', title: 'Bait', access: 'write' }));
      socket.once('message', (hello: Buffer) => {
        socket.send(hello.toString());
        socket.send(frame(Buffer.from('not a batch')));
      });
    });
    const user = new User();
    const link = `http://127.0.0.1:${(server.address() as AddressInfo).port}/join?token=t`;
    await expect(user.workspace.open({ kind: 'link', link })).rejects.toThrow(
      'was dropped: it sent edits that were refused',
    );
    expect(user.workspace.recent()).toEqual([]);
  });
});
