/** The history of a workbook: its checkpoints, and how they differ. */
import { z } from 'zod';

export const MAX_CHECKPOINT_NAME_LENGTH = 120;
export const MAX_DIFFERENCES_PER_PAGE = 1000;
/** Stands for the workbook as it is, where a checkpoint is asked for. */
export const NOW = 'now';

export const CHECKPOINT_REASONS = ['request', 'time', 'merge', 'restore'] as const;
export type CheckpointReason = (typeof CHECKPOINT_REASONS)[number];

export interface WorkbookCheckpoint {
  readonly id: string;
  /** Null for an automatic one, which is thinned out in time. */
  readonly name: string | null;
  readonly reason: CheckpointReason;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** Whether it was taken in another copy, and came with a merge. */
  readonly adopted: boolean;
}

const REASON_LABELS: Readonly<Record<CheckpointReason, string>> = {
  request: 'Checkpoint',
  time: 'Automatic',
  merge: 'Before a merge',
  restore: 'Before a restore',
};

export const labelOf = ({ name, reason }: WorkbookCheckpoint): string => name ?? REASON_LABELS[reason];

/** One way in which a workbook differs from another state of itself. */
export interface Difference {
  readonly kind: 'sheet' | 'lines' | 'cell' | 'format' | 'other';
  readonly change: 'added' | 'removed' | 'changed';
  /** Its name, or null for what belongs to the whole workbook. */
  readonly sheet: string | null;
  /** Such as `B7` or `Rows 5–6`. Cells and lines are placed as in the second state, or in the first if they are gone. */
  readonly place: string;
  /** A cell is given as it was typed. Empty where there is nothing, or nothing to show. */
  readonly before: string;
  readonly after: string;
}

export interface DifferencePage {
  readonly total: number;
  /** How many of the total are cells. */
  readonly cells: number;
  readonly differences: readonly Difference[];
}

export interface Compaction {
  readonly bytesBefore: number;
  readonly bytesAfter: number;
}

export const checkpointId = z.string().max(64);
export const checkpointName = z
  .string()
  .trim()
  .min(1, 'a checkpoint needs a name')
  .max(MAX_CHECKPOINT_NAME_LENGTH, `a name has at most ${MAX_CHECKPOINT_NAME_LENGTH} characters`)
  .refine((name) => name.toLowerCase() !== NOW, `"${NOW}" stands for the workbook as it is`);

export const checkpointRequests = {
  'checkpoints.list': z.object({}),
  /** Names a checkpoint, or takes one of `NOW`. */
  'checkpoints.name': z.object({ id: checkpointId, name: checkpointName }),
  'checkpoints.delete': z.object({ id: checkpointId }),
  'checkpoints.diff': z.object({
    from: checkpointId,
    to: checkpointId,
    offset: z.int().min(0),
    limit: z.int().min(0).max(MAX_DIFFERENCES_PER_PAGE),
  }),
  /** Answers a request that `readsWorkbook` as if the workbook were at the checkpoint. */
  'checkpoints.read': z.object({ id: checkpointId, method: z.string().max(64), params: z.unknown() }),
  /** Frees what comparing and reading have loaded. */
  'checkpoints.release': z.object({}),
  'checkpoints.compact': z.object({}),
};

export interface CheckpointResults {
  'checkpoints.list': { checkpoints: readonly WorkbookCheckpoint[]; bytes: number };
  'checkpoints.name': WorkbookCheckpoint;
  'checkpoints.delete': null;
  'checkpoints.diff': DifferencePage;
  'checkpoints.read': unknown;
  'checkpoints.release': null;
  'checkpoints.compact': Compaction;
}

export const readsWorkbook = (method: string): boolean =>
  /^(?:sheet\.|workbook\.(?:state|trace|names|calculation)$)/.test(method);
