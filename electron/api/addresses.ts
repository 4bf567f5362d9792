/** How requests name sheets and cells. */
import { z } from 'zod';
import { MAX_COLUMNS, MAX_ROWS } from './grid.ts';

export const sheet = z.string().max(64);
export const row = z.int().min(0).lt(MAX_ROWS);
export const column = z.int().min(0).lt(MAX_COLUMNS);
export const area = z
  .object({ top: row, left: column, bottom: row, right: column })
  .refine((a) => a.top <= a.bottom && a.left <= a.right, 'the area is inside out');
