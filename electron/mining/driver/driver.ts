/**
 * What a miner asks of its device. A driver knows nothing of the wire: it is given valid problems within
 * DRIVER_LIMITS, and answers with reads whose energies the host has scored. Coefficients and energies are in milli.
 */
import type { Graph } from '../../addon/mining.ts';
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import type { DriverBucket, FunnelStage, MinerAlgorithm } from '../../api/mining.ts';
import type { Hold } from '../../api/yielding.ts';

export type { Graph, Hold };

/** Jobs that share one `Graph` object share its preparation. */
export interface Model {
  readonly graph: Graph;
  readonly fields: Int32Array;
  readonly couplings: Int32Array;
}

export interface Effort {
  readonly reads: number;
  /** After any doubling for Gibbs. */
  readonly sweeps: number;
  readonly sweepsPerBeta: number;
}

export interface Anneal extends Effort {
  /** Equal input gives equal reads. */
  readonly seed: bigint;
  /** Hot and cold, for coefficients in units. By default they follow from the model. */
  readonly betaRange?: readonly [number, number] | undefined;
  readonly schedule?: 'geometric' | 'linear' | undefined;
  /** Packed spins, from which the first reads start. */
  readonly starts?: readonly Uint8Array[] | undefined;
  /** Where the ladder of those reads begins. */
  readonly startBeta?: number | undefined;
}

export interface Read {
  /** Packed as on the wire. */
  readonly spins: Uint8Array;
  readonly energy: bigint;
}

export interface Sampled {
  readonly reads: readonly Read[];
  readonly deviceMicroseconds: number;
}

/** Turns a counter into a salt, a nonce and a model. */
export interface Recipe {
  readonly graph: Graph;
  readonly fieldTable: Int32Array;
  readonly couplingTable: Int32Array;
  readonly blockHash: Uint8Array;
  readonly account: Uint8Array;
  readonly baseSalt: Uint8Array;
}

export interface Lease extends Recipe, Effort {
  readonly start: bigint;
  readonly count: bigint;
}

export interface SolvedSalt extends Sampled {
  readonly salt: Uint8Array;
  readonly nonce: Uint8Array;
}

export const NO_ENERGY = 2n ** 63n - 1n;

export interface LeaseListener {
  /** Salts that were dropped after a short look, and their lowest energy: NO_ENERGY if the lease has seen as low. */
  screened(salts: number, lowest: bigint): void;
  /** While too many of these promises are pending, the driver takes no new work. */
  solved(salt: SolvedSalt): Promise<void>;
}

/** The keys that the operator has set. With none, the driver chooses its own funnel. */
export interface ScreenSettings {
  readonly enabled?: boolean;
  readonly keepDenominator?: number;
  readonly auditDenominator?: number;
  readonly probeReadsLog2?: number;
  readonly probeSweeps?: number;
}

export interface DriverOptions {
  readonly algorithm: MinerAlgorithm;
  readonly compute: ComputeOptions;
  readonly scoreThreads: number;
  readonly stall: { readonly floorSeconds?: number | undefined; readonly secondsPerSweep?: number | undefined };
  /** Whether work that finds no memory on the device is `TooLarge`. Otherwise it waits for some. */
  readonly impatient?: boolean | undefined;
  readonly log: (level: 'warn' | 'info' | 'debug', message: string) => void;
}

/** Counted since the driver was opened. */
export interface DriverCounts {
  /** Sweeps of single spins of single reads. */
  readonly updates: number;
  readonly seconds: Readonly<Record<DriverBucket, number>>;
  /** Empty in Direct mode. */
  readonly funnel: readonly FunnelStage[];
  /** What it holds on the device now. */
  readonly deviceBytes: number;
  /** Jobs and leases that are not finished. */
  readonly open: number;
  /** When the device first took up work after the last cancel, by `process.hrtime`. Zero until it has. */
  readonly restartedAt: bigint;
}

/** The model is beyond this solver or this device. */
export class TooLarge extends Error {}

/** Nothing was finished within the cutoff. The driver has dropped the work that it held, and takes more. */
export class Stalled extends Error {}

/** Work ends with the signal's reason, `TooLarge` or `Stalled`. Any other error is a fault of the device, and final. */
export interface Driver extends AsyncDisposable {
  readonly backend: Backend;
  readonly deviceName: string;
  /** How many problems it works on at once. */
  readonly width: number;

  sample(model: Model, anneal: Anneal, signal: AbortSignal): Promise<Sampled>;
  /** Resolves once every salt has been screened or solved. The listener hears nothing after the signal. */
  mine(lease: Lease, listener: LeaseListener, signal: AbortSignal): Promise<void>;

  /** A salt with a read strictly below this energy passes every screen. */
  setTarget(energy: bigint): void;
  setScreen(settings: ScreenSettings): void;
  /** Resolves once it has taken effect. */
  hold(hold: Hold): Promise<void>;
  counts(): DriverCounts;
}
