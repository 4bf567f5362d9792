/** Holds every operation of the fields to brute force. */
import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import { HASHED_RANKS } from '../../addon/covering.ts';
import { finish } from '../../platform/work.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import type { Fields } from '../engine/fields.ts';
import { ReferenceFields } from './reference.ts';

/** Up to this many points, each value of a map is checked by brute force. Beyond it, a sample is. */
const WHOLLY_CHECKED = 1000;
const SAMPLE = 24;

export function randomPoints(points: number, count: number, random: Random): Float64Array {
  const chosen = new Set<number>();
  // One draw has only 32 bits.
  const draw = () => Math.floor((random.next() + random.next() / 2 ** 32) * points);
  while (chosen.size < Math.min(count, points)) chosen.add(draw());
  return Float64Array.from(chosen);
}

function checkQueries(fields: Fields, every: Float64Array, map: Float64Array, random: Random): void {
  const highest = map.reduce((a, b) => Math.max(a, b));
  equal(finish(fields.maximum()), highest, 'the maximum differs');

  const value = map[random.between(0, map.length - 1)]!;
  const [widthBits, binCount] = [random.between(0, 2), random.between(1, 9)];
  const bins = new Float64Array(binCount);
  for (const each of map) if (each >= value) bins[Math.min((each - value) >> widthBits, binCount - 1)]!++;
  deepStrictEqual(finish(fields.histogram('map', value, widthBits, binCount)), bins, 'the histogram differs');

  const rankCut = random.between(0, map.length);
  const points = every.filter((point) => map[point]! > value || (map[point] === value && point < rankCut));
  const extraction = { found: points.length, points, values: points.map((point) => map[point]!) };
  const extracted = finish(fields.extract({ value, rankCut, salt: 0 }, points.length));
  deepStrictEqual(extracted, extraction, 'the extraction differs');
  const top = finish(fields.extract({ value: highest, rankCut: HASHED_RANKS, salt: 7 }, map.length));
  const highestPoints = every.filter((point) => map[point] === highest);
  deepStrictEqual(top.points.toSorted(), highestPoints, 'the highest points differ');
}

function checkState(fields: Fields, reference: ReferenceFields, random: Random): void {
  const { cell, space } = fields;
  const every = Float64Array.from(reference.counts.keys());
  const words = fields.words();
  deepStrictEqual(finish(fields.read('counts', every)), reference.counts, 'the counts differ');
  equal(finish(fields.violation()), reference.violation(), 'the violation differs');
  equal(finish(fields.count(1)), reference.counts.filter((count) => count === 1).length, 'a count differs');
  equal(finish(fields.drift(words)), 0, 'the recount differs');
  equal(finish(fields.drift(words.subarray(1))), reference.ball(words[0]!).length, 'a missing word went unnoticed');

  const checked = space.points <= WHOLLY_CHECKED ? every : randomPoints(space.points, SAMPLE, random);
  for (const measure of ['gain', 'loss'] as const) {
    const expected = checked.map((point) => reference.measure(measure, point, space.ballSize));
    finish(fields.map(measure));
    const map = finish(fields.read('map', every));
    deepStrictEqual(finish(fields.read('map', checked)), expected, `the ${measure} map differs`);
    deepStrictEqual(finish(fields.gather(measure, checked)), expected, `a gathered ${measure} differs`);
    deepStrictEqual(finish(fields.gather(measure, every)), map, `the ${measure} map differs from the gathers`);
    checkQueries(fields, every, map, random);
  }
  if (cell.goal === 'covering' && cell.multiplicity === 1) {
    const losses = words.map((word) => reference.measure('loss', word, space.ballSize));
    deepStrictEqual(finish(fields.ownedLosses(words)), losses, 'the losses by owner differ');
  }
}

/** Takes empty fields through two sets of random words. Throws at the first difference. */
export function checkParity(fields: Fields, random: Random): void {
  const { cell, space } = fields;
  const reference = new ReferenceFields(cell);
  ok(reference.ball(space.points >> 1).length <= space.ballSize, 'a ball is larger than the bound');
  const size = Math.min(SAMPLE, Math.ceil((cell.multiplicity * space.points) / space.ballSize) + 1);
  for (let turn = 0; turn < 2; turn++) {
    const kept = fields.words().filter(() => random.chance(0.5));
    const words = Float64Array.from(new Set([...kept, ...randomPoints(space.points, size, random)]));
    reference.change(fields.words(), -1);
    reference.change(words, 1);
    finish(fields.assign(words));
    checkState(fields, reference, random);
  }
}
