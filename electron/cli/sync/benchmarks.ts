/** Sharing on loopback: a `serve --share` of its own, and full replicas in this process. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { ComputeOptions } from '../../api/devices.ts';
import { cellName } from '../../api/grid.ts';
import type { Link } from '../../api/sharing.ts';
import { collectGarbage } from '../../platform/garbage.ts';
import { listFolder } from '../../platform/folders.ts';
import { parentOf, residentBytesOf } from '../../platform/processes.ts';
import { ROWS, type Benchmark } from '../../workbook/benchmarks/bench-sheet.ts';
import { createDocument } from '../../workbook/creation.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { WarpFile } from '../../workbook/storage/warp-file.ts';
import { runCommand } from '../served-sheet.ts';
import { LocalUser } from './local-user.ts';
import { Relay } from './relay.ts';

const CLIENTS = 20;
const EDITS_A_SECOND = 20;
/** By half-way, every undo stack and every ring of recent writes is full. */
const EDITS_EACH = 2000;
/** Each client counts its edits in a row of column A, and between those writes anywhere in B to U. */
const [FIELD, SHARED_CELLS, TOTAL] = ['A1:V50', 'B1:U50', 'V1'];
/** Each replica would have a disk of its own. Here they share a thread, where their waits for one disk would add up. */
const REPLICAS_DISK = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();
const PATIENCE_MS = 60_000;

async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`The replicas did not ${what}`);
    await sleep(5);
  }
}

/** A blank workbook that is being shared, and a way to join it. All of it lasts as long as `holder`. */
async function share(compute: ComputeOptions, holder: AsyncDisposableStack) {
  const folderIn = (parent: string): string =>
    holder.adopt(mkdtempSync(join(parent, 'warpsheet-')), (folder) => rmSync(folder, { recursive: true }));
  const home = folderIn(tmpdir());
  // The replicas' drafts go by it.
  holder.adopt(process.env.WARPSHEET_HOME ?? '', (usual) => void (process.env.WARPSHEET_HOME = usual));
  process.env.WARPSHEET_HOME = folderIn(REPLICAS_DISK);
  const path = join(home, 'shared.warp');
  WarpFile.write(path, createDocument().document);
  const announcement = await runCommand(['serve', path, '--share', '--json'], compute, home, holder).lines.next();
  if (announcement.done) throw new Error('The server ended before it was ready');
  const { url } = (JSON.parse(announcement.value) as { links: Link[] }).links.find(({ access }) => access === 'write')!;
  return {
    url,
    joinBy: async (link: string): Promise<LocalUser> => {
      const user = holder.use(new LocalUser(folderIn(REPLICAS_DISK), compute));
      await user.workspace.open({ kind: 'link', link });
      await until('connect', () => user.isOnline);
      return user;
    },
  };
}

/** Of the server and its engine, and of one replica's heap and buffers. */
function memory(): { host: number; replica: number } {
  const pids = listFolder('/proc').map(Number);
  const ours = pids.filter((pid) => [parentOf(pid), parentOf(parentOf(pid) ?? 0)].includes(process.pid));
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const host = ours.reduce((sum, pid) => sum + (residentBytesOf(pid) ?? 0), 0);
  return { host, replica: (heapUsed + arrayBuffers) / CLIENTS };
}

/** Keeps to a timetable, so that a slow edit is followed by quicker ones. */
async function type(user: LocalUser, place: number, started: number, onEdit: () => void): Promise<void> {
  const random = new Random(place);
  for (let edit = 1; edit <= EDITS_EACH; edit++) {
    const early = started + ((edit - 1 + place / CLIENTS) * 1000) / EDITS_A_SECOND - performance.now();
    if (early > 0) await sleep(early);
    const cell = edit % 10 === 0 ? cellName(place, 0) : cellName(random.between(0, 49), random.between(1, 20));
    await user.enter(cell, String(edit));
    onEdit();
  }
}

async function runCrowd(compute: ComputeOptions) {
  await using holder = new AsyncDisposableStack();
  const { url, joinBy } = await share(compute, holder);
  const users: LocalUser[] = [];
  while (users.length < CLIENTS) users.push(await joinBy(url));
  await users[0]!.enter(TOTAL, `=SUM(${SHARED_CELLS})`);

  let halfway = memory();
  let made = 0;
  const count = (): void => {
    if (++made === (CLIENTS * EDITS_EACH) / 2) halfway = memory();
  };
  const started = performance.now();
  await Promise.all(users.map((user, place) => type(user, place, started, count)));
  const typed = performance.now();
  const counts = Array<string>(CLIENTS).fill(String(EDITS_EACH));
  await until('converge', async () => {
    const [first = [], ...others] = await Promise.all(users.map((user) => user.read(FIELD)));
    const sum = first.slice(CLIENTS, -1).reduce((sum, text) => sum + Number(text), 0);
    const isRight = isDeepStrictEqual(first.slice(0, CLIENTS), counts) && Number(first.at(-1)) === sum;
    return isRight && others.every((texts) => isDeepStrictEqual(texts, first));
  });
  const settleMs = performance.now() - typed;
  const end = memory();
  const megabytes = (key: keyof typeof end) =>
    `${(halfway[key] / 1e6).toFixed(1)} to ${(end[key] / 1e6).toFixed(1)} MB`;
  console.error(`  in the second half: host ${megabytes('host')}, each replica ${megabytes('replica')}`);
  return {
    edits_per_s: (CLIENTS * EDITS_EACH * 1000) / (typed - started),
    settle_ms: settleMs,
    host_growth_mb: (end.host - halfway.host) / 1e6,
    replica_growth_mb: (end.replica - halfway.replica) / 1e6,
  };
}

let crowd: ReturnType<typeof runCrowd> | undefined;

/** One run gives all its figures. */
const ofCrowd =
  (figure: keyof Awaited<ReturnType<typeof runCrowd>>): Benchmark =>
  async (compute) => ({ value: (await (crowd ??= runCrowd(compute)))[figure], backend: 'cpu' });

/** All that passes between the host and a replica, either way, until that has the last row's value. */
const fillBytes: Benchmark = async (compute) => {
  await using holder = new AsyncDisposableStack();
  const { url, joinBy } = await share(compute, holder);
  const relay = holder.use(await Relay.to(url));
  const [author, reader] = [await joinBy(url), await joinBy(relay.link)];
  await author.enter('A1', '3');
  await author.enter('B1', '=ROW()*$A$1');
  await until('take the first row', async () => (await reader.read('B1'))[0] === '3');

  const before = relay.bytes;
  await author.run({ type: 'fill', ...author.at(`B1:B${ROWS}`), direction: 'down' });
  await until('take the fill', async () => (await reader.read(`B${ROWS}`))[0] === String(3 * ROWS));
  return { value: relay.bytes - before, backend: reader.workspace.workbook.state.recalculation.backend };
};

export const SYNC_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'sync.fill.bytes': fillBytes,
  'sync.clients.edits_per_s': ofCrowd('edits_per_s'),
  'sync.clients.settle_ms': ofCrowd('settle_ms'),
  'sync.clients.host_growth_mb': ofCrowd('host_growth_mb'),
  'sync.clients.replica_growth_mb': ofCrowd('replica_growth_mb'),
};
