import type { Transaction } from '../document/transaction.ts';
import type { Region } from '../model/area-index.ts';

export type Write = (transaction: Transaction) => void;

/** A long edit, worked out before anything is written, so that it can be cancelled or refused without a trace. */
export interface Plan {
  readonly writes: readonly Write[];
  /** Where to look to see it. */
  readonly region: Region | undefined;
  /** How many cells a replacement changes. */
  readonly replaced?: number;
}
