import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { MODEL_FORMATS, PROBLEMS, type ModelFormat } from '../../../electron/api/model-files.ts';
import { Refusal } from '../../../electron/api/refusal.ts';
import { objectiveOf } from '../../../electron/ising/model.ts';
import { bqm, read } from './support.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };

/** An upper-triangular Q in quarters, whose sums are exact. Its diagonal has no zero. */
const matrices = fc
  .integer({ min: 4, max: 9 })
  .chain((size) => fc.array(fc.integer({ min: -40, max: 40 }), { minLength: size * size, maxLength: size * size }))
  .map((cells) => {
    const size = Math.sqrt(cells.length);
    const at = (i: number, j: number) => (j < i ? 0 : cells[i * size + j]! / 4 || Number(i === j));
    return Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => at(i, j)));
  });

function write(q: number[][], format: ModelFormat): string {
  const entries = q.flatMap((row, i) => row.flatMap((weight, j) => (weight ? [[i, j, weight] as const] : [])));
  const couplers = entries.filter(([i, j]) => i !== j);
  const lines = (rows: readonly (readonly unknown[])[], between = ' ') =>
    rows.map((row) => `${row.join(between)}\n`).join('');
  switch (format) {
    case 'gset':
      return lines([[q.length, couplers.length], ...couplers.map(([i, j, weight]) => [i + 1, j + 1, weight])]);
    case 'biqmac-sparse':
      return lines([[q.length, entries.length], ...entries.map(([i, j, w]) => [i + 1, j + 1, i === j ? w : w / 2])]);
    case 'qbsolv':
      return lines([['p qubo 0', q.length, q.length, couplers.length], ...entries]);
    case 'dimod-coo':
      return lines([['# vartype=BINARY'], ...entries.map(([i, j, weight]) => [j, i, weight.toExponential()])], '\t');
    case 'csv-edges':
      return lines([['u', 'v', 'bias'], ...entries], ';').replaceAll('.', ',');
    case 'csv-matrix':
      return lines(q, ',');
    case 'dimod-json':
      return bqm({
        num_variables: q.length,
        num_interactions: couplers.length,
        variable_labels: q.map((_, i) => i),
        variable_type: 'BINARY',
        offset: 0,
        linear_biases: q.map((row, i) => row[i]),
        quadratic_head: couplers.map(([i]) => i),
        quadratic_tail: couplers.map(([, j]) => j),
        quadratic_biases: couplers.map(([, , weight]) => weight),
      });
  }
}

const formats = fc.constantFrom(...MODEL_FORMATS);

it('recognises a random model in every format, and gives it the objective of its matrix', () => {
  const property = fc.property(matrices, formats, fc.nat(511), (q, format, pattern) => {
    const bits = Uint8Array.from(q, (_, i) => (pattern >> i) & 1);
    const counts = (i: number, j: number) => (format === 'gset' ? bits[i]! ^ bits[j]! : bits[i]! & bits[j]!);
    const expected = q.flatMap((row, i) => row.map((weight, j) => weight * counts(i, j))).reduce((a, b) => a + b, 0);
    const file = read(write(q, format));
    expect([file.format, objectiveOf(file.model, bits)]).toEqual([format, expected]);
  });
  fc.assert(property, RUNS);
});

it('gives a sound model or a refusal of one line, whatever the damage', () => {
  const scraps = [
    ...'\n\r\t ,;"#c-.e0[]{}\0é',
    '',
    'NaN',
    '1e999',
    'p qubo',
    '99999999999999999999',
    'null',
    '__proto__',
  ];
  const damage = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(3), fc.nat(400)), fc.constantFrom(...scraps)), {
    minLength: 1,
    maxLength: 4,
  });
  const options = fc.record({ format: formats, problem: fc.constantFrom(...PROBLEMS) }, { requiredKeys: [] });
  const outcomes = { read: 0, refused: 0 };
  const property = fc.property(
    matrices,
    formats,
    damage,
    fc.oneof(fc.constant({}), options),
    (q, format, edits, given) => {
      let text = write(q, format);
      for (const [place, cut, scrap] of edits) {
        const at = place % (text.length + 1);
        text = text.slice(0, at) + scrap + text.slice(at + cut);
      }
      let model;
      try {
        model = read(text, given).model;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        expect(error.message).toMatch(/^Cannot open model\.txt: [^\n]+\.$/);
        expect(error.message.replace(/".*"|has NaN/, '')).not.toMatch(/undefined|NaN| -\d/);
        outcomes.refused++;
        return;
      }
      const { names, linear, heads, tails, weights } = model;
      expect(names.length).toBeGreaterThan(0);
      expect([new Set(names).size, linear.length]).toEqual([names.length, names.length]);
      expect([...heads, ...tails].every((end) => end < names.length)).toBe(true);
      expect(linear.every(Number.isFinite) && weights.every(Number.isFinite)).toBe(true);
      outcomes.read++;
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 3 * RUNS.numRuns });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(RUNS.numRuns / 10);
});
