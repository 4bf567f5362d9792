/** The timeline of a recalculation, as the inspector shows it. */
import type { Area } from './grid.ts';
import type { RecalculationReport } from './workbook.ts';

/** `worker` is the GPU's resident kernel, and `gpu` a launch on one of its streams. */
export type Evaluator = 'reference' | 'cpu' | 'worker' | 'gpu';

export interface TraceStep {
  readonly sheet: string;
  /** For many small formulas that ran as one, the area that holds those on the first of their sheets. */
  readonly area: Area;
  /** As written in the area's first cell; null for many small formulas that ran as one. */
  readonly formula: string | null;
  readonly cells: number;
  readonly evaluator: Evaluator;
  /** From 0, for `gpu`; otherwise 0. */
  readonly stream: number;
  /** Milliseconds from the start of the recalculation. Steps may overlap, on one evaluator too. */
  readonly start: number;
  readonly milliseconds: number;
  /** A sentence on why these cells went to the reference, or could not run side by side. */
  readonly reason: string | null;
}

export interface RecalculationTrace {
  readonly milliseconds: number;
  /** Spent before the first step, in finding and ordering the dirty cells. */
  readonly planning: number;
  /** In order of their start. Of a long recalculation only the slowest are kept. */
  readonly steps: readonly TraceStep[];
  readonly omittedSteps: number;
}

export const NOTHING_RECALCULATED: RecalculationReport = {
  cells: 0,
  milliseconds: 0,
  backend: 'cpu',
  cellsBy: { cuda: 0, cpu: 0, reference: 0 },
};
