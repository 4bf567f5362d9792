/** What holds for a whole workbook: its defined names, and how it is calculated. */
import { z } from 'zod';
import { sheet } from './addresses.ts';
import type { SheetArea } from './workbook.ts';

export const MAX_ITERATIONS = 32_767;

/** `scope` is the sheet that it is local to. */
const nameInScope = z.object({ name: z.string().max(255), scope: sheet.nullable() });
export type NameInScope = z.infer<typeof nameInScope>;

const calculationOptions = z.object({
  /** Null if a cycle is an error. */
  iteration: z.object({ limit: z.int().min(1).max(MAX_ITERATIONS), tolerance: z.number().min(0) }).nullable(),
  dates1904: z.boolean(),
});
export type CalculationOptions = z.infer<typeof calculationOptions>;

export const definitionCommands = [
  /** The formula is read as written for A1 of `sheet`. Formulas that use the name it `replaces` get the new one. */
  nameInScope.extend({
    type: z.literal('defineName'),
    sheet,
    formula: z.string().max(8192),
    replaces: nameInScope.optional(),
  }),
  nameInScope.extend({ type: z.literal('deleteName') }),
  calculationOptions.extend({ type: z.literal('setCalculation') }),
  /** Gives the volatile functions new values, in every replica. It is no step of undo. */
  z.object({ type: z.literal('recalculate') }),
] as const;

export const definitionRequests = {
  'workbook.names': z.object({}),
  'workbook.calculation': z.object({}),
  /** What a name or a table stands for on the sheet. */
  'sheet.locate': z.object({ sheet, name: z.string().max(1024) }),
};

export interface DefinitionResults {
  'workbook.names': readonly DefinedName[];
  'workbook.calculation': CalculationOptions;
  /** Null if the text is not the name of any cells. */
  'sheet.locate': SheetArea | null;
}

export interface DefinedName extends NameInScope {
  readonly formula: string;
}
