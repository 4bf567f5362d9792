/** The edits of how an area, its lines or its sheet look. */
import { z } from 'zod';
import { column, row } from './addresses.ts';
import { FORMAT_ASPECTS, LARGEST_LINE, SMALLEST_LINE, ZOOM_RANGE, border } from './formatting.ts';

const axis = z.enum(['rows', 'columns']);
const aspect = z.enum(FORMAT_ASPECTS);
const value = z.string().max(255);
/** The cell whose format the edit starts from. */
const active = z.object({ row, column });

export const formatEdit = z.discriminatedUnion('kind', [
  /** Null is the default. */
  z.object({ kind: z.literal('set'), aspect, value: value.nullable() }),
  /** Sets the value, or the default if the active cell has the value. */
  z.object({ kind: z.literal('toggle'), aspect, value, active }),
  z.object({ kind: z.literal('step'), aspect: z.enum(['size', 'indent']), by: z.literal([1, -1]), active }),
  z.object({
    kind: z.literal('borders'),
    edges: z.enum(['all', 'outside', 'inside', 'top', 'right', 'bottom', 'left']),
    border: border.nullable(),
  }),
  /** Merges go too. */
  z.object({ kind: z.literal('clear') }),
  /** Merges and centres, or undoes the merges that the area has. */
  z.object({ kind: z.literal('merge') }),
  z.object({ kind: z.literal('size'), axis, pixels: z.int().min(SMALLEST_LINE).max(LARGEST_LINE) }),
  /** A very long column is fitted to the rows around `near`. */
  z.object({ kind: z.literal('fit'), axis, near: row }),
  z.object({ kind: z.literal('hide'), axis, hidden: z.boolean() }),
  z.object({
    kind: z.literal('view'),
    frozen: z.object({ rows: row, columns: column }).optional(),
    gridlines: z.boolean().optional(),
    hidden: z.boolean().optional(),
  }),
  /** It is no step of the undo history. */
  z.object({ kind: z.literal('zoom'), zoom: z.number().min(ZOOM_RANGE.least).max(ZOOM_RANGE.most) }),
]);
export type FormatEdit = z.infer<typeof formatEdit>;
export type BorderEdges = (FormatEdit & { kind: 'borders' })['edges'];
