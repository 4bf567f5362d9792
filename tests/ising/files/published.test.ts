import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { ModelFormat } from '../../../electron/api/model-files.ts';
import { readModelFile } from '../../../electron/ising/files/read-model.ts';
import { objectiveOf, type Model } from '../../../electron/ising/model.ts';
import { describeWithShared, sharedPath } from '../../support/shared-data.ts';

/** A plain tabu search that shares nothing with the solvers. It runs until it reaches the target or gives up. */
function search(model: Model, target: number): number {
  const { kind, linear, heads, tails, weights, names } = model;
  const neighbours = names.map((): [number, number][] => []);
  weights.forEach((weight, k) => {
    neighbours[heads[k]!]!.push([tails[k]!, weight]);
    neighbours[tails[k]!]!.push([heads[k]!, weight]);
  });
  const sign = model.sense === 'min' ? 1 : -1;
  const bits = new Uint8Array(names.length);
  // What setting a bit adds through one term, by the bit at its other end.
  const [ifClear, ifSet] = { qubo: [0, 1], ising: [-2, 2], maxcut: [1, -1] }[kind] as [number, number];
  const rise = neighbours.map((terms, i) =>
    terms.reduce((sum, [, weight]) => sum + weight * ifClear, linear[i]! * (kind === 'ising' ? 2 : 1)),
  );
  const frozenUntil = new Int32Array(names.length);
  let value = objectiveOf(model, bits);
  let best = { value, bits: bits.slice() };
  for (let step = 1, seed = 1; step < 200_000 && sign * (best.value - target) > 1e-9; step++) {
    let [choice, change] = [0, Infinity];
    for (let i = 0; i < bits.length; i++) {
      const cost = sign * (bits[i] ? -rise[i]! : rise[i]!);
      if (frozenUntil[i]! < step && cost < change) [choice, change] = [i, cost];
    }
    value += sign * change;
    bits[choice]! ^= 1;
    for (const [other, weight] of neighbours[choice]!)
      rise[other]! += (bits[choice] ? 1 : -1) * weight * (ifSet - ifClear);
    seed = (seed * 48271) % 0x7fffffff;
    frozenUntil[choice] = step + 1 + (seed % Math.min(30, names.length >> 1));
    if (sign * value < sign * best.value) best = { value, bits: bits.slice() };
  }
  return objectiveOf(model, best.bits);
}

describeWithShared('ising', 'published instances', () => {
  const instances = readFileSync(sharedPath('ising/best-known.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','))
    .map((fields) => ({
      file: fields[0]!,
      format: fields[1] as ModelFormat,
      sense: fields[2] as 'min' | 'max',
      best: Number(fields[3]),
      variables: Number(fields.at(-2)),
      isEasy: fields.at(-1) === 'reached by annealing',
    }));

  it.each(instances)('recognises $file as $format', async ({ file, format, variables }) => {
    const found = await readModelFile(sharedPath('ising', file));
    expect([found.format, found.model.names.length, found.notes.length]).toEqual([format, variables, 1]);
    const told = await readModelFile(sharedPath('ising', file), { format });
    expect(Buffer.from(told.model.weights.buffer).equals(Buffer.from(found.model.weights.buffer))).toBe(true);
  });

  it.each(instances.filter(({ isEasy }) => isEasy))('finds $best in $file', async ({ file, sense, best }) => {
    const { model } = await readModelFile(sharedPath('ising', file), { sense });
    expect(search(model, best)).toBe(best);
  });

  it.each([
    ['G1', 11624],
    ['G81', 14060],
  ])('scores the published solution of %s', async (name, cut) => {
    const { model } = await readModelFile(sharedPath(`ising/gset/${name}.txt.gz`));
    const hex = readFileSync(sharedPath(`ising/gset/${name}.solution.hex`), 'utf8').trim();
    const digits = BigInt(`0x${hex.replace('0x', '')}`)
      .toString(2)
      .padStart(model.names.length, '0');
    expect(objectiveOf(model, Uint8Array.from(digits, Number))).toBe(cut);
  });
});
