import type { ComputeOptions } from '../../api/devices.ts';

/** What a test covered, or why it was skipped. */
type Finding = string | { skipped: string };

/** Throws if it fails. */
export type SelfTest = (compute: ComputeOptions) => Finding | Promise<Finding>;
