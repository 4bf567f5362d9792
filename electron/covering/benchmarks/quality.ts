/** How small a verified cover the default settings find in a minute. A published size can end a search, and no more. */
import { cell as cellSchema, type Cell } from '../../api/covering.ts';
import type { Benchmark } from '../../ising/benchmarks/benchmarks.ts';
import { knownBounds } from '../bounds/bounds.ts';
import { solveChecked } from '../checks/search.ts';
import { axesOf } from '../checks/selftest.ts';

const SECONDS = 60;
const LARGEST_TORUS = 13;

/** A `settled` cell stops at the table's size. Another takes its whole minute. */
const hamming =
  (size: number, count: number, radius: number, { settled } = { settled: true }): Benchmark =>
  (compute) => {
    const cell = cellSchema.parse({ axes: axesOf(size, count), radius });
    const { upper } = knownBounds(cell)!;
    const target = settled ? upper : undefined;
    const { words, origin, seconds, backend } = solveChecked(cell, { timeLimit: SECONDS, target }, compute);
    const excess = words.length - upper;
    const distance = excess === 0 ? 'Equal to' : `${Math.abs(excess)} ${excess < 0 ? 'smaller' : 'larger'} than`;
    const note = `${distance} the table's ${upper}, after ${seconds.toFixed(2)} s, by ${origin}.`;
    return { value: words.length, backend, note };
  };

function tori(metric: string, { square }: { square: boolean }): Cell[] {
  const sides = Array.from({ length: LARGEST_TORUS - 2 }, (_, index) => index + 3);
  return sides.flatMap((rows) =>
    sides
      .filter((columns) => (square ? columns === rows : columns <= rows))
      .map((columns) => cellSchema.parse({ metric, axes: [rows, columns], radius: 1 })),
  );
}

const missedAmong =
  (cells: readonly Cell[]): Benchmark =>
  (compute) => {
    const runs = cells.map((cell) => {
      const target = knownBounds(cell)!.upper;
      return { target, ...solveChecked(cell, { timeLimit: SECONDS, target }, compute) };
    });
    const slowest = Math.max(...runs.map(({ seconds }) => seconds));
    return {
      value: runs.filter(({ words, target }) => words.length !== target).length,
      backend: runs[0]!.backend,
      note: `Of ${cells.length} tori, the slowest took ${slowest.toFixed(2)} s.`,
    };
  };

export const QUALITY_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'cover.quality.k2_9_1.words': hamming(2, 9, 1),
  'cover.quality.k2_10_1.words': hamming(2, 10, 1),
  'cover.quality.k3_5_1.words': hamming(3, 5, 1),
  'cover.quality.k3_6_1.words': hamming(3, 6, 1),
  'cover.quality.tori.lee.missed': missedAmong(tori('lee', { square: true })),
  'cover.quality.tori.kings.missed': missedAmong(tori('torus_linf', { square: false })),
  'cover.quality.k6_7_3.words': hamming(6, 7, 3, { settled: false }),
  'cover.quality.k8_9_4.words': hamming(8, 9, 4, { settled: false }),
};
