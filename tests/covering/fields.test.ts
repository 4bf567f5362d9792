import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { cell, GOALS, METRICS } from '../../electron/api/covering.ts';
import { knownBounds } from '../../electron/covering/bounds/bounds.ts';
import { checkParity, randomPoints } from '../../electron/covering/checks/parity.ts';
import { axesOf, FIELD_SELF_TESTS } from '../../electron/covering/checks/selftest.ts';
import { layOutOnGpu, planFields } from '../../electron/covering/engine/plan.ts';
import { describeSpace } from '../../electron/covering/engine/space.ts';
import { verifyByDefinition } from '../../electron/covering/verifier/verify.ts';
import { gpuObstacle } from '../../electron/devices/inventory.ts';
import { finish } from '../../electron/platform/work.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import { open } from './field-support.ts';

const GIB = 2 ** 30;

describe('the fields', () => {
  const { 'cover.fields.streaming': streaming, ...others } = FIELD_SELF_TESTS;
  for (const [name, test] of Object.entries(others)) {
    itOnEachBackend(`pass ${name}`, (compute) => expect(test(compute)).toBeTypeOf('string'));
  }

  it.skipIf(gpuObstacle(0) !== null)('are the same when streamed from the host', () => {
    expect(streaming!({ backend: 'cuda', device: 0 })).toBeTypeOf('string');
  });

  itOnEachBackend('equal brute force on random small cells', (compute) => {
    const random = new Random(1);
    for (let turn = 0; turn < 150; turn++) {
      const count = random.between(1, 4);
      const axes = Array.from({ length: count }, () => random.between(2, [60, 12, 6, 4][count - 1]!));
      const [metric, goal] = [random.pick(METRICS), random.pick(GOALS)];
      const input = { axes, metric, goal, radius: random.between(0, 24 / count), multiplicity: random.between(1, 3) };
      using fields = open(input, compute);
      expect(() => checkParity(fields, random), JSON.stringify(input)).not.toThrow();
    }
  });

  itOnEachBackend('take more words than one batch holds', (compute) => {
    using fields = open({ axes: [300, 300], radius: 1, metric: 'torus_linf', multiplicity: 9 }, compute);
    const every = Float64Array.from({ length: 90_000 }, (_, point) => point);
    finish(fields.add(every));
    expect(finish(fields.count(9))).toBe(90_000);
    expect(finish(fields.drift(every))).toBe(0);
    expect(finish(fields.gather('loss', every))).toEqual(new Float64Array(90_000).fill(9));
  });

  itOnEachBackend('count more words on a point than a byte holds', (compute) => {
    using fields = open({ axes: [30, 30], radius: 2 }, compute);
    finish(fields.add(Float64Array.from({ length: 700 }, (_, point) => point)));
    expect(finish(fields.count(700))).toBe(900);
  });

  itOnEachBackend('equal the walks of balls where the transform takes five passes', (compute) => {
    using fields = open({ axes: [3, 35, 31, 7, 9, 11, 13], radius: 2 }, compute);
    const words = randomPoints(fields.space.points, 300, new Random(1));
    finish(fields.add(words));
    expect(finish(fields.drift(words))).toBe(0);
  });

  it('pause during long work, and complete a change that was dropped half-way', () => {
    using fields = open({ axes: axesOf(7, 7), radius: 3 }, CPU, 1);
    const words = randomPoints(fields.space.points, 400, new Random(1));
    const adding = fields.add(words);
    expect([adding.next(), adding.next(), adding.next()].map(({ done }) => done)).toEqual([false, false, false]);
    expect(finish(fields.drift(words))).toBe(0);

    const mapping = fields.map('gain');
    mapping.next();
    mapping.next();
    expect(() => finish(fields.maximum())).toThrow('There is no map.');
    expect(finish(fields.drift(words))).toBe(0);
  });

  it('refuse a change that would corrupt the counts, and stay as they were', () => {
    using fields = open({ axes: [4, 4], radius: 1 });
    finish(fields.add(Float64Array.of(5)));
    expect(() => finish(fields.add(Float64Array.of(1, 5)))).toThrow('held already');
    expect(() => finish(fields.add(Float64Array.of(1, 1)))).toThrow('repeated');
    expect(() => finish(fields.remove(Float64Array.of(5, 6)))).toThrow('not held');
    for (const point of [-1, 16, 0.5, NaN]) expect(() => finish(fields.add(Float64Array.of(point)))).toThrow('outside');
    expect([...fields.words()]).toEqual([5]);
    expect(finish(fields.violation())).toBe(16 - 7);
  });

  it('throw on wrong arguments', () => {
    const native = { axes: [4, 4], radius: 1, plugin: 'hamming' };
    const placement = { counts: 'host', map: 'host' } as const;
    const options = { ...CPU, backend: 'cpu', threads: 1, goal: 'covering', multiplicity: 1, placement } as const;
    const { CoveringFields } = addon();
    for (const primes of [
      [2, 5],
      [9, 11],
      [11, 7],
    ] as const) {
      expect(() => new CoveringFields(native, { ...options, primes })).toThrow(RangeError);
    }
    const fields = new CoveringFields(native, options);
    const methods = ['holds', 'add', 'remove', 'gather', 'ownedLosses', 'drift', 'map', 'histogram', 'extract', 'read'];
    for (const wrong of [undefined, null, 'x', -1, {}, [1], new Uint8Array(8)]) {
      for (const method of methods) {
        expect(() => Reflect.apply(Reflect.get(fields, method), fields, [wrong, wrong]), method).toThrow();
      }
      expect(() => addon().describeSpace({ ...native, axes: [wrong] } as never)).toThrow();
    }
    fields.close();
    expect(() => fields.advance()).toThrow('closed');
  });
});

describe('a space', () => {
  it('has the ball sizes that the formulas give, up to 32 axes and 2^40 points', () => {
    const ballSize = (input: object) => describeSpace(cell.parse(input)).ballSize;
    expect(ballSize({ axes: axesOf(8, 9), radius: 4 })).toBe(1 + 9 * 7 + 36 * 49 + 84 * 343 + 126 * 2401);
    expect(ballSize({ axes: axesOf(2, 32), radius: 2 })).toBe(1 + 32 + 496);
    expect(ballSize({ axes: axesOf(4, 20), radius: 19 })).toBe(2 ** 40 - 3 ** 20);
    expect(ballSize({ axes: [99, 99], radius: 7, metric: 'lee' })).toBe(2 * 49 + 2 * 7 + 1);
    expect(ballSize({ axes: [99, 4], radius: 3, metric: 'grid_linf' })).toBe(7 * 4);
  });

  it('have the ball of a corner counted as the definition has it', () => {
    const random = new Random(2);
    for (let turn = 0; turn < 100; turn++) {
      const axes = Array.from({ length: random.between(1, 3) }, () => random.between(2, 8));
      const input = cell.parse({ axes, radius: random.between(0, 6), metric: random.pick(METRICS) });
      const { coveredOnce } = finish(verifyByDefinition(input, Float64Array.of(0)));
      expect(describeSpace(input).cornerBallSize, JSON.stringify(input)).toBe(coveredOnce);
    }
  });

  it('have the known minimum of kings on a torus as their bound, in either order of the axes', () => {
    for (let rows = 3; rows <= 13; rows++) {
      for (let columns = 3; columns <= 13; columns++) {
        const kings = cell.parse({ axes: [rows, columns], radius: 1, metric: 'torus_linf' });
        expect(describeSpace(kings).fewestWords, `${rows}x${columns}`).toBe(knownBounds(kings)!.lower);
      }
    }
  });

  it('has the symmetries of its metric', () => {
    const axes = (metric: string) => describeSpace(cell.parse({ axes: [5, 7, 5], radius: 1, metric })).axes;
    expect(axes('hamming').map(({ kind }) => kind)).toEqual([0, 1, 0]);
    expect(axes('hamming')[0]).toMatchObject({ wraps: true, flat: true });
    expect(axes('lee')[0]).toMatchObject({ wraps: true, flat: false });
    expect(axes('grid_linf')[0]).toMatchObject({ wraps: false, flat: false });
  });
});

describe('placement', () => {
  const footprint = { counts: 4 * GIB, map: 8 * GIB, working: GIB };
  const room = (budget: number, device = 80, host = 100) => ({
    budget: budget * GIB,
    device: device * GIB,
    host: host * GIB,
  });

  it('fills the budget with the counts first', () => {
    expect(layOutOnGpu(footprint, room(12))).toMatchObject({ deviceBytes: 13 * GIB, hostBytes: 0, owners: false });
    expect(layOutOnGpu(footprint, room(32)).owners).toBe(true);
    expect(layOutOnGpu(footprint, room(11)).placement).toEqual({ counts: 'device', map: 'host' });
    expect(layOutOnGpu(footprint, room(99, 12)).placement).toEqual({ counts: 'device', map: 'host' });
    expect(layOutOnGpu(footprint, room(3))).toMatchObject({ deviceBytes: GIB, hostBytes: 12 * GIB });
  });

  it('lets each field be overridden', () => {
    expect(layOutOnGpu(footprint, room(8), { counts: 'host' }).placement).toEqual({ counts: 'host', map: 'device' });
    expect(layOutOnGpu(footprint, room(8), { map: 'device' }).placement).toEqual({ counts: 'host', map: 'device' });
    expect(() => layOutOnGpu(footprint, room(8, 8), { map: 'device' })).toThrow('9.0 GiB on the GPU');
  });

  it('refuses what fits nowhere, with the memory that it needs', () => {
    expect(() => layOutOnGpu(footprint, room(5, 8, 6))).toThrow('The cell needs 13.0 GiB of memory');
    const plan = (radius: number) => () => planFields(cell.parse({ axes: axesOf(4, 20), radius }), {}, CPU);
    expect(plan(5)).toThrow('The cell needs 8.0 TiB of memory');
    // A ball past the first prime takes a third plane.
    expect(plan(12)).toThrow('The cell needs 12.0 TiB of memory');
  });
});
