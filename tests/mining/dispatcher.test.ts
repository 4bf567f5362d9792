/** The dispatcher on a device that is full, which no CPU can be made to be. */
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import type { Budget } from '../../electron/mining/driver/budget.ts';
import { Dispatcher } from '../../electron/mining/driver/dispatcher.ts';
import { Stalled, TooLarge } from '../../electron/mining/driver/driver.ts';
import type { Station, Ticket } from '../../electron/mining/driver/station.ts';

const FULL = Object.assign(new Error('The GPU is out of memory.'), { code: 'GPU_UNAVAILABLE' });

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  return () => vi.useRealTimers();
});

/** It takes one ticket, and never finishes it. */
function stuckStation(): Station {
  const tickets: Ticket[] = [];
  return {
    bytes: 1,
    tickets,
    hasRoom: false,
    suits: () => false,
    load: (ticket) => void tickets.push(ticket),
    advance: () => new Promise(() => {}),
    interrupt() {},
    harvest: () => 0,
    checkpoint: () => tickets,
    [Symbol.dispose]() {},
  };
}

function deviceWithRoomFor(stations: number, impatient = false) {
  const release = vi.fn(() => true);
  function openStation(): Station {
    if (stations-- <= 0) throw FULL;
    return stuckStation();
  }
  const plant = { lanes: 2, openStation, release, supply: () => undefined, abandon() {} };
  // Fake timers leave a real budget no clock.
  const budget = { charge: (_: string, work: () => unknown) => work(), waitFor() {} } as unknown as Budget;
  const dispatcher = new Dispatcher(plant, budget, { stall: { floorSeconds: 10 }, impatient, log() {} });
  onTestFinished(() => void dispatcher.stop(new Error('The test is over.')));

  async function submitFor(milliseconds: number) {
    const ticket = { order: { sweeps: 1 }, isWanted: vi.fn(() => true), fail: vi.fn() };
    dispatcher.submit(ticket as unknown as Ticket);
    await vi.advanceTimersByTimeAsync(milliseconds);
    return ticket;
  }
  return { dispatcher, release, submitFor };
}

it('refuses work at once if it is impatient, unless work of its own holds the memory', async () => {
  expect((await deviceWithRoomFor(0, true).submitFor(0)).fail).toHaveBeenCalledWith(expect.any(TooLarge));
  const { submitFor } = deviceWithRoomFor(1, true);
  await submitFor(0);
  expect((await submitFor(1000)).fail).not.toHaveBeenCalled();
});

it('does not count the wait of cancelled work toward a stall', async () => {
  const { submitFor } = deviceWithRoomFor(0);
  (await submitFor(9000)).isWanted.mockReturnValue(false);
  await vi.advanceTimersByTimeAsync(200);
  expect((await submitFor(9000)).fail).not.toHaveBeenCalled();
});

it.each([0, 1])('frees the device after a stall with %d stations, and tries until that works', async (stations) => {
  const { submitFor, release } = deviceWithRoomFor(stations);
  release.mockReturnValueOnce(false);
  expect((await submitFor(11_000)).fail).toHaveBeenCalledWith(expect.any(Stalled));
  expect(release).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(5000);
  expect(release).toHaveBeenCalledTimes(2);
});

it('lets go of cancelled work while it is paused', async () => {
  const { dispatcher, submitFor } = deviceWithRoomFor(0);
  await dispatcher.hold('paused');
  const { isWanted } = await submitFor(0);
  isWanted.mockReturnValue(false);
  await vi.advanceTimersByTimeAsync(200);
  isWanted.mockClear();
  await vi.advanceTimersByTimeAsync(200);
  expect(isWanted).not.toHaveBeenCalled();
});
