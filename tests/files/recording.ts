/** A workbook that only records what a reader tells it, and can hand that to a writer. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { cellName, parseCellName } from '../../electron/api/grid.ts';
import type {
  ExportedCell,
  FormulaText,
  Iteration,
  Link,
  SheetSink,
  SheetSource,
  TableDefinition,
  WorkbookSink,
} from '../../electron/workbook/files/exchange.ts';
import type { Scalar } from '../../electron/workbook/values/scalar.ts';

/** Everything is keyed by cell name. */
export class RecordedSheet implements SheetSink {
  readonly values: Record<string, Scalar> = {};
  readonly saved: Record<string, Scalar> = {};
  readonly formulas: Record<string, FormulaText> = {};
  readonly formats: Record<string, string> = {};
  readonly widths: { left: number; right: number; pixels: number }[] = [];
  readonly tables: TableDefinition[] = [];
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  value(row: number, column: number, value: Scalar): void {
    this.values[cellName(row, column)] = value;
  }

  savedValue(row: number, column: number, value: Scalar): void {
    this.saved[cellName(row, column)] = value;
  }

  formula(row: number, column: number, formula: FormulaText): void {
    this.formulas[cellName(row, column)] = formula;
  }

  numberFormat(row: number, column: number, code: string): void {
    this.formats[cellName(row, column)] = code;
  }

  defineTable(table: TableDefinition): void {
    this.tables.push(table);
  }

  columnWidth(left: number, right: number, pixels: number): void {
    this.widths.push({ left, right, pixels });
  }
}

export class Recording implements WorkbookSink {
  readonly sheets: RecordedSheet[] = [];
  readonly names: { name: string; formula: string; sheet?: number }[] = [];
  readonly notes: string[] = [];
  dates1904 = false;
  iteration: Iteration | undefined;
  links: readonly Link[] = [];

  /** The first sheet. */
  get sheet(): RecordedSheet {
    return this.sheets[0]!;
  }

  addSheet(name: string): RecordedSheet {
    this.sheets.push(new RecordedSheet(name));
    return this.sheets.at(-1)!;
  }

  defineName(name: string, formula: string, sheet?: number): void {
    this.names.push({ name, formula, sheet });
  }

  useDates1904(): void {
    this.dates1904 = true;
  }

  useIteration(iteration: Iteration): void {
    this.iteration = iteration;
  }

  useLinks(links: readonly Link[]): void {
    this.links = links;
  }

  note(sentence: string): void {
    this.notes.push(sentence);
  }
}

export type CellContent = Scalar | (Partial<Omit<ExportedCell, 'column'>> & { value: Scalar });

/** A sheet to write, from its cells by name. */
export function sheetOf(contents: Record<string, CellContent>, rest: Partial<SheetSource> = {}): SheetSource {
  const cells = Object.entries(contents)
    .map(([name, content]) => ({
      ...parseCellName(name)!,
      numberFormat: null,
      ...(content !== null && typeof content === 'object' && 'value' in content ? content : { value: content }),
    }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
  return {
    name: 'Sheet1',
    rowCount: (cells.at(-1)?.row ?? -1) + 1,
    columnCount: cells.reduce((count, { column }) => Math.max(count, column + 1), 0),
    columnWidths: [],
    rows: () => [...Map.groupBy(cells, ({ row }) => row)].map(([row, cells]) => ({ row, cells })),
    ...rest,
  };
}

/** Gives paths in a folder that lasts as long as the test file, and writes `content` there if there is any. */
export function useScratchFolder(): (name: string, content?: string | Uint8Array) => string {
  const folder = mkdtempSync(join(tmpdir(), 'warpsheet-files-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
