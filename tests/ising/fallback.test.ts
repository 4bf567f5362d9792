/** What happens when a GPU is there and refuses. The card is made up, and the CPU's kernels are real. */
import { describe, expect, it, vi } from 'vitest';
import type { Batch, SamplerOptions } from '../../electron/addon/ising.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import { model, solve } from './support.ts';

const card = vi.hoisted(() => ({ memoryBytes: 0, freeBytes: 0, major: 0, fault: new Error() }));

vi.mock(import('../../electron/addon/addon.ts'), async (original) => {
  const module = await original();
  const real = module.addon();
  const gpu = { name: 'Small Card', sharedMemoryBytes: 2 ** 16, minor: 0, multiprocessors: 30, watchdog: false };
  const overrides = {
    findGpus: () => ({ found: [{ ...gpu, ...card }], driverCuda: 13000, absence: '', constrained: false }),
    freeGpuMemory: () => card.freeBytes,
    IsingSampler: function (batch: Batch, options: SamplerOptions) {
      if (options.backend === 'cuda') throw card.fault;
      return new real.IsingSampler(batch, options);
    },
  };
  return { ...module, addon: () => Object.setPrototypeOf(overrides, real) };
});

const TRIANGLE = model(
  'maxcut',
  [0, 0, 0],
  [
    [0, 1, 1],
    [1, 2, 2],
    [0, 2, 4],
  ],
  { sense: 'max' },
);

function solveOn(backend: 'auto' | 'cuda', flaw: Partial<typeof card>) {
  Object.assign(card, { memoryBytes: 2 ** 33, freeBytes: 2 ** 33, major: 9, fault: new Error('unforeseen') }, flaw);
  return solve(TRIANGLE, { sweeps: 50 }, undefined, { backend, device: 0 });
}

const unavailable = Object.assign(new Error('The GPU is busy.'), { code: 'GPU_UNAVAILABLE' });

describe.each([
  ['is too old', { major: 6 }, /Small Card has compute capability 6\.0/],
  ['is too small', { memoryBytes: 100 }, /can be used on the Small Card/],
  ['is filled by another program', { freeBytes: 0 }, /0 MiB can be used on the Small Card/],
  ['cannot be opened', { fault: unavailable }, /The GPU is busy/],
])('with a GPU that %s', (_, flaw, reason) => {
  it('auto solves on the CPU and says why', () => {
    const plan = { backend: 'cpu', cpuReason: expect.stringMatching(reason) };
    expect(solveOn('auto', flaw)).toMatchObject({ objective: 6, plan });
  });

  it('cuda is refused', () => {
    expect(() => solveOn('cuda', flaw)).toThrow(Refusal);
    expect(() => solveOn('cuda', flaw)).toThrow(reason);
  });
});

it('does not hide a fault of ours behind the CPU', () => {
  expect(() => solveOn('auto', {})).toThrow('unforeseen');
});
