/** What NVML knows of a GPU. Whatever the driver does not give is null, and never zero. */

export interface GpuContext {
  /** In a container it may be the host's number for the process. */
  readonly pid: number;
  readonly bytes: number | null;
}

export interface ProcessLoad {
  readonly pid: number;
  readonly percent: number;
  /** By the driver's clock. */
  readonly stamp: bigint;
}

export interface GpuSample {
  readonly compute: readonly GpuContext[] | null;
  readonly graphics: readonly GpuContext[] | null;
  /** Empty when there is nothing new. Idle processes may be left out. */
  readonly loads: readonly ProcessLoad[] | null;
  /** Of the whole device. */
  readonly load: number | null;
  readonly freeBytes: number | null;
  readonly totalBytes: number | null;
  /** Without what the driver keeps for itself. */
  readonly usedBytes: number | null;
  readonly milliwatts: number | null;
  readonly megahertz: number | null;
  readonly celsius: number | null;
}
