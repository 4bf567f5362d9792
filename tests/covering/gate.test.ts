import { expect, it } from 'vitest';
import { cell } from '../../electron/api/covering.ts';
import { GatedSearch, wordsIn } from '../../electron/covering/job-search.ts';
import type { Found, SearchEnd, Solver } from '../../electron/covering/solver-types.ts';

/** On the cube, two opposite corners are the smallest cover. */
const CUBE = cell.parse({ axes: [2, 2, 2], radius: 1 });

/** Claims one code at each step, and ends with the last. */
function claiming(codes: number[][], end: SearchEnd | null): Solver {
  const solver = {
    plan: { backend: 'cpu', cpuReason: '', hostBytes: 0, deviceBytes: 0, ballSize: 4, threads: 1, seconds: 1 } as const,
    best: null as Found | null,
    step() {
      if (codes.length > 0) solver.best = { words: Float64Array.from(codes.shift()!), origin: 'a test' };
      return codes.length === 0 ? end : null;
    },
    progress: () => ({ seconds: 0, fraction: 0, counters: {} }),
    save: () => new Uint8Array(),
    [Symbol.dispose]() {},
  };
  return solver;
}

function run(search: GatedSearch): string {
  for (;;) {
    const end = search.step();
    if (end !== null) return end;
  }
}

it('lets no false code through, nor a proof that rests on one', () => {
  using search = new GatedSearch(
    CUBE,
    claiming(
      [
        [0, 1, 7],
        [0, 3],
      ],
      'proved',
    ),
  );
  expect(() => run(search)).toThrow('the verifier rejected a covering of 2 words');
  expect([...wordsIn(search.best!.solution)]).toEqual([0, 1, 7]);
  expect(search.progress().counters).not.toHaveProperty('proof');
});

it('ends only once the last code has passed, and tells the lower bound from a target', () => {
  const codes = () => [
    [0, 1, 2, 7],
    [0, 1, 7],
    [0, 7],
  ];
  using search = new GatedSearch(CUBE, claiming(codes(), 'target'), 2);
  expect([run(search), search.best?.objective]).toEqual(['bound', 2]);
  expect(run(new GatedSearch(CUBE, claiming(codes().slice(0, 2), 'target'), 2))).toBe('target');
});

it('checks the newest code before a cancel', () => {
  using search = new GatedSearch(
    CUBE,
    claiming(
      [
        [0, 1, 7],
        [0, 7],
      ],
      null,
    ),
  );
  search.step();
  search.step();
  search.stop();
  expect(search.best?.objective).toBe(2);
});
