/** 200 kills. Each process takes up the file as the last one left it, so kills fall in recovery too. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { finish } from '../../electron/platform/work.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { newWarp } from './support.ts';
import { Column, exchange, write } from './victim-support.ts';

const KILLS = 50;
const folder = mkdtempSync(join(tmpdir(), 'warpsheet-'));
const victim = join(folder, 'victim.mjs');

beforeAll(() =>
  build({
    entryPoints: [join(import.meta.dirname, 'victim.ts')],
    outfile: victim,
    ...{ bundle: true, minify: true, platform: 'node', format: 'esm', target: 'node24' },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

/** How many edits of the column the document has. It must have each of them whole, and none after a gap. */
function editsIn(document: Document, column: number): number {
  const { cells } = document.sheet(document.findSheet('Sheet1')!);
  const valuesIn = (key: number) =>
    cells.within(key, 0, Infinity).map(({ value: { content } }) => content.kind === 'scalar' && content.value);
  const values = valuesIn(column);
  expect(values.findIndex((value, row) => value !== row + 1)).toBe(-1);
  expect(valuesIn(column + 1)).toEqual(values.slice(-1));
  return values.length;
}

/** The other replica. It makes a new edit whenever the last has been acknowledged. */
async function startPeer(path: string, onAcknowledged: (edit: number) => void) {
  using original = WarpFile.openCopy(path);
  const { document } = original;
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  let made = 0;
  server.on('connection', (socket) => {
    write(document, Column.Remote, ++made);
    const session = exchange(socket, document, () => {});
    socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary || JSON.parse(data.toString()).type !== 'ack' || !session.channel.isOpen) return;
      onAcknowledged(made);
      write(document, Column.Remote, ++made);
      session.offer();
    });
  });
  await once(server, 'listening');
  return { document, address: `ws://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

it.each([
  ['editing', 'edited'],
  ['saving', 'saved'],
  ['compacting', 'compacted'],
  ['syncing', 'synced'],
])('loses nothing that was acknowledged when it is killed while %s', { timeout: 600_000 }, async (activity, deed) => {
  const [path, random] = [newWarp(), new Random(activity.length)];
  /** The latest of each deed that has been acknowledged. */
  const latest: Partial<Record<string, number>> = {};
  const named: number[] = [];
  let hear = (_line: string): void => {};
  const peer = await startPeer(path, (edit) => hear(`synced ${edit}`));
  const env = { ...process.env, NODE_COMPILE_CACHE: folder, TMPDIR: dirname(path) };

  for (let kill = 0, kept = 0; kill < KILLS; kill++) {
    const args = ['--no-warnings', victim, path, activity, `${kept + 1}`, peer.address];
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    let deedsLeft = random.between(0, activity === 'syncing' ? 2 : 5);
    const delay = random.between(0, activity === 'syncing' ? 55 : 12);
    hear = (line) => {
      const [what, edit] = line.split(' ') as [string, string];
      latest[what] = Number(edit);
      if (what === 'named') named.push(Number(edit));
      if ([deed, 'opening'].includes(what) && deedsLeft-- === 0) setTimeout(() => child.kill('SIGKILL'), delay);
    };
    for await (const line of createInterface(child.stdout)) hear(line);
    expect(await closed).toEqual([null, 'SIGKILL']);

    using file = WarpFile.openCopy(path);
    kept = editsIn(file.document, Column.Own);
    expect(kept).toBeGreaterThanOrEqual(Math.max(latest.edited ?? 0, editsIn(peer.document, Column.Own)));
    expect(editsIn(file.document, Column.Remote)).toBeGreaterThanOrEqual(latest.synced ?? 0);
    if (latest.saved) {
      using copy = WarpFile.openCopy(`${path}.copy`);
      expect(editsIn(copy.document, Column.Own)).toBeGreaterThanOrEqual(latest.saved);
    }
  }

  expect(latest[deed]).toBeGreaterThan(KILLS / 2);
  using file = WarpFile.open(path);
  for (const edit of named) {
    const { id } = file.checkpoints.list().find(({ name }) => name === `${edit}`)!;
    expect(editsIn(finish(file.checkpoints.read(id, file.document)), Column.Own)).toBe(edit);
  }
});
