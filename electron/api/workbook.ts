/** What a client may ask of an open workbook, and what it gets back. */
import { z } from 'zod';
import { area, column, row, sheet } from './addresses.ts';
import { chartCommands, chartRequests, type Chart, type ChartResults } from './charts.ts';
import { checkpointId, checkpointRequests, type CheckpointResults } from './checkpoints.ts';
import { conflictCommands, conflictRequests, type ConflictResults } from './conflicts.ts';
import type { CsvChoices } from './csv.ts';
import { dataCommands, dataRequests, type DataResults, type FilterState, type TableState } from './data.ts';
import { definitionCommands, definitionRequests, type DefinitionResults } from './definitions.ts';
import type { Backend } from './devices.ts';
import type { ExampleName } from './examples.ts';
import { formatEdit } from './format-edits.ts';
import type { SheetLayout, SheetView, Style } from './formatting.ts';
import { MAX_ROWS, cellCount, type Area, type Position } from './grid.ts';
import { optimizeCommands, optimizeSheetRequests, type OptimizeSheetResults } from './optimize-sheet.ts';
import type { RecalculationTrace } from './recalculation.ts';
import { ticket, type Basis } from './tickets.ts';

export const MAX_VIEW_CELLS = 65_536;
export const MAX_TEXT_LENGTH = 32_767;
export const MAX_QUERY_LENGTH = 255;
export const MAX_PASTE_LENGTH = 64 * 2 ** 20;

const lines = { sheet, axis: z.enum(['rows', 'columns']), index: row, count: z.int().min(1).max(MAX_ROWS) };
const shownLines = z.object({ rows: z.array(row), columns: z.array(column) });
export type ShownLines = z.infer<typeof shownLines>;
/** With `lines` it asks for just those of the area's lines, as the grid shows them: formatted and merged. */
const viewRequest = z
  .object({ sheet, area, lines: shownLines.optional() })
  .refine(({ area, lines }) => (lines ? lines.rows.length * lines.columns.length : cellCount(area)) <= MAX_VIEW_CELLS, {
    error: 'the view is too large',
    path: ['area'],
  });

const query = z.object({
  text: z.string().min(1).max(MAX_QUERY_LENGTH),
  /** `formulas` is what was typed, and `values` what the grid shows. */
  within: z.enum(['formulas', 'values']),
  scope: z.enum(['sheet', 'workbook']),
  matchCase: z.boolean(),
  wholeCell: z.boolean(),
});
export type Query = z.infer<typeof query>;

/** A cell of another program's HTML table. Unless it has a `number` or `isText`, it is read as typed, but never as a formula. */
const tableCell = z.object({
  text: z.string(),
  isText: z.boolean().optional(),
  /** In the 1900 date system. */
  number: z.number().optional(),
  format: z.string().max(255).optional(),
});
export type TableCell = z.infer<typeof tableCell>;

const pasteOptions = z.object({
  /** `formulas` is what was typed, constants too, without formats. */
  only: z.enum(['values', 'formulas', 'formats']).optional(),
  transpose: z.boolean().optional(),
});
export type PasteOptions = z.infer<typeof pasteOptions>;

/** Each command is one undoable step. */
export const command = z.discriminatedUnion('type', [
  /** Types `text` into every cell of the area; a formula is read as written for the top left cell. */
  z.object({
    type: z.literal('enter'),
    sheet,
    area,
    text: z.string().max(MAX_TEXT_LENGTH),
    /** Lets a formula give cells with no number format that of its result, such as a date's. */
    impliesFormat: z.boolean().optional(),
  }),
  z.object({ type: z.literal('clear'), sheet, area }),
  /** Copies the first row or column over the rest; an area one line thick takes the line before it. */
  z.object({ type: z.literal('fill'), sheet, area, direction: z.enum(['down', 'right']) }),
  /** Pastes tab-separated text from another program. */
  z.object({ type: z.literal('pasteText'), sheet, row, column, text: z.string().max(MAX_PASTE_LENGTH) }),
  z.object({ type: z.literal('pasteTable'), sheet, row, column, rows: z.array(z.array(tableCell).min(1)).min(1) }),
  /**
   * Carries `from` on over the rest of the area; without it, the filled lines that the area starts with. `auto`
   * continues series but repeats a lone number, which `series` counts on from.
   */
  z.object({ type: z.literal('extend'), sheet, area, from: area.optional(), mode: z.enum(['auto', 'series', 'copy']) }),
  /** Replaces in what was typed: in the area, or without one in all that the query covers. */
  z.object({
    type: z.literal('replace'),
    sheet,
    area: area.optional(),
    query: query.extend({ within: z.literal('formulas') }),
    replacement: z.string().max(MAX_TEXT_LENGTH),
  }),
  /** Copies cells of this workbook, repeating them where the area is a multiple of their size. */
  pasteOptions.extend({ type: z.literal('pasteCells'), sheet, area, from: z.object({ sheet, area }) }),
  /** Cut and paste: the references to the moved cells follow them. */
  z.object({ type: z.literal('moveCells'), sheet, row, column, from: z.object({ sheet, area }) }),
  z.object({ type: z.literal('insertLines'), ...lines }),
  z.object({ type: z.literal('deleteLines'), ...lines }),
  /** An Excel format code; null is General. */
  z.object({ type: z.literal('setNumberFormat'), sheet, area, format: z.string().max(255).nullable() }),
  z.object({ type: z.literal('setColumnWidth'), sheet, left: column, right: column, pixels: z.int().min(8).max(2000) }),
  z.object({ type: z.literal('format'), sheet, area, edit: formatEdit }),
  z.object({ type: z.literal('addSheet'), name: z.string().max(255).optional() }),
  z.object({ type: z.literal('renameSheet'), sheet, name: z.string().max(255) }),
  /** Null moves it to the end. */
  z.object({ type: z.literal('moveSheet'), sheet, before: sheet.nullable() }),
  z.object({ type: z.literal('deleteSheet'), sheet }),
  ...chartCommands,
  ...conflictCommands,
  ...dataCommands,
  ...definitionCommands,
  ...optimizeCommands,
  /** Takes the workbook back to a checkpoint. */
  z.object({ type: z.literal('restore'), checkpoint: checkpointId }),
  z.object({ type: z.literal('undo') }),
  z.object({ type: z.literal('redo') }),
]);
export type Command = z.infer<typeof command>;
export type ViewRequest = z.infer<typeof viewRequest>;

export const workbookRequests = {
  ...chartRequests,
  ...checkpointRequests,
  ...conflictRequests,
  ...dataRequests,
  ...definitionRequests,
  ...optimizeSheetRequests,
  'workbook.state': z.object({}),
  /** Answers once the edit is durable and the workbook current, with `view` as it then is. */
  'workbook.edit': z.object({ command, view: viewRequest.optional(), ticket: ticket.optional() }),
  /** Stops the running search or edit, whose request is then refused. An edit is taken back. */
  'workbook.cancel': z.object({}),
  /** The timeline of the last recalculation. */
  'workbook.trace': z.object({}),
  'sheet.view': viewRequest,
  'sheet.layout': z.object({ sheet }),
  'sheet.cell': z.object({ sheet, row, column }),
  /** Where Ctrl and an arrow key lead. */
  'sheet.edge': z.object({ sheet, row, column, direction: z.enum(['up', 'down', 'left', 'right']) }),
  /** The area as tab-separated text and as an HTML table, for the system clipboard. */
  'sheet.copy': z.object({ sheet, area }),
  'sheet.summary': z.object({ sheet, area }),
  'sheet.autoSum': z.object({ sheet, area }),
  /** The nearest match after the cell, or before it. */
  'sheet.find': z.object({ sheet, row, column, query, backwards: z.boolean() }),
  /** The defined names and tables that a formula on the sheet can use. */
  'sheet.names': z.object({ sheet }),
};

export interface WorkbookResults
  extends ChartResults, CheckpointResults, ConflictResults, DataResults, DefinitionResults, OptimizeSheetResults {
  'workbook.state': WorkbookState;
  /** An edit is `repeated` if its ticket has been dealt with before. */
  'workbook.edit': { state: WorkbookState; view?: View; changed?: SheetArea; replaced?: number; repeated?: true };
  'workbook.cancel': null;
  'workbook.trace': RecalculationTrace;
  'sheet.view': View;
  'sheet.layout': SheetLayout;
  'sheet.cell': CellDetail;
  'sheet.edge': Position;
  /** `text` is null when the area is too large for text; it can still be pasted inside the workbook. */
  'sheet.copy': { text: string | null; html?: string };
  /** Null if an edit came before it was done. */
  'sheet.summary': Summary | null;
  'sheet.autoSum': AutoSum;
  'sheet.find': Found | null;
  'sheet.names': readonly { readonly name: string; readonly summary: string }[];
}

export interface Summary {
  /** Of the cells that are not blank. */
  readonly count: number;
  /** In the format of the first number. Absent if there is no number, or an error. */
  readonly sum?: string;
  readonly average?: string;
}

export interface AutoSum {
  readonly target: Area;
  /** What the first cell of the target adds up. */
  readonly summed: readonly Area[];
}

export interface Found extends Position {
  readonly sheet: string;
  readonly text: string;
}

export interface SheetArea {
  readonly sheet: string;
  readonly area: Area;
}

export interface SheetState {
  /** Stable across renames, moves and reopening. */
  readonly id: string;
  readonly name: string;
  /** No cell is filled at or past these counts. */
  readonly rows: number;
  readonly columns: number;
  /** The columns that do not have the default width, left to right. */
  readonly columnWidths: readonly { left: number; right: number; pixels: number }[];
  /** Absent if it is the usual one. */
  readonly view?: SheetView;
  /** That of what `sheet.layout` gives. Absent if it is the usual one. */
  readonly layoutVersion?: number;
  /** Each is left out if there are none. */
  readonly tables?: readonly TableState[];
  readonly filters?: readonly FilterState[];
  readonly charts?: readonly Chart[];
}

export interface RecalculationReport {
  readonly cells: number;
  readonly milliseconds: number;
  /** `cuda` when any cell ran on the GPU. */
  readonly backend: Backend;
  readonly cellsBy: { readonly cuda: number; readonly cpu: number; readonly reference: number };
}

export interface Cycle {
  /** The first cells of the cycle, each of which reads the next. */
  readonly cells: readonly (Position & { sheet: string })[];
  readonly length: number;
}

export interface WorkbookState {
  /** Stable across Save As and reopening. */
  readonly id: string;
  /** Tells its file from other copies of it. Save As keeps it. */
  readonly file: string;
  /** Which edits it has, for a ticket. */
  readonly basis: Basis;
  readonly title: string;
  /** The .warp file that every edit is written to. */
  readonly path: string;
  /** True until Save As: the file is under WARPSHEET_HOME. */
  readonly draft: boolean;
  /** Grows with every edit while the workbook is open. */
  readonly revision: number;
  readonly sheets: readonly SheetState[];
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly recalculation: RecalculationReport;
  /** A sentence on why the GPU cannot be used; null when it can. */
  readonly cpuReason: string | null;
  readonly cycles: readonly Cycle[];
  /** How many cells are in conflict. */
  readonly conflicts?: number;
  /** Sentences on what an import assumed or left out. */
  readonly notes: readonly string[];
}

export interface ViewCell extends Position {
  readonly kind: 'number' | 'text' | 'boolean' | 'error';
  /** The value under its number format. */
  readonly text: string;
  /** Present for a number in the General format, which may be shortened to fit its column. */
  readonly number?: number;
  /** A CSS colour that the number format asks for. */
  readonly color?: string;
  /** Its formula refers to another workbook, and gives the value that was saved with it. */
  readonly external?: true;
  /** Another value has lost to this one, and is kept. */
  readonly conflict?: true;
  /** In the preview of an answer: the workbook has another value here. */
  readonly changed?: true;
}

export interface View extends SheetArea {
  readonly lines?: ShownLines;
  readonly revision: number;
  /** Blanks are left out. */
  readonly cells: readonly ViewCell[];
  /** An index for each cell of `lines`, column after column. Absent if they are all plain. */
  readonly formats?: { readonly styles: readonly Style[]; readonly indexes: readonly number[] };
}

/** A cell is in the first of these that holds. */
export type CellState =
  /** A parallel merge has stamped it, and has yet to store the value. No reader is let in meanwhile. */
  | 'locked'
  /** It has been written, and the formulas that read it are not recalculated yet. */
  | 'pending'
  /** Replicas gave it different values without having seen each other's. The latest is shown, and the others are kept. */
  | 'conflict'
  /** It holds a tombstone, which keeps earlier writes out. */
  | 'deleted'
  /** Another replica typed its value. */
  | 'merged'
  | 'active';

export interface CellDetail {
  /** What the formula bar shows. Entering it again leaves the cell as it is. */
  readonly input: string;
  readonly numberFormat: string | null;
  /** Absent if it has no more than a number format. */
  readonly style?: Style;
  /** The array result that the cell is part of; its formula is in the top left cell. */
  readonly spill: Area | null;
  /** Null for a cell that has never been written. */
  readonly state: CellState | null;
  /** As in `ViewCell`. */
  readonly external?: true;
}

export interface Progress {
  readonly label: string;
  /** From 0 to 1. */
  readonly fraction: number;
}

/** What to open. A file that is not a .warp, a blank workbook, the example and a shared workbook's link each start a draft. */
export type WorkbookOrigin =
  | { kind: 'file'; path: string; csv?: CsvChoices }
  | { kind: 'blank' }
  | { kind: 'example'; name?: ExampleName }
  | { kind: 'link'; link: string };
