import { describe, expect, it } from 'vitest';
import type { TraceStep } from '../../electron/api/recalculation.ts';
import { laneName, lanesOf, ticksOf } from '../../renderer/sheet/inspector/timeline.ts';

const step = (start: number, milliseconds: number, placement: Partial<TraceStep> = {}) =>
  ({ evaluator: 'cpu', stream: 0, start, milliseconds, ...placement }) as TraceStep;

describe("the inspector's timeline", () => {
  it('has lanes for a GPU only if there is one, and for every stream up to the last that ran', () => {
    expect(lanesOf([step(0, 1)], false).map(laneName)).toEqual(['Reference', 'CPU']);
    expect(lanesOf([], true).map(laneName).slice(2)).toEqual(['GPU worker', 'GPU stream 1']);
    const lanes = lanesOf([step(0, 1, { evaluator: 'gpu', stream: 1 })], false);
    expect(lanes.map(({ bars }) => bars.length)).toEqual([0, 0, 0, 0, 1]);
  });

  it('stacks steps that overlap, no more than three deep, and counts shared time once', () => {
    const { tracks, bars, busy } = lanesOf([step(0, 4), step(1, 2), step(2, 3), step(2, 1), step(7, 1)], false)[1]!;
    expect([tracks, bars.map(({ track }) => track), busy]).toEqual([3, [0, 1, 2, 1, 0], 6]);
  });

  it.each([
    [9.5, ['0', '2 ms', '4 ms', '6 ms', '8 ms']],
    [0.13, ['0', '50 µs', '100 µs']],
    [1400, ['0', '0.5 s', '1 s']],
    [0.001, ['0', '0.2 µs', '0.4 µs', '0.6 µs', '0.8 µs']],
  ])('marks %f ms with round times', (milliseconds, labels) => {
    expect(ticksOf(milliseconds, 5).map(({ label }) => label)).toEqual(labels);
  });
});
