/** What a sampler will allocate, byte for byte. The capacity grid and the check of each model both count with this. */
import { availableParallelism } from 'node:os';
import type { Graph, Method } from '../addon/ising.ts';
import type { Backend, ComputeOptions } from '../api/devices.ts';
import type { Precision, Tier } from '../api/ising.ts';
import { SPARE_GPU_BYTES, hostMemory, inventory, settleBackend, usableGpuMemory } from '../devices/inventory.ts';
import { roundUp } from './numbers.ts';

/** The kernels' indexes are 32 bits. */
export const MAX_VARIABLES = 2 ** 26;
export const MAX_COUPLERS = 2 ** 29;

/** A word holds one spin of this many reads. */
export const LANES = 32;

/** What is left is for the driver and the display, or for the host's own copies of the model. */
const USABLE_SHARE = { cuda: 0.9, cpu: 0.25 };

const THRESHOLD_TABLE_BYTES = 2048;
const COUPLING_BITS: Record<Precision, number> = { binary: 2, int8: 8, int32: 32, float32: 32 };

export interface Resources {
  readonly backend: Backend;
  readonly device: number;
  readonly name: string;
  readonly availableBytes: number;
  /** Multiprocessors or threads. */
  readonly instances: number;
  readonly sharedBytes: number;
}

export function resourcesOf(compute: ComputeOptions): Resources {
  const { device } = compute;
  const backend = settleBackend(compute).cpuReason === null ? 'cuda' : 'cpu';
  const usable = (bytes: number): number => Math.floor(bytes * USABLE_SHARE[backend]);
  const { cpu, gpus } = inventory();
  if (backend === 'cpu') {
    const availableBytes = usable(hostMemory());
    return { backend, device, name: cpu.name, availableBytes, instances: availableParallelism(), sharedBytes: 0 };
  }
  const { name, memoryBytes, multiprocessors: instances, sharedMemoryBytes: sharedBytes } = gpus[device]!;
  return { backend, device, name, availableBytes: usable(memoryBytes), instances, sharedBytes };
}

/** Other programs may hold part of the GPU. */
export const withFreeMemory = (resources: Resources): Resources =>
  resources.backend === 'cpu'
    ? resources
    : {
        ...resources,
        availableBytes: Math.max(
          0,
          Math.min(resources.availableBytes, usableGpuMemory(resources.device) - SPARE_GPU_BYTES),
        ),
      };

export interface Shape {
  readonly variables: number;
  readonly couplers: number;
  /** Neighbours are stored in fours. */
  readonly quads: number;
  readonly precision: Precision;
  readonly problems: number;
}

export function shapeOf({ variables, heads, tails, ...rest }: Graph & Pick<Shape, 'precision' | 'problems'>): Shape {
  const degrees = new Uint32Array(variables);
  for (const ends of [heads, tails]) for (let k = 0; k < ends.length; k++) degrees[ends[k]!]!++;
  const quads = degrees.reduce((total, degree) => total + Math.ceil(degree / 4), 0);
  return { variables, couplers: heads.length, quads, precision: rest.precision, problems: rest.problems };
}

export function regularShape(variables: number, wantedDegree: number, precision: Precision): Shape {
  const degree = Math.max(0, Math.min(wantedDegree, variables - 1));
  const couplers = Math.floor((variables * degree) / 2);
  return { variables, couplers, quads: Math.ceil((variables * roundUp(degree, 4)) / 4), precision, problems: 1 };
}

/** The reads that one GPU block or CPU thread sweeps together. */
export const groupReads = (method: Method, tier: Tier, { backend }: Resources): number =>
  method !== 'msa' || tier === 'dense' ? LANES : backend === 'cuda' ? 128 : 256;

export const sharedBytesOf = ({ variables }: Shape, method: Method, resources: Resources): number =>
  THRESHOLD_TABLE_BYTES + (variables * groupReads(method, 'shared', resources)) / 8;

export function bytesOf(shape: Shape, method: Method, tier: Tier, reads: number, resources: Resources): number {
  const { variables, quads, precision, problems } = shape;
  const columns = roundUp(variables, LANES);
  const dense = tier === 'dense';
  // The shared tier has room to list as many colours as there are variables.
  const graph = dense ? 0 : 16 * quads + 8 * variables + (tier === 'shared' ? 4 * (variables + 1) : 0);
  const couplings = roundUp(((dense ? variables * columns : 4 * quads) * COUPLING_BITS[precision]) / 8, 16);
  // Its spins, an energy, a temperature and any local fields.
  const read = variables / 8 + 8 + 4 + (dense ? 4 * columns : 0);
  const problem = couplings + 8 * variables + read * roundUp(reads, groupReads(method, tier, resources));
  return THRESHOLD_TABLE_BYTES + graph + problems * problem;
}

/** The fastest first. */
export const tiersOf = ({ backend }: Resources): Tier[] =>
  backend === 'cuda' ? ['shared', 'spill', 'dense'] : ['spill', 'dense'];

/** Sparse or dense, whichever is smaller for a word of reads. */
export function tierOf(shape: Shape, method: Method, resources: Resources): Tier {
  const bytesIn = (tier: Tier): number => bytesOf(shape, 'sa', tier, LANES, resources);
  if (bytesIn('dense') < bytesIn('spill')) return 'dense';
  return sharedBytesOf(shape, method, resources) <= resources.sharedBytes ? 'shared' : 'spill';
}

export function fits(shape: Shape, method: Method, reads: number, resources: Resources): boolean {
  if (shape.variables > MAX_VARIABLES || shape.couplers > MAX_COUPLERS) return false;
  return bytesOf(shape, method, tierOf(shape, method, resources), reads, resources) <= resources.availableBytes;
}

/** The largest number up to `most` that is allowed, by bisection. Zero if none is. */
export function largestAllowed(most: number, allowed: (count: number) => boolean): number {
  let low = 0;
  for (let high = most; low < high;) {
    const middle = Math.ceil((low + high) / 2);
    if (allowed(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
