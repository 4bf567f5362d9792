import { expect, it } from 'vitest';
import { MINER_ALGORITHMS } from '../../electron/api/mining.ts';
import { gpuObstacle } from '../../electron/devices/inventory.ts';
import { checkConformance } from '../../electron/mining/checks/conformance.ts';

for (const algorithm of MINER_ALGORITHMS) {
  const conforms = (backend: 'cpu' | 'cuda') => () =>
    expect(checkConformance(algorithm, { backend, device: 0 })).resolves.toMatch(/^19 cases/);
  it(`warpsheet-miner-${algorithm} conforms, on the CPU`, conforms('cpu'));
  it.skipIf(gpuObstacle(0) !== null)(`warpsheet-miner-${algorithm} conforms, on the GPU`, conforms('cuda'));
}
