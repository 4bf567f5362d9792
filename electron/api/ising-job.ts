import { z } from 'zod';
import { MODEL_FORMATS, PROBLEMS } from './model-files.ts';

export const SENSES = ['min', 'max'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;

/** How an Ising job reads its file. Whatever is left out is told from the file. */
export const readingOptions = z.strictObject({
  format: z.enum(MODEL_FORMATS).optional(),
  problem: z.enum(PROBLEMS).optional(),
  sense: z.enum(SENSES).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
});
export type ReadingOptions = z.infer<typeof readingOptions>;
