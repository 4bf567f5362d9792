/** Miners, as the app sees them. Energies are in milli. */
import { z } from 'zod';

export const MINER_ALGORITHMS = ['sa', 'msa', 'gibbs'] as const;
export type MinerAlgorithm = (typeof MINER_ALGORITHMS)[number];

/** Where the driver's time goes. What none of them claims is unaccounted. */
export const DRIVER_BUCKETS = ['poll', 'upload', 'download', 'score', 'consumer', 'throttle', 'spin'] as const;
export type DriverBucket = (typeof DRIVER_BUCKETS)[number];

const amount = z.number().min(0);

/** One short look at many salts. */
const funnelStage = z.object({
  reads: amount,
  sweeps: amount,
  seen: amount,
  kept: amount,
  /** Dropped salts that were solved all the same, and how many of them met the target. */
  audited: amount,
  auditHits: amount,
});
export type FunnelStage = Readonly<z.infer<typeof funnelStage>>;

/** What a miner says of itself on its control socket. Every count runs from its start. */
export const minerStatus = z.object({
  /** Its `--miner-id`. */
  label: z.string(),
  algorithm: z.enum(MINER_ALGORITHMS),
  backend: z.enum(['cpu', 'cuda']),
  device: z.int().min(0),
  deviceName: z.string(),
  /** The address of its coordinator, or null for the built-in one of practice. */
  coordinator: z.string().nullable(),
  /** By a steady clock, read together with the counts. */
  uptimeSeconds: amount,
  /** Problems that were solved in full: plain jobs, and salts that passed the screen or were audited. */
  jobs: amount,
  /** Salts that were screened out or solved. */
  salts: amount,
  /** Solved problems with a read strictly below the target of their time. */
  hits: amount,
  /** Null until the coordinator sets one. */
  target: z.number().nullable(),
  /** The lowest energy so far. */
  best: z.number().nullable(),
  /** Its driver's counts. */
  driver: z.object({
    seconds: z.record(z.enum(DRIVER_BUCKETS), amount),
    funnel: z.array(funnelStage).readonly(),
    deviceBytes: amount,
    open: amount,
  }),
});
export type MinerStatus = z.infer<typeof minerStatus>;
