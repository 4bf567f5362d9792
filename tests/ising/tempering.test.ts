import { expect, it, onTestFinished, vi } from 'vitest';
import { solverSettings } from '../../electron/api/ising.ts';
import { readModel } from '../../electron/ising/files/read-model.ts';
import { Sampler } from '../../electron/ising/sampler.ts';
import { Solver } from '../../electron/ising/solver.ts';
import { CPU } from '../support/backends.ts';
import { asGset, tangle } from '../support/max-cut.ts';

it('ends a tempering the same from wherever a slow machine saved it', () => {
  // Each call makes one sweep, and each step one call.
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 1));
  vi.spyOn(Sampler.prototype, 'stride', 'get').mockReturnValue(1);
  onTestFinished(() => void vi.restoreAllMocks());

  const { model } = readModel(Buffer.from(asGset(tangle(60))), 'graph.txt', { format: 'gset' });
  const settings = solverSettings.parse({ algorithm: 'pt', reads: 32, sweeps: 100, seed: 5 });
  const ending = (state?: Uint8Array, saves?: Uint8Array[]) => {
    using solver = new Solver(model, settings, CPU, state);
    while (solver.step()) saves?.push(solver.save());
    return JSON.stringify([solver.best, solver.progress().distribution]);
  };
  const saves: Uint8Array[] = [];
  const unbroken = ending(undefined, saves);
  expect(new Set(saves.slice(-100).map((state) => ending(state)))).toEqual(new Set([unbroken]));
});
