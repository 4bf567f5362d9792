/** The app's governor and a miner's own, on a made-up card. The sockets, files and timers are real. */
import { setTimeout as delay } from 'node:timers/promises';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import type { GpuSample } from '../../electron/addon/nvml.ts';
import { DRIVER_BUCKETS, type MinerStatus } from '../../electron/api/mining.ts';
import { ATTRIBUTION_NOTES, type Hold } from '../../electron/api/yielding.ts';
import { MinerSeat } from '../../electron/jobs/miner-seat.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { PATIENTLY, editing, governorOf } from './support/governed.ts';

const card = vi.hoisted(() => ({ rivalLoad: 0, rivalBytes: 0, releases: 0 }));

vi.mock(import('../../electron/addon/addon.ts'), async (original) => {
  const contexts = [process.pid, process.ppid].map((pid) => ({ pid, bytes: 2 ** 28 }));
  const sampleGpu = (_uuid: string, since: bigint): Promise<GpuSample> =>
    Promise.resolve({
      compute: contexts.slice(0, card.rivalLoad + card.rivalBytes > 0 ? 2 : 1),
      graphics: [],
      loads: contexts.map(({ pid }, i) => ({
        pid,
        percent: i ? card.rivalLoad : 100 - card.rivalLoad,
        stamp: since + 1n,
      })),
      load: 100,
      freeBytes: 2 ** 34 - card.rivalBytes,
      totalBytes: 2 ** 34,
      usedBytes: null,
      milliwatts: 250_000,
      megahertz: 1500,
      celsius: null,
    });
  const addon = () =>
    ({ findGpus: () => ({ found: [{ uuid: 'GPU-0' }] }), sampleGpu, releaseGpu: () => ++card.releases }) as never;
  return { ...(await original()), addon, loadedAddon: addon };
});

beforeEach(() => void Object.assign(card, { rivalLoad: 0, rivalBytes: 0, releases: 0 }));

const seconds = Object.fromEntries(DRIVER_BUCKETS.map((name) => [name, 0])) as MinerStatus['driver']['seconds'];
const STATUS: MinerStatus = {
  ...{ label: 'cuda-0', algorithm: 'msa', backend: 'cuda', device: 0, deviceName: 'Card', coordinator: 'unix:///c' },
  ...{ uptimeSeconds: 0, jobs: 0, salts: 0, hits: 0, target: null, best: null },
  driver: { seconds, funnel: [], deviceBytes: 0, open: 0 },
};

async function seatIn(home: string) {
  const told: { hold: Hold; reason: string | null }[] = [];
  const lines: string[] = [];
  const seat = await MinerSeat.take({
    home,
    label: STATUS.label,
    compute: { backend: 'cuda', device: 0 },
    status: () => STATUS,
    onHold: (hold, reason) => Promise.resolve(void told.push({ hold, reason })),
    log: (_, line) => lines.push(line),
  });
  onTestFinished(() => seat[Symbol.asyncDispose]());
  const isTold = (hold: Hold, reason = /./) =>
    vi.waitUntil(() => told.at(-1)?.hold === hold && reason.test(String(told.at(-1)!.reason)), PATIENTLY);
  return { seat, told, lines, isTold };
}

it('the app has a miner release its memory for another program, and reports the card', async () => {
  const home = temporaryFolder();
  const governor = governorOf(home);
  const { isTold } = await seatIn(home);
  card.rivalBytes = 0.97 * 2 ** 34;
  await isTold('released', /0\.5 GiB of the GPU’s memory is free/);
  await vi.waitUntil(() => governor.miners()[0]?.yielding?.cause === 'memory', PATIENTLY);
  expect(card.releases).toBeGreaterThan(0);
  expect(await governor.readings()).toMatchObject([
    { device: 0, attribution: 'process', load: 100, otherLoad: 0, others: 1, watts: 250, celsius: null },
  ]);
  expect(governor.timeline().at(-1)).toMatchObject({ kind: 'miner', who: 'cuda-0', hold: 'released', until: null });
});

it('a miner’s own governor holds it where the app’s would not, until it is switched off', async () => {
  const home = temporaryFolder();
  const governor = governorOf(home);
  governor.configure({ ceiling: 100 });
  card.rivalLoad = 60;
  const { seat, lines, isTold } = await seatIn(home);
  seat.govern(50);
  await isTold('paused', /60% of the GPU, and the ceiling is 50%/);
  expect(lines).toContain(ATTRIBUTION_NOTES.process);
  await vi.waitUntil(() => governor.miners()[0]?.yielding?.cause === 'load', PATIENTLY);
  seat.govern(null);
  await isTold('running');
});

it('an edit leaves alone a miner on a GPU that the workbook does not use', async () => {
  const home = temporaryFolder();
  const elsewhere = governorOf(home, { compute: { backend: 'auto', device: 1 } });
  const { told, isTold } = await seatIn(home);
  await vi.waitUntil(() => elsewhere.miners().length === 1, PATIENTLY);
  editing(elsewhere);
  await delay(300);
  expect(told).toEqual([]);
  await elsewhere.close();
  editing(governorOf(home));
  await isTold('paused', /edited/);
});

it('a miner whose home cannot be written warns, and mines on', async () => {
  const { told, lines } = await seatIn(import.meta.filename);
  expect(told).toEqual([]);
  expect(lines).toEqual([expect.stringContaining('The app cannot see or steer this miner')]);
});
