import { describe, expect, it } from 'vitest';
import type { MinerStatus } from '../../electron/api/mining.ts';
import { PaceLog } from '../../electron/app/pace-log.ts';

const NO_TIME = { poll: 0, upload: 0, download: 0, score: 0, consumer: 0, throttle: 0, spin: 0 };

const statusAt = (uptimeSeconds: number, salts: number, seconds: Partial<typeof NO_TIME> = {}): MinerStatus => ({
  label: 'cuda-0',
  algorithm: 'msa',
  backend: 'cuda',
  device: 0,
  deviceName: 'A GPU',
  coordinator: null,
  uptimeSeconds,
  salts,
  jobs: salts / 10,
  hits: salts / 100,
  target: null,
  best: null,
  driver: { seconds: { ...NO_TIME, ...seconds }, funnel: [], deviceBytes: 0, open: 1 },
});

function historyOf(statuses: readonly MinerStatus[]) {
  const log = new PaceLog();
  statuses.forEach((status, second) => log.add(status, 1000 * second));
  return log.history;
}

describe('the pace of a miner', () => {
  it('owes nothing to what was counted before the app looked, or to when a status arrived', () => {
    expect(historyOf([statusAt(3600, 9e6)])).toEqual([]);
    expect(historyOf([statusAt(3600, 9e6), statusAt(3600, 9e6), statusAt(3600.5, 9e6 + 400)])).toMatchObject([
      { at: 2000, salts: 800, jobs: 80, hits: 8 },
    ]);
  });

  it('falls to nothing five seconds after the work stops', () => {
    const history = historyOf(Array.from({ length: 13 }, (_, second) => statusAt(second, 100 * Math.min(second, 6))));
    expect(history.map(({ salts }) => salts)).toEqual([100, 100, 100, 100, 100, 100, 80, 60, 40, 20, 0, 0]);
  });

  it("shares out the driver's time, even when more is booked than has passed", () => {
    const [some] = historyOf([statusAt(10, 0, { poll: 9 }), statusAt(14, 0, { poll: 11, score: 1 })]);
    expect(some!.budget).toEqual({ ...NO_TIME, poll: 0.5, score: 0.25, unaccounted: 0.25 });
    const [late] = historyOf([statusAt(10, 0), statusAt(11, 0, { poll: 1, throttle: 3 })]);
    expect(late!.budget).toEqual({ ...NO_TIME, poll: 0.25, throttle: 0.75, unaccounted: 0 });
  });

  it('is kept for ten minutes', () => {
    const history = historyOf(Array.from({ length: 1000 }, (_, second) => statusAt(second, second)));
    expect([history[0]!.at, history.at(-1)!.at]).toEqual([400_000, 999_000]);
  });
});
