/** The largest models that a miner takes: those that the device holds, within the limits that it advertises. */
import { GRAPH_FAMILIES, type Capacity, type GraphFamily } from '../../api/ising.ts';
import { capacity, largestShape } from '../../ising/capacity.ts';
import { DRIVER_LIMITS } from '../driver/limits.ts';
import { nodeLimit } from './capabilities.ts';
import type { DeviceOptions } from './device.ts';

export function minerCapacity(miner: DeviceOptions): Capacity {
  const { algorithm } = miner;
  const maxNodes = nodeLimit(miner);
  const cellsOf = (family: GraphFamily) => {
    const { variables } = largestShape(
      family,
      'binary',
      ({ couplers }) => couplers <= DRIVER_LIMITS.maxEdges,
      maxNodes,
    );
    return capacity(miner, { algorithm, maxNodes: variables }).grids[0]!.cells.filter((cell) => cell.family === family);
  };
  const found = capacity(miner, { algorithm, maxNodes });
  const reads = Math.min(found.grids[0]!.reads, DRIVER_LIMITS.maxReads);
  return { ...found, grids: [{ algorithm, reads, cells: GRAPH_FAMILIES.flatMap(cellsOf) }] };
}
