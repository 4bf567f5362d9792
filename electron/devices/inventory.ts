import { availableParallelism, cpus, totalmem } from 'node:os';
import { addon, loadedAddon } from '../addon/addon.ts';
import type { ComputeOptions, Inventory } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { readYieldSettings } from './yield-settings.ts';

const OLDEST_CAPABILITY = 7.5;

/** For the driver's own needs, such as loading a kernel. */
export const SPARE_GPU_BYTES = 128 * 2 ** 20;

/** Why the device cannot be used, or null if it can. */
export function gpuObstacle(device: number): string | null {
  const { found, absence } = addon().findGpus();
  if (found.length === 0) return absence;
  const gpu = found[device];
  if (!gpu) return `There is no GPU ${device}: they are numbered from 0 to ${found.length - 1}.`;
  if (gpu.major + gpu.minor / 10 >= OLDEST_CAPABILITY) return null;
  return `The ${gpu.name} has compute capability ${gpu.major}.${gpu.minor}, and ${OLDEST_CAPABILITY} or later is needed, which began with the GeForce GTX 16 and RTX 20 series.`;
}

/** Turns `auto` into `cpu` where there is no GPU, and refuses `cuda` there. */
export function settleBackend(options: ComputeOptions): ComputeOptions & { cpuReason: string | null } {
  if (options.backend === 'cpu')
    return { ...options, cpuReason: options.cpuReason ?? 'The CPU back end was asked for.' };
  const cpuReason = gpuObstacle(options.device);
  if (cpuReason === null) return { ...options, cpuReason };
  if (options.backend === 'cuda') {
    throw new Refusal(cpuReason).within('The CUDA back end cannot run');
  }
  return { ...options, backend: 'cpu', cpuReason };
}

export function inventory(): Inventory {
  const { found, driverCuda, constrained } = addon().findGpus();
  const cuda = `${Math.floor(driverCuda / 1000)}.${Math.floor((driverCuda % 1000) / 10)}`;
  return {
    cpu: {
      name: cpus()[0]?.model.trim() ?? 'CPU',
      threads: availableParallelism(),
      vectors: addon().vectorExtension(),
    },
    gpus: found.map(({ major, minor, uuid, ...gpu }, index) => ({
      index,
      ...gpu,
      computeCapability: `${major}.${minor}`,
    })),
    driver: driverCuda === 0 ? null : { version: addon().driverVersion() || 'unknown', cuda },
    cpuReason: found.some((_, index) => gpuObstacle(index) === null) ? null : gpuObstacle(0),
    constrained,
  };
}

/** In bytes. A container may allow less than the machine has. */
export const hostMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

export const freeGpuMemory = (device: number): number => addon().freeGpuMemory(device);

/** What a job or a miner may still take: the free memory, less the share that the user leaves free. */
export function usableGpuMemory(device: number): number {
  const free = freeGpuMemory(device);
  const { memoryBytes } = addon().findGpus().found[device]!;
  return Math.max(0, free - Math.ceil((memoryBytes * readYieldSettings(warpsheetHome()).reserve) / 100));
}

/** Gives back all that this process holds on the GPU. False, with nothing done, while an engine is using it. */
export const releaseGpu = (device: number): boolean => loadedAddon()?.releaseGpu(device) ?? true;

/** The name that every process knows a GPU by, whatever its number there. Null for work on the CPU. */
export const gpuUuid = ({ backend, device }: ComputeOptions): string | null =>
  backend === 'cpu' ? null : (loadedAddon()?.findGpus().found[device]?.uuid ?? null);
