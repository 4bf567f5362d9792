/**
 * Times a catch-up of a million scattered edits in Warpsheet and in Yjs, in one run. For each, one process sends what
 * four authors have typed over a loopback WebSocket, and another takes it in and checks every cell.
 *
 * The time runs from asking until the last edit is applied. Memory is how far the receiver's resident set has grown
 * by then, at its peak and after a collection.
 *
 * Usage: npm run bench:merge
 */
import { execFile } from 'node:child_process';
import { on, once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { cpus } from 'node:os';
import { promisify } from 'node:util';
import { WebSocket, WebSocketServer } from 'ws';
import {
  SCATTER,
  checkCaughtUp,
  checkScatter,
  editsBy,
  replicaOf,
  scatteredBatches,
} from '../../electron/workbook/benchmarks/catch-up.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import { encodeSince, isLastPart, readBatch } from '../../electron/workbook/storage/batch.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';

const TARGET = 5;
const RUNS = 3;

interface Receiver {
  take(message: Buffer): void;
  finish?(): void;
  check(): void;
}

interface Engine {
  /** `opening` is what the receiver starts from. */
  write(): Promise<{ opening: string; messages: Uint8Array[] }>;
  open(opening: string): Promise<Receiver>;
}

const ENGINES: Record<string, Engine> = {
  Warpsheet: {
    write() {
      const { document } = createDocument();
      const opening = `${document.id} ${Buffer.concat(encodeSince(document)).toString('base64')}`;
      return Promise.resolve({ opening, messages: scatteredBatches(document).flat() });
    },
    open(opening) {
      const [id, snapshot] = opening.split(' ') as [string, string];
      const workbook = new Workbook(replicaOf(id, [Buffer.from(snapshot, 'base64')]), { backend: 'cpu', device: 0 });
      const parts: Uint8Array[] = [];
      return Promise.resolve({
        take(part) {
          parts.push(part);
          if (isLastPart(part)) workbook.take(readBatch(workbook.document, parts.splice(0)));
        },
        finish: () => workbook.recalculate(),
        check: () => checkCaughtUp(workbook),
      });
    },
  },

  /** One map of cells, and one update for each author: the quickest way that Yjs has to catch up. */
  Yjs: {
    async write() {
      const Y = await import('yjs');
      const messages = Array.from({ length: SCATTER.authors }, (_, author) => {
        const document = new Y.Doc();
        const cells = document.getMap('cells');
        document.transact(() => {
          for (const { row, column, value } of editsBy(author)) cells.set(`${row}:${column}`, value);
        });
        return Y.encodeStateAsUpdate(document);
      });
      return { opening: '', messages };
    },
    async open() {
      const Y = await import('yjs');
      const document = new Y.Doc();
      const cells = document.getMap('cells');
      return {
        take: (update) => Y.applyUpdate(document, update),
        check: () => checkScatter((row, column) => cells.get(`${row}:${column}`)),
      };
    },
  },
};

const COLUMNS = ['seconds', 'processorSeconds', 'peakMegabytes', 'keptMegabytes'] as const;
type Figures = Record<(typeof COLUMNS)[number], number>;

/** Unlike `maxRSS`, it does not start from the parent's. */
const peakResident = (): number => 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]);

async function receive(engine: Engine, port: string, opening: string): Promise<Figures> {
  const receiver = await engine.open(opening);
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  await once(socket, 'open');
  const resident = (): number => {
    gc!();
    return process.memoryUsage.rss();
  };
  const [before, used, started] = [resident(), process.cpuUsage(), performance.now()];
  socket.send('catch up');
  for await (const [message] of on(socket, 'message', { close: ['close'] })) receiver.take(message as Buffer);
  receiver.finish?.();
  const seconds = (performance.now() - started) / 1000;
  const { user, system } = process.cpuUsage(used);
  const peakMegabytes = (peakResident() - before) / 1e6;
  const keptMegabytes = (resident() - before) / 1e6;
  receiver.check();
  return { seconds, processorSeconds: (user + system) / 1e6, peakMegabytes, keptMegabytes };
}

async function inChild<T>(...args: string[]): Promise<T> {
  const flags = [...process.execArgv, '--expose-gc', '--max-old-space-size=8192', import.meta.filename, ...args];
  return JSON.parse((await promisify(execFile)(process.execPath, flags)).stdout) as T;
}

/** Each figure is the median of a few receivers. */
async function send(name: string): Promise<Figures & { sentMegabytes: number }> {
  const { opening, messages } = await ENGINES[name]!.write();
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) => {
    socket.once('message', () => {
      for (const message of messages) socket.send(message);
      socket.close();
    });
  });
  await once(server, 'listening');
  const runs: Figures[] = [];
  while (runs.length < RUNS)
    runs.push(await inChild('receive', name, String((server.address() as AddressInfo).port), opening));
  server.close();
  const medians = COLUMNS.map((key) => [key, runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1]]);
  const sentMegabytes = messages.reduce((bytes, message) => bytes + message.length, 0) / 1e6;
  return { ...(Object.fromEntries(medians) as Figures), sentMegabytes };
}

const [role, name = '', port = '', opening = ''] = process.argv.slice(2);
if (role === 'receive') {
  console.log(JSON.stringify(await receive(ENGINES[name]!, port, opening)));
} else if (role === 'send') {
  console.log(JSON.stringify(await send(name)));
} else {
  console.log(`${cpus()[0]?.model}, ${cpus().length} threads. Medians of ${RUNS} runs.`);
  const [ours, theirs] = [await inChild<Figures>('send', 'Warpsheet'), await inChild<Figures>('send', 'Yjs')];
  const rounded = (figure: number): number => Number(figure.toPrecision(3));
  const rows = (Object.keys(ours) as (keyof Figures)[]).map((key) => [
    key,
    { Warpsheet: rounded(ours[key]), Yjs: rounded(theirs[key]), ratio: rounded(theirs[key] / ours[key]) },
  ]);
  console.table(Object.fromEntries(rows));
  console.log(`The target is a ratio of ${TARGET} in seconds and in memory.`);
}
