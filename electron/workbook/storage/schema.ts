/** The JSON in a .warp. docs/warp-format.md describes it; a released shape never changes. */
import { z } from 'zod';
import { MAX_COLUMNS, MAX_ROWS } from '../../api/grid.ts';
import { FORMAT_ASPECTS, HIDING_CAUSES } from '../document/aspects.ts';
import { RUN_LENGTH } from '../document/identities.ts';
import { EXCEL_ITERATIONS } from '../files/xlsx/excel.ts';
import { ERROR_CODES } from '../values/scalar.ts';

const index = z.int().min(0);
const offset = index.lt(RUN_LENGTH);
const name = z.string().min(1).max(64);
const line = z.union([offset, z.tuple([name, offset])]);
const count = z.int().min(1).max(RUN_LENGTH);

export const stamp = z.tuple([z.int().min(1), name]);
/** The value of `snapshot` in the meta table. */
export const snapshotNote = z.object({
  records: index,
  parts: index,
  clocks: z.record(name, index),
  heads: z.array(stamp),
});

const replica = z.string().regex(/^[a-z\d][\w-]{0,31}$/i);
/** The latest Lamport time seen from each replica. */
export const clocks = z.record(replica, index);
export const batchHeading = z.object({ workbook: z.string(), replicas: z.array(replica) });
export const stripHeading = z.object({ sheet: name, column: line, row: line, texts: z.array(z.string()) });

/** The line that an edge names from the block's first cell, and 1 if it moves with the cell. */
const edge = z.tuple([line, z.literal([0, 1])]);
/** One edge for a single line, and none for the whole axis. */
const span = z.array(edge).max(2);
const reference = z.object({
  /** Left out for the formula's own sheet, unless its name was written. */
  sheet: name.optional(),
  /** The last sheet of a run. */
  through: name.optional(),
  rows: span,
  columns: span,
});
const formula = z.object({ template: index, references: z.array(reference.nullable()) });
const scalar = z.union([z.number(), z.string(), z.boolean(), z.null(), z.object({ error: z.enum(ERROR_CODES) })]);

const block = { sheet: name, row: line, rows: count, column: line, columns: count.max(MAX_COLUMNS) };
const lines = { sheet: name, axis: z.enum(['rows', 'columns']), first: line, count };

const table = z.object({
  sheet: name,
  top: line,
  bottom: line,
  columns: z
    .array(z.object({ line, name: z.string(), isRenamed: z.boolean().optional() }))
    .min(1)
    .max(MAX_COLUMNS),
  hasHeader: z.boolean(),
  hasTotals: z.boolean(),
  style: z.string().nullable(),
});
const region = z.object({ sheet: name, top: line, left: line, bottom: line, right: line });
const item = z.object({ data: z.unknown(), regions: z.array(region.nullable()) });
const iteration = z.object({ limit: z.int().min(1).max(EXCEL_ITERATIONS), tolerance: z.number().min(0) });
const link = z.object({
  path: z.string(),
  sheets: z.array(z.string()).readonly(),
  names: z.array(z.string()).readonly(),
});
const saved = z
  .array(z.array(scalar).min(1))
  .min(1)
  .refine((rows) => rows.every((row) => row.length === rows[0]!.length));

const hiding = z.union([z.boolean(), z.object({ origin: offset, bits: z.base64() })]);

const change = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('scalar'), ...block, value: scalar }),
  /** Takes the next `rows` values of the part's binary tail. */
  z.object({ kind: z.literal('values'), ...block, columns: z.literal(1) }),
  /** Only in a batch. */
  z.object({
    kind: z.literal('series'),
    ...block,
    columns: z.literal(1),
    first: z.int(),
    step: z.int(),
    scale: z.int().min(1),
  }),
  z.object({ kind: z.literal('formula'), ...block, formula }),
  z.object({ kind: z.literal('format'), ...block, aspect: z.enum(FORMAT_ASPECTS), value: z.string().nullable() }),
  z.object({ kind: z.literal('insertLines'), ...lines, after: line.nullable() }),
  z.object({ kind: z.literal('showLines'), ...lines, visible: z.boolean() }),
  z.object({ kind: z.literal('sortLines'), ...lines }),
  z.object({ kind: z.literal('sizeLines'), ...lines, pixels: z.number().min(0).nullable() }),
  z.object({ kind: z.literal('hideLines'), ...lines, cause: z.enum(HIDING_CAUSES), hidden: hiding }),
  z.object({ kind: z.literal('insertSheet'), sheet: name, after: name.nullable() }),
  z.object({ kind: z.literal('showSheet'), sheet: name, visible: z.boolean() }),
  z.object({ kind: z.literal('nameSheet'), sheet: name, name: z.string() }),
  z.object({ kind: z.literal('defineName'), scope: name.nullable(), name: z.string(), formula: formula.nullable() }),
  z.object({ kind: z.literal('label'), id: z.string(), label: z.string().min(1).nullable() }),
  z.object({ kind: z.literal('setDates1904'), enabled: z.boolean() }),
  z.object({ kind: z.literal('defineTable'), name: z.string(), table: table.nullable() }),
  z.object({ kind: z.literal('setIteration'), iteration: iteration.nullable() }),
  z.object({ kind: z.literal('setLinks'), links: z.array(link).readonly() }),
  z.object({ kind: z.literal('setItem'), sheet: name, type: name, key: z.string(), item: item.nullable() }),
]);

const mode = z.union([
  z.enum(['dynamic', 'legacy']),
  z.object({ rows: count.max(MAX_ROWS), columns: count.max(MAX_COLUMNS) }),
]);

export const meanings = z.record(z.string(), z.string()).optional();

export const part = z.object({
  /** Each stamp with the changes that bear it. */
  writes: z.array(z.object({ stamp, changes: z.array(change) })),
  templates: z.array(z.object({ pieces: z.array(z.string()).min(1), mode, saved: saved.optional(), meanings })),
  texts: z.array(z.string()),
});

export type StoredStamp = z.infer<typeof stamp>;
export type StoredPart = z.infer<typeof part>;
export type StoredChange = z.infer<typeof change>;
export type StoredFormula = z.infer<typeof formula>;
export type StoredScalar = z.infer<typeof scalar>;
export type StoredSpan = z.infer<typeof span>;
export type StoredLine = z.infer<typeof line>;
