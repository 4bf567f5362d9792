import { describe, expect, it } from 'vitest';
import { GIB, SlicedGpu, type Platform, type Program } from './support/sliced-gpu.ts';

const RIVAL = 100;

/** A program that has had the GPU open for a while, and a miner at work beside it. */
function beside(program: Program, ...options: ConstructorParameters<typeof SlicedGpu>) {
  const gpu = new SlicedGpu(...options);
  gpu.programs.set(RIVAL, program);
  gpu.run(5);
  while (gpu.yielding) gpu.run(0.1);
  return gpu;
}

const FALLBACKS: [string, Platform][] = [
  ['a container', { hostPids: true }],
  ['a container that hides other programs', { listsOnlyOurs: true }],
  ['a container with a slow driver', { hostPids: true, samplePeriodMs: 1000 }],
  ['a driver that gives no load per process', { hides: ['loads'] }],
];
const DRIVERS: [string, Platform][] = [
  ['a quick driver', {}],
  ['a slow driver', { samplePeriodMs: 1000 }],
  ['a driver that credits each sample to one process', { creditsOne: true }],
];

describe.each([...DRIVERS, ...FALLBACKS])('with %s', (_, platform) => {
  const noticeSeconds = platform.listsOnlyOurs ? 0.4 : 0.1;

  it('a miner alone never throttles, even under the lowest ceiling', () => {
    expect(new SlicedGpu({ ceiling: 1, reserve: 90 }, { ...platform, minerGibibytes: 20 }).mined(120)).toBe(1);
  });

  it('our own processes never count', () => {
    const gpu = new SlicedGpu({ ceiling: 1 }, platform);
    gpu.run(5);
    gpu.programs.set(20, { wants: 100, isOurs: true }).set(21, { wants: 30, isOurs: true, onlyDraws: true });
    expect(gpu.mined(120)).toBe(1);
  });

  it('a new context is given way to before it shows load, and for a few seconds only if it shows none', () => {
    const gpu = new SlicedGpu({}, platform);
    gpu.run(5);
    gpu.programs.set(RIVAL, { wants: 0 });
    expect(gpu.run(noticeSeconds).at(-1)).toMatchObject({ hold: 'paused', cause: 'newcomer' });
    gpu.run(3.5);
    expect(gpu.mined(4)).toBe(1);
  });

  it('a lasting load has the GPU to itself, then its memory, and the miner comes back when it has gone', () => {
    const gpu = new SlicedGpu({ ceiling: 70 }, platform);
    gpu.run(5);
    gpu.programs.set(RIVAL, { wants: 100 });
    gpu.run(noticeSeconds);
    expect(gpu.mined(3.5)).toBe(0);
    expect(gpu.yielding).toMatchObject({ hold: 'paused', cause: 'load', reason: expect.stringContaining('70%') });
    expect(gpu.mined(120)).toBe(0);
    expect(gpu.yielding).toMatchObject({ hold: 'released', cause: 'load' });
    gpu.programs.clear();
    gpu.run(5);
    expect(gpu.mined(60)).toBe(1);
  });

  it('a program that wants 80% of the memory gets it at once from a large miner, and keeps it while idle', () => {
    const gpu = new SlicedGpu({ reserve: 20 }, { ...platform, minerGibibytes: 30 });
    gpu.run(5);
    const rival: Program = { wants: 0 };
    gpu.programs.set(RIVAL, rival);
    gpu.run(noticeSeconds);
    expect(gpu.freeBytes).toBeGreaterThan(65 * GIB);
    rival.gibibytes = 64.5;
    expect(new Set(gpu.run(60).map((verdict) => verdict?.hold))).toEqual(new Set(['released']));
    expect(gpu.yielding?.cause).toBe('memory');
    gpu.programs.clear();
    gpu.run(5);
    expect(gpu.mined(60)).toBe(1);
  });
});

describe.each(DRIVERS)('time-slicing, with %s,', (_, platform) => {
  it.each([
    ['half its load', 0.5, 2],
    ['a fortieth of its load', 0.025, platform.creditsOne ? 31 : 2],
    ['no load at all', 0.001, 31],
  ])('does not hold a program that shows %s under a ceiling of 70', (_, sliced, seconds) => {
    const rival = { wants: 0, sliced };
    const gpu = beside(rival, { ceiling: 70 }, platform);
    rival.wants = 90;
    gpu.run(seconds);
    expect(gpu.mined(120)).toBe(0);
  });

  it('does not hide a light program that turns heavy', () => {
    const rival = { wants: 20 };
    const gpu = beside(rival, { ceiling: 70 }, platform);
    rival.wants = 100;
    gpu.run(4);
    expect(gpu.mined(60)).toBe(0);
  });

  it('costs little beside a desktop, or a program that stays under the ceiling', () => {
    expect(beside({ wants: 6, onlyDraws: true }, {}, platform).mined(600)).toBeGreaterThan(0.9);
    expect(beside({ wants: 60 }, { ceiling: 70 }, platform).mined(600)).toBeGreaterThan(0.9);
    expect(beside({ wants: 15, sliced: 0.65 }, {}, platform).mined(600)).toBeGreaterThan(0.85);
  });
});

it('the last samples of a job that has ended are not taken for another program’s', () => {
  const gpu = new SlicedGpu({}, { samplePeriodMs: 1000 });
  gpu.programs.set(20, { wants: 100, isOurs: true });
  gpu.run(5.5);
  gpu.programs.clear();
  expect(gpu.mined(10)).toBe(1);
});

describe('hysteresis', () => {
  it('keeps a load that wavers round the ceiling from switching the miner on and off', () => {
    const rival = { wants: 0 };
    const gpu = beside(rival, { ceiling: 50 });
    rival.wants = 55;
    gpu.run(2);
    for (const wants of [45, 55, 42, 55, 45]) {
      rival.wants = wants;
      expect(gpu.mined(10)).toBe(0);
    }
    rival.wants = 30;
    gpu.run(5);
    expect(gpu.mined(20)).toBe(1);
  });

  it('bridges the short gaps of a program that works in bursts', () => {
    const rival = { wants: 0 };
    const gpu = beside(rival);
    rival.wants = 100;
    gpu.run(1);
    for (let burst = 0; burst < 20; burst++) {
      rival.wants = burst % 2 === 0 ? 0 : 100;
      expect(gpu.mined(1.5)).toBe(0);
    }
  });

  it('lets a hot GPU cool by five degrees', () => {
    const gpu = new SlicedGpu({ temperatureLimit: 80 });
    const minedAt = (celsius: number) => ((gpu.celsius = celsius), gpu.run(2.5), gpu.mined(10));
    expect([80, 81, 78, 76, 75, 80].map(minedAt)).toEqual([1, 0, 0, 0, 1, 1]);
  });

  it('does not take back the memory that would breach the reserve again', () => {
    const rival = { wants: 0, gibibytes: 1 };
    const gpu = beside(rival, { reserve: 10 });
    rival.gibibytes = 71.5;
    expect(gpu.mined(60)).toBe(0);
  });
});

describe('the settings', () => {
  it('let any load pass at a ceiling of 100, and any heat with no limit', () => {
    const gpu = beside({ wants: 100 }, { ceiling: 100, temperatureLimit: null });
    gpu.celsius = 99;
    expect(gpu.mined(120)).toBe(1);
  });

  it('take effect during a yield', () => {
    const rival = { wants: 0 };
    const gpu = beside(rival);
    rival.wants = 100;
    gpu.run(10);
    gpu.settings.ceiling = 100;
    gpu.run(2.5);
    expect(gpu.mined(10)).toBe(1);
  });
});

describe.each(FALLBACKS)('the whole device’s load, in %s,', (_, platform) => {
  it('is said to be used, and is not passed off as the others’', () => {
    const { seen } = beside({ wants: 0 }, {}, platform);
    expect(seen).toMatchObject({ attribution: 'device', others: 1, otherLoad: null });
  });

  it('does not take the miner’s own load for that of an idle program', () => {
    const verdicts = beside({ wants: 0 }, {}, platform).run(300);
    expect(new Set(verdicts.map((verdict) => verdict?.cause))).toEqual(new Set([undefined, 'look']));
    expect(verdicts.filter((verdict) => !verdict).length / verdicts.length).toBeGreaterThan(0.7);
  });

  it('shows an open context that wakes', () => {
    const rival = { wants: 0 };
    const gpu = beside(rival, { ceiling: 70 }, platform);
    rival.wants = 100;
    gpu.run(6);
    expect(gpu.mined(120)).toBe(0);
  });
});

it('says "unavailable" and never zero where the driver lists no processes, and still minds the heat', () => {
  const gpu = beside({ wants: 100 }, {}, { hides: ['compute', 'graphics', 'loads', 'load', 'milliwatts'] });
  expect(gpu.mined(60)).toBe(1);
  expect(gpu.seen).toMatchObject({
    attribution: 'unavailable',
    load: null,
    otherLoad: null,
    others: null,
    watts: null,
  });
  gpu.celsius = 95;
  expect(gpu.run(0.1)).toMatchObject([{ cause: 'temperature' }]);
});
