/** What the open workbook does for optimising: it keeps models, tries answers and hands tables to the solvers. */
import { z } from 'zod';
import { area, column, row, sheet } from './addresses.ts';
import type { Violation } from './optimize-job.ts';
import { optimizationModel, type ModelField, type OptimizationModel } from './optimize.ts';
import { basis, type Basis } from './tickets.ts';
import type { SheetArea } from './workbook.ts';

/** Stands for the workbook with the answer that was last tried, where `checkpoints.read` asks for a checkpoint. */
export const ANSWER_PREVIEW = { id: 'answer' } as const;

export const TABLE_FORMATS = ['csv-matrix', 'csv-edges'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const cellNumber = z.object({ sheet, row, column, value: z.number() });
export type CellNumber = z.infer<typeof cellNumber>;

export const optimizeCommands = [
  /** The model may be unfinished, and its texts wrong. */
  z.object({ type: z.literal('setModel'), sheet, model: optimizationModel }),
  z.object({ type: z.literal('keepAnswer'), cells: z.array(cellNumber) }),
] as const;

export const optimizeSheetRequests = {
  'workbook.models': z.object({}),
  /**
   * Checks an answer against the sheet's model, in a copy of the workbook as it is now. `cells` are those of an `Answer`,
   * and `basis` the workbook's when its job was started. The copy can be read until `checkpoints.release`.
   */
  'workbook.tryAnswer': z.object({ sheet, basis, cells: z.record(z.string(), z.number()) }),
  /** The area as a file for the Ising solvers. One cell stands for the data around it. */
  'sheet.modelFile': z.object({ sheet, area, format: z.enum(TABLE_FORMATS) }),
};

export interface OptimizeSheetResults {
  'workbook.models': readonly SavedModel[];
  'workbook.tryAnswer': Trial;
  /** `top` is the row of its first line. */
  'sheet.modelFile': { readonly name: string; readonly text: string; readonly top: number };
}

export interface FieldReading {
  /** None for a number or a formula. */
  readonly areas: readonly SheetArea[];
  readonly problem?: string;
}

export interface SavedModel {
  readonly sheet: string;
  readonly model: OptimizationModel;
  readonly fields: Readonly<Partial<Record<ModelField, FieldReading>>>;
  /** Sentences on what could not be read from Excel's Solver, and so is missing. */
  readonly faults: readonly string[];
  readonly notes: readonly string[];
}

export interface Trial {
  /** That of the workbook which was copied. */
  readonly basis: Basis;
  /** Null without an objective cell, or if a constraint fails. */
  readonly objective: number | null;
  /** Worst first: up to 1,000 of `violationCount`. */
  readonly violations: readonly Violation[];
  readonly violationCount: number;
  /** What keeping the answer would write. Empty if a constraint fails. */
  readonly changes: readonly CellNumber[];
}
