/** Working with lists of records: sorting, filters and tables. */
import { z } from 'zod';
import { area, column, sheet } from './addresses.ts';
import type { Area } from './grid.ts';

export const MAX_SORT_KEYS = 64;
/** How many different values a filter offers at once. */
export const MAX_LISTED_VALUES = 2000;

const sortKey = z.object({ column, descending: z.boolean() });
export type SortKey = z.infer<typeof sortKey>;

export const TEST_OPERATORS = ['=', '<>', '>', '>=', '<', '<=', 'contains', 'lacks', 'begins', 'ends'] as const;
/** The text is read as if it were typed, and may have wildcards. An empty one stands for a blank. */
const test = z.object({ operator: z.enum(TEST_OPERATORS), text: z.string().max(255) });
export type Test = z.infer<typeof test>;

/** Which rows a column of a filter lets through. */
export const condition = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('values'),
    /** As the grid shows them, in any case. A blank is the empty text. */
    texts: z.array(z.string()).max(2 ** 20),
    /** The starts of ISO 8601 times, such as `2024-03`. Each stands for all the dates that begin so. */
    periods: z
      .array(z.string().max(19))
      .max(2 ** 16)
      .optional(),
    /** Whether these are the ones to hide. */
    except: z.boolean(),
  }),
  z.object({ kind: z.literal('tests'), tests: z.array(test).min(1).max(2), needsAll: z.boolean() }),
  z.object({ kind: z.literal('top'), count: z.number().positive(), lowest: z.boolean(), percent: z.boolean() }),
  z.object({ kind: z.literal('average'), above: z.boolean() }),
]);
export type Condition = z.infer<typeof condition>;

const name = z.string().max(255);
const filter = { sheet, filter: z.string().max(512) };

export const dataCommands = [
  /** By the first key, then among equals by the next. A header stays where it is. */
  z.object({
    type: z.literal('sort'),
    sheet,
    area,
    hasHeader: z.boolean(),
    keys: z.array(sortKey).min(1).max(MAX_SORT_KEYS),
  }),
  /** For the table that the area lies in, or else for the area, whose first row is its header. A sheet has one such. */
  z.object({ type: z.literal('addFilter'), sheet, area }),
  z.object({ type: z.literal('filterColumn'), ...filter, column, condition: condition.nullable() }),
  z.object({ type: z.literal('reapplyFilter'), ...filter }),
  z.object({ type: z.literal('clearFilter'), ...filter }),
  z.object({ type: z.literal('removeFilter'), ...filter }),
  /** Without a header, the cells move down a row to make room for one. */
  z.object({ type: z.literal('createTable'), sheet, area, hasHeader: z.boolean() }),
  z.object({ type: z.literal('renameTable'), table: name, name }),
  z.object({ type: z.literal('showTotals'), table: name, shown: z.boolean() }),
  /** Its cells stay, and the formulas that name it get plain references. */
  z.object({ type: z.literal('convertTable'), table: name }),
] as const;

export const dataRequests = {
  /** The list that a selection stands for. One cell, or part of one column, stands for the data around it. */
  'sheet.list': z.object({ sheet, area }),
  /** The area, grown until it has only blanks around it. */
  'sheet.region': z.object({ sheet, area }),
  /** What a column holds in the rows that the filter's other columns let through. */
  'sheet.filterValues': z.object({ ...filter, column, search: z.string().max(255) }),
};

export interface DataResults {
  'sheet.list': List;
  'sheet.region': Area;
  'sheet.filterValues': FilterValues;
}

export interface List {
  /** With its header, but without a row of totals. */
  readonly area: Area;
  readonly hasHeader: boolean;
  /** What its first row shows. */
  readonly titles: readonly string[];
}

export interface FilterValues {
  readonly condition: Condition | null;
  /** In sort order. `passes` is whether the condition lets it through. */
  readonly values: readonly { readonly text: string; readonly rows: number; readonly passes: boolean }[];
  /** If not, there are more values, and more rows for those that are listed. */
  readonly isComplete: boolean;
}

export interface FilterState {
  readonly key: string;
  /** From its header row on. */
  readonly area: Area;
  /** The columns that have a condition. */
  readonly filtering: readonly number[];
  readonly hiddenRows: number;
}

export interface TableState {
  readonly name: string;
  readonly area: Area;
  readonly hasHeader: boolean;
  readonly hasTotals: boolean;
  /** Its file gave it no style. */
  readonly isPlain: boolean;
}
