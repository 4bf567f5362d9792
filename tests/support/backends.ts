import { it } from 'vitest';
import type { ComputeOptions } from '../../electron/api/devices.ts';
import { gpuObstacle } from '../../electron/devices/inventory.ts';

export const CPU: ComputeOptions = { backend: 'cpu', device: 0 };

/** One test for each fast back end. Without a GPU, the CUDA one is reported as skipped. */
export function itOnEachBackend(title: string, test: (compute: ComputeOptions) => unknown): void {
  it(`${title}, on the CPU`, () => test(CPU));
  it.skipIf(gpuObstacle(0) !== null)(`${title}, on the GPU`, () => test({ backend: 'cuda', device: 0 }));
}
