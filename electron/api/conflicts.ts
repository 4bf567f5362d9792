/** Cells that two people changed without having seen each other's edit. */
import { z } from 'zod';
import { area, column, row, sheet } from './addresses.ts';
import type { Position } from './grid.ts';
import { path } from './path.ts';

export const conflictCommands = [
  /** Gives the conflicts in the area the values of that `edit`, where it has one. Without it they keep what they show. */
  z.object({ type: z.literal('settleConflicts'), sheet, area, edit: z.string().max(64).optional() }),
] as const;

export const conflictRequests = {
  /** Takes in the edits of another copy of the workbook, which is left as it is. */
  'workbook.merge': z.object({ path }),
  'sheet.conflict': z.object({ sheet, row, column }),
  /** Down columns and on through the sheets, and round again. */
  'sheet.nextConflict': z.object({ sheet, row, column }),
};

export interface ConflictResults {
  'workbook.merge': MergeOutcome;
  /** What the cell shows, and then what lost to that. It is empty if the cell has no conflict. */
  'sheet.conflict': readonly ConflictingValue[];
  'sheet.nextConflict': (Position & { readonly sheet: string }) | null;
}

export interface ConflictingValue {
  /** Names the operation that wrote it. */
  readonly edit: string;
  /** As the formula bar would show it. */
  readonly input: string;
  /** Whether the asker made the edit, since the workbook was opened. */
  readonly isOwn: boolean;
  /** How many conflicts on the sheet the edit is in, as a fill or a sort may be. */
  readonly cells: number;
}

export interface MergeOutcome {
  /** False if the other copy had nothing new. */
  readonly changed: boolean;
  readonly conflicts: number;
}
