import type { ComputeOptions } from '../../api/devices.ts';

/** Throws if it fails. Returns what it covered, or why it was skipped. */
export type SelfTest = (compute: ComputeOptions) => string | { skipped: string };
