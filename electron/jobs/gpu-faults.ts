/** What a job that was left to choose its device does about failures of the GPU, and how it tells of them. */
import type { ComputeOptions } from '../api/devices.ts';
import { clauseOf } from '../api/refusal.ts';

/** In the job's seconds. Faults further apart than this are taken to be unrelated. */
const FAULT_MEMORY_SECONDS = 600;

export interface GpuFault {
  /** The job's. */
  readonly seconds: number;
  readonly message: string;
}

/** The last two are all that matter. */
export type GpuFaults = readonly GpuFault[];

export const withFault = (faults: GpuFaults | undefined, fault: GpuFault): GpuFaults => [
  ...(faults?.slice(-1) ?? []).filter(({ seconds }) => fault.seconds - seconds < FAULT_MEMORY_SECONDS),
  fault,
];

/** A sentence for each fault. */
export const faultNotes = (faults: GpuFaults = []): string[] =>
  faults.map(({ message }, index) => {
    const where = index === 0 ? 'in a new process' : 'on the CPU';
    return `${clauseOf(message)}, so the job went on from its last checkpoint ${where}.`;
  });

/** Where the job is to run: on the CPU once a fault has repeated. */
export function computeOf({ compute, faults }: { compute: ComputeOptions; faults?: GpuFaults }): ComputeOptions {
  const cpuReason = faultNotes(faults)[1];
  return cpuReason === undefined ? compute : { ...compute, backend: 'cpu', cpuReason };
}
