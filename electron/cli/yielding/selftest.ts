/** What giving way rests on, checked against the real driver. */
import assert from 'node:assert/strict';
import { addon } from '../../addon/addon.ts';
import type { GpuSample } from '../../addon/nvml.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { gpuUuid, releaseGpu } from '../../devices/inventory.ts';
import { resourcesOf } from '../../ising/footprint.ts';
import { UNIT, randomBatch, regularGraph } from '../../ising/generated.ts';
import { Sampler, samplerOptions } from '../../ising/sampler.ts';
import { finish } from '../../platform/work.ts';
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import { Random } from '../../workbook/numeric/random.ts';

const NO_GPU = { skipped: 'it needs a GPU' };

/** Calls `meanwhile` while a sampler is open. */
async function annealed(compute: ComputeOptions, meanwhile: () => unknown): Promise<Float64Array> {
  const random = new Random(1);
  const options = samplerOptions(resourcesOf(compute), { method: 'msa', tier: 'shared', reads: 128, seed: 1 });
  using sampler = new Sampler(randomBatch(regularGraph(3500, 20, random), UNIT, random), options);
  await meanwhile();
  return finish(sampler.anneal(Float64Array.of(0.2, 0.5, 1)));
}

const release: SelfTest = async (compute) => {
  if (compute.backend === 'cpu') return NO_GPU;
  const before = await annealed(compute, () => assert(!releaseGpu(compute.device), 'a context in use was destroyed'));
  assert(releaseGpu(compute.device), 'an unused context was kept');
  assert.deepEqual(await annealed(compute, () => {}), before, 'the new context gives other energies');
  return 'a context is destroyed only once it is unused, and the next gives the same energies';
};

const contexts: SelfTest = async (compute) => {
  if (compute.backend === 'cpu') return NO_GPU;
  const samples: GpuSample['compute'][] = [];
  const look = async () => samples.push((await addon().sampleGpu(gpuUuid(compute)!, 0n)).compute);
  await annealed(compute, look);
  releaseGpu(compute.device);
  await look();
  const [open, released] = samples;
  if (!open?.length || !released) return { skipped: 'NVML lists no processes here' };
  const own = open.find(({ pid }) => pid === process.pid);
  if (!own) return { skipped: 'NVML knows this process by another id, as in a container' };
  assert(!released.some(({ pid }) => pid === own.pid), 'NVML still lists the context that was released');
  return 'NVML lists this process while it has a context, and not after a release or for asking';
};

export const YIELD_SELF_TESTS = { 'yield.release': release, 'yield.contexts': contexts };
