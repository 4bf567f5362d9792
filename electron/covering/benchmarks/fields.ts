/** The benchmarks of the covering engine. docs/covering-engine.md says what each measures. */
import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import { cell as cellSchema, type Cell } from '../../api/covering.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { Refusal } from '../../api/refusal.ts';
import { medianOf, secondsOf, type Benchmark } from '../../ising/benchmarks/benchmarks.ts';
import { finish } from '../../platform/work.ts';
import { counted } from '../../platform/file-faults.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { randomPoints } from '../checks/parity.ts';
import { axesOf } from '../checks/selftest.ts';
import { Fields } from '../engine/fields.ts';
import { planFields } from '../engine/plan.ts';
import { singleWords } from '../passes/atoms.ts';
import { LOSS_WAYS, Losses } from '../passes/losses.ts';
import { complete } from '../passes/peel.ts';
import { isValid } from '../verifier/verify.ts';

const hamming = (size: number, count: number, radius: number): Cell =>
  cellSchema.parse({ axes: axesOf(size, count), radius });

/** A benchmark has the GPU to itself, so no share of the memory is left free. */
const open = (cell: Cell, compute: ComputeOptions): Fields =>
  new Fields(cell, planFields(cell, { deviceBudget: Number.MAX_SAFE_INTEGER }, compute));

/** Random words, as many as cover a point `density` times on average. At 1, a third of the space is left uncovered. */
function scatter(fields: Fields, density: number, random: Random): Float64Array {
  const { points, ballSize } = fields.space;
  const words = randomPoints(points, Math.ceil((density * points) / ballSize), random);
  finish(fields.add(words));
  return words;
}

const skippedIfRefused =
  (benchmark: Benchmark): Benchmark =>
  (compute) => {
    try {
      return benchmark(compute);
    } catch (error) {
      if (error instanceof Refusal) return { skipped: error.message.replace(/^The(.*)\.$/, 'the$1') };
      throw error;
    }
  };

const gainMap = (cell: Cell): Benchmark =>
  skippedIfRefused((compute) => {
    using fields = open(cell, compute);
    const { backend, placement } = fields.plan;
    const random = new Random(1);
    const words = scatter(fields, 1, random);
    equal(finish(fields.drift(words)), 0, 'The transform of the words differs from the walks of their balls.');
    const probes = randomPoints(fields.space.points, 64, random);
    const expected = finish(fields.gather('gain', probes));
    const timedMap = (): number => {
      let gains: Float64Array | undefined;
      const seconds = secondsOf(() => {
        finish(fields.map('gain'));
        gains = finish(fields.read('map', probes));
      });
      deepStrictEqual(gains, expected, 'The gain map differs from the gathers.');
      return seconds;
    };
    const note = backend === 'cuda' ? `counts on the ${placement.counts}, map on the ${placement.map}` : '';
    return { value: 1000 * medianOf(backend === 'cuda' ? 9 : 3, timedMap), backend, note };
  });

const lossPass = (cell: Cell, way: keyof typeof LOSS_WAYS): Benchmark =>
  skippedIfRefused((compute) => {
    using fields = open(cell, compute);
    const words = scatter(fields, 5, new Random(1));
    const expected = finish(LOSS_WAYS[way === 'map' ? 'gather' : 'map'](fields, words));
    deepStrictEqual(finish(LOSS_WAYS[way](fields, words)), expected, 'Two ways to the losses differ.');
    const seconds = medianOf(5, () => secondsOf(() => finish(LOSS_WAYS[way](fields, words))));
    return { value: 1000 * seconds, backend: fields.plan.backend, note: `${counted(words.length)} words` };
  });

/** From before the fields are allocated until the verifier has passed the cover. */
const greedyCover = (cell: Cell): Benchmark =>
  skippedIfRefused((compute) => {
    const plan = planFields(cell, {}, compute);
    if (plan.backend === 'cpu') return { skipped: 'it takes a CPU many minutes' };
    const start = performance.now();
    using fields = new Fields(cell, plan);
    finish(complete({ fields, atomOf: singleWords, losses: new Losses(fields), random: new Random(1) }));
    const verifying = secondsOf(() => ok(finish(isValid(cell, fields.words())), 'The verifier refused the cover.'));
    const note = `${counted(fields.size)} words from ${fields.maps} maps; ${verifying.toFixed(2)} s of it to verify`;
    return { value: (performance.now() - start) / 1000, backend: plan.backend, note };
  });

export const FIELD_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'cover.gain.k8_9_4.ms': gainMap(hamming(8, 9, 4)),
  'cover.gain.k10_9_5.ms': gainMap(hamming(10, 9, 5)),
  'cover.gain.k10_10_5.ms': gainMap(hamming(10, 10, 5)),
  'cover.greedy.k8_9_4.s': greedyCover(hamming(8, 9, 4)),
  'cover.loss.map.k7_8_4.ms': lossPass(hamming(7, 8, 4), 'map'),
  'cover.loss.gather.k7_8_4.ms': lossPass(hamming(7, 8, 4), 'gather'),
  'cover.loss.owners.k7_8_4.ms': lossPass(hamming(7, 8, 4), 'owners'),
};
