/** Optimising a workbook as a job. It is followed and steered through the requests of `jobs.ts`, like any other. */
import { z } from 'zod';
import { computeOptions } from './devices.ts';
import { MAX_SECONDS, jobId, type Preview, type Started } from './jobs.ts';
import { optimizationModel, type Relation } from './optimize.ts';
import { path } from './path.ts';

export const OPTIMIZE_KIND = 'optimize';

export const ENGINES = ['highs', 'annealing', 'enumeration', 'population'] as const;
export type EngineName = (typeof ENGINES)[number];

export const MODEL_EXPORT_FORMATS = ['lp', 'qubo'] as const;
export type ModelExportFormat = (typeof MODEL_EXPORT_FORMATS)[number];

export const optimizeSettings = z.strictObject({
  engine: z.enum(['auto', ...ENGINES]).default('auto'),
  seed: z.int().min(0).optional(),
});
export type OptimizeSettings = z.infer<typeof optimizeSettings>;

const attempt = z.object({ model: optimizationModel, settings: optimizeSettings, compute: computeOptions });

/** All but `answer` work on a snapshot of the open workbook, which can be edited meanwhile. */
export const optimizeJobRequests = {
  /** The plan's facts are `reason` and, unless the model is slow to derive, `engine`, and the problem's are `variables` and `constraints`. */
  'optimize.preview': attempt,
  'optimize.start': attempt.extend({ timeLimit: z.number().positive().max(MAX_SECONDS).optional() }),
  /** Of the newest checkpoint, unless one is named. The job may still be running. */
  'optimize.answer': z.object({ id: jobId, checkpoint: z.int().min(1).optional() }),
  /** Without `replace`, a file that exists is left alone. */
  'optimize.export': z.object({
    model: optimizationModel,
    path,
    format: z.enum(MODEL_EXPORT_FORMATS),
    replace: z.boolean(),
  }),
};

export interface OptimizeJobResults {
  /** Null when cancelled by `jobs.cancelPreview`. */
  'optimize.preview': Preview | null;
  'optimize.start': Started;
  'optimize.answer': Answer;
  'optimize.export': { outcome: 'saved' | 'exists'; path: string };
}

/** `optimal`, `infeasible` and `unbounded` are proved. `unknown` means that nothing feasible was found. */
export type Status = 'optimal' | 'feasible' | 'infeasible' | 'unbounded' | 'unknown';

/** Keyed by `Sheet1!A1` or `'My plan'!A1`, in the order of the model's decision ranges. */
export type CellValues = Readonly<Record<string, number>>;

export interface Violation {
  /** For one pair of cells, such as `Sheet1!C3 <= Sheet1!D3`. */
  readonly constraint: string;
  /** Which of the model's constraints it comes from. Null for a bound or the objective. */
  readonly entry: number | null;
  readonly relation: Relation;
  /** A side that is no number is told as text, such as `#DIV/0!`. */
  readonly left: number | string;
  readonly right: number | string;
  /** Null if a side is no number. */
  readonly by: number | null;
}

export interface Answer {
  readonly status: Status;
  /** The status and what follows from it, in a sentence or two. */
  readonly verdict: string;
  /** From a recalculation of the sheet. Null without a solution, or an objective. */
  readonly objective: number | null;
  /** Empty unless the status is `optimal` or `feasible`. */
  readonly cells: CellValues;
  /** With no solution, the point that breaks the constraints least. It is never to be offered as one. */
  readonly nearest: CellValues;
  /** What fails at `nearest`, worst first: up to 1,000 of `violationCount`. */
  readonly violations: readonly Violation[];
  readonly violationCount: number;
  /** It is proved that no objective is better than this. */
  readonly bound?: number;
  /** There is none if the job was stopped while the model was being derived. */
  readonly engine?: EngineName;
  /** A sentence on why that engine was chosen. */
  readonly reason: string;
}
