/** The two interfaces between file formats and a workbook. Readers and writers know nothing else about it. */
import type { Condition } from '../../api/data.ts';
import type { FormatAspect, SheetView, SizeRun, Style } from '../../api/formatting.ts';
import type { Area, Axis } from '../../api/grid.ts';
import type { LineSet } from '../../api/line-set.ts';
import type { DataTable } from '../formula/data-table.ts';
import type { Scalar } from '../values/scalar.ts';

/**
 * How a formula treats a range where one value is expected. `dynamic` maps over it and spills. `legacy` takes the
 * cell in line with the formula, as Excel did before dynamic arrays. A size is a Ctrl+Shift+Enter formula, which maps
 * and fills exactly that many cells.
 */
export type ArrayMode = 'dynamic' | 'legacy' | { readonly rows: number; readonly columns: number };

/** A formula in A1 notation with no leading `=`, as written for the cell at `row` and `column`. */
export interface FormulaText {
  readonly text: string;
  readonly row: number;
  readonly column: number;
  readonly mode: ArrayMode;
}

export interface TableDefinition {
  readonly name: string;
  /** With its header and totals rows. */
  readonly area: Area;
  /** One name for each column of the area. */
  readonly columns: readonly string[];
  readonly hasHeader: boolean;
  readonly hasTotals: boolean;
  /** The name of Excel's table style. It is only kept. */
  readonly style: string | null;
}

export interface FilterDefinition {
  /** From its header row on. */
  readonly area: Area;
  /** By column. */
  readonly conditions: ReadonlyMap<number, Condition>;
}

export interface FilteredTable extends TableDefinition {
  readonly filter?: FilterDefinition;
}

/** A cycle is recalculated up to `limit` times, until no cell changes by `tolerance` or more. */
export interface Iteration {
  readonly limit: number;
  readonly tolerance: number;
}

/** Another workbook, with those of its sheets and names that are known. */
export interface Link {
  readonly path: string;
  readonly sheets: readonly string[];
  readonly names: readonly string[];
}

/** Null is the aspect's default. */
export interface FormatWrite {
  readonly area: Area;
  readonly aspect: FormatAspect;
  readonly value: string | null;
}

/** How a sheet looks. A reader's formats and heights go over those before them; a writer is given none that overlap. */
export interface SheetFormatting {
  readonly formats: Iterable<FormatWrite>;
  readonly rowHeights: readonly SizeRun[];
  readonly hidden: Readonly<Record<Axis, LineSet>>;
  /** Those of the hidden rows that a filter hides. Files tell that only by the filter's range, so writers need none. */
  readonly filteredRows?: LineSet;
  readonly merges: readonly Area[];
  readonly view: SheetView;
}

/** Takes the cells of one sheet. Within a column they should come top to bottom; other orders are only slower. */
export interface SheetSink {
  value(row: number, column: number, value: Scalar): void;
  /** The cells of a shared formula pass the same object. Prefixes such as `_xlfn.` may be left in the text. */
  formula(row: number, column: number, formula: FormulaText): void;
  /** With `top`, the cells above it from that row on take the format too. They hold no numbers. */
  numberFormat(row: number, column: number, code: string, top?: number): void;
  columnWidth(left: number, right: number, pixels: number): void;
  /** Comes after the cells. */
  format(formatting: SheetFormatting): void;
  defineTable(table: TableDefinition): void;
  /** Its cells then come as saved values. */
  defineDataTable?(table: DataTable): void;
  /** For the table, or with none for a range of the sheet. */
  defineFilter?(filter: FilterDefinition, table?: TableDefinition): void;
  /**
   * The result that the file holds for a formula cell, or for a cell of the `array` that a formula fills. A workbook
   * works these out for itself, and has this only once it has met a formula that refers to another workbook.
   */
  savedValue?(row: number, column: number, value: Scalar, array?: Area): void;
}

export interface WorkbookSink {
  /** Every sheet is added before the first formula or name. A name that is not allowed is adjusted. */
  addSheet(name: string): SheetSink;
  /** `sheet` is the place of the sheet that the name is local to. */
  defineName(name: string, formula: string, sheet?: number): void;
  useDates1904(): void;
  useIteration(iteration: Iteration): void;
  /** Formulas call the first `[1]`. */
  useLinks(links: readonly Link[]): void;
  /** A sentence for the user on what was assumed or left out. */
  note(sentence: string): void;
}

export interface TransferOptions {
  /** Called with a fraction from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
  readonly signal?: AbortSignal;
}

export interface ExportedCell {
  readonly column: number;
  readonly value: Scalar;
  readonly numberFormat: string | null;
  /** With no leading `=` and no file prefixes. `array` is the area of an array result, given at its first cell. */
  readonly formula?: { readonly text: string; readonly mode: ArrayMode; readonly array?: Area };
  /** The one that the cell is a result of. */
  readonly dataTable?: DataTable;
}

export interface SheetSource {
  readonly name: string;
  /** No cell is filled at or past these counts. */
  readonly rowCount: number;
  readonly columnCount: number;
  readonly columnWidths: readonly { left: number; right: number; pixels: number }[];
  readonly formatting?: () => SheetFormatting;
  readonly hidden?: boolean;
  readonly tables?: readonly FilteredTable[];
  readonly filter?: FilterDefinition;
  /** The rows that hold a value or formula, top to bottom, each with those cells left to right. */
  rows(): Iterable<{ readonly row: number; readonly cells: readonly ExportedCell[] }>;
}

export interface WorkbookSource {
  readonly sheets: readonly SheetSource[];
  readonly names: readonly { name: string; formula: string; sheet?: number }[];
  readonly dates1904: boolean;
  /** The format that most cells have. */
  readonly normalStyle?: Style;
  readonly iteration?: Iteration | null;
  readonly links?: readonly Link[];
}
