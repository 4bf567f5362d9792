/** Miners, as the app sees them. */

export const MINER_ALGORITHMS = ['sa', 'msa', 'gibbs'] as const;
export type MinerAlgorithm = (typeof MINER_ALGORITHMS)[number];

/** Where the driver's time goes. What none of them claims is unaccounted. */
export const DRIVER_BUCKETS = ['poll', 'upload', 'download', 'score', 'consumer', 'throttle', 'spin'] as const;
export type DriverBucket = (typeof DRIVER_BUCKETS)[number];

/** One short look at many salts. */
export interface FunnelStage {
  readonly reads: number;
  readonly sweeps: number;
  readonly seen: number;
  readonly kept: number;
  /** Dropped salts that were solved all the same, and how many of them met the target. */
  readonly audited: number;
  readonly auditHits: number;
}
