import type { Backend, ComputeOptions } from '../../api/devices.ts';
import { gpuObstacle, inventory, settleBackend } from '../../devices/inventory.ts';
import { MAX_NAME_LENGTH } from '../protocol.ts';

/** Where one slot computes. */
export interface Place {
  readonly compute: ComputeOptions;
  readonly backend: Backend;
  readonly device: string;
}

/** Those that can be used of the GPUs that are asked for, or else the CPU. `cuda` is refused where there are none. */
export function placesFor({ backend, device, spread }: ComputeOptions): Place[] {
  const { cpu, gpus } = inventory();
  const asked = gpus.filter(({ index }) => backend !== 'cpu' && (spread?.allGpus === true || index === device));
  const usable = asked.filter(({ index }) => gpuObstacle(index) === null);
  if (usable.length === 0) settleBackend({ backend, device });
  const place = (index: number, on: Backend, name: string): Place[] =>
    Array.from({ length: spread?.slots ?? 1 }, () => ({
      compute: { backend, device: index },
      backend: on,
      device: name.slice(0, MAX_NAME_LENGTH),
    }));
  if (usable.length === 0) return place(device, 'cpu', `CPU: ${cpu.name}`);
  return usable.flatMap(({ index, name }) => place(index, 'cuda', `GPU ${index}: ${name}`));
}
