/** A workbook that only records what a reader tells it, and can hand that to a writer. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { MAX_COLUMNS, MAX_ROWS, cellName, parseCellName } from '../../electron/api/grid.ts';
import { RunMap } from '../../electron/workbook/document/run-map.ts';
import type {
  ExportedCell,
  FormulaText,
  Iteration,
  Link,
  SheetFormatting,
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
  readonly tables: TableDefinition[] = [];
  readonly name: string;
  readonly #widths = new RunMap<number>();

  constructor(name: string) {
    this.name = name;
  }

  /** In as few runs as they can be. */
  get widths(): { left: number; right: number; pixels: number }[] {
    const runs: RecordedSheet['widths'] = [];
    for (const { start, end, value } of this.#widths.within(0, MAX_COLUMNS)) {
      const last = runs.at(-1);
      if (last?.right === start - 1 && last.pixels === value) last.right = end - 1;
      else runs.push({ left: start, right: end - 1, pixels: value });
    }
    return runs;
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

  /** Only number formats are recorded, and not those of whole lines. */
  format({ formats }: SheetFormatting): void {
    for (const { area, aspect, value } of formats) {
      if (aspect !== 'number' || value === null || area.bottom === MAX_ROWS - 1 || area.right === MAX_COLUMNS - 1)
        continue;
      for (let row = area.top; row <= area.bottom; row++)
        for (let column = area.left; column <= area.right; column++) this.numberFormat(row, column, value);
    }
  }

  defineTable(table: TableDefinition): void {
    this.tables.push(table);
  }

  columnWidth(left: number, right: number, pixels: number): void {
    this.#widths.set(left, right + 1, pixels);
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
