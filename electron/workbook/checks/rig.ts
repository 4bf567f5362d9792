import { addon } from '../../addon/addon.ts';
import type { SheetRig } from '../../addon/sheet-engine.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { settleBackend } from '../../devices/inventory.ts';

export const NO_GPU = { skipped: 'no GPU is in use' } as const;

export function withRig<T>(compute: ComputeOptions, cells: number, use: (rig: SheetRig) => T): T | typeof NO_GPU {
  if (settleBackend(compute).backend === 'cpu') return NO_GPU;
  const rig = new (addon().SheetRig)(compute.device, cells);
  try {
    return use(rig);
  } finally {
    rig.close();
  }
}
