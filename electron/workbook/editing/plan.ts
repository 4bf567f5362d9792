import type { Command } from '../../api/workbook.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';

/** The commands that are planned, and what their progress is called. */
export const ACTIVITIES = {
  replace: 'Replacing',
  extend: 'Filling',
  restore: 'Restoring',
  sort: 'Sorting',
  filterColumn: 'Filtering',
  reapplyFilter: 'Filtering',
  clearFilter: 'Filtering',
} satisfies Partial<Record<Command['type'], string>>;

export type PlannedCommand = Extract<Command, { type: keyof typeof ACTIVITIES }>;
export const isPlanned = (command: Command): command is PlannedCommand => command.type in ACTIVITIES;

export type Write = (transaction: Transaction) => void;

/** A long edit, worked out before anything is written, so that it can be cancelled or refused without a trace. */
export interface Plan {
  readonly writes: readonly Write[];
  /** Where to look to see it. */
  readonly region: Region | undefined;
  /** How many cells a replacement changes. */
  readonly replaced?: number;
}
