/** Presents a recalculated workbook to the writers. */
import { cellCount, height, intersection, type Area } from '../../api/grid.ts';
import { columnWidths, piecesIn, projectName } from '../document/reading.ts';
import { RunMap } from '../document/run-map.ts';
import { formulaText, numberFormatGrid } from '../inspection.ts';
import type { Group } from '../model/graph.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';
import type { ExportedCell, SheetSource, WorkbookSource } from './exchange.ts';

/** How many cells are fetched at a time. */
const BAND_CELLS = 2 ** 18;

/** The runs of rows that hold anything, so that a sparse sheet is not read from corner to corner. */
function* filledBands({ document, model }: Workbook, sheet: number, extent: Area): Generator<Area> {
  const filled = new RunMap<true>();
  for (const { area } of piecesIn(document, sheet, extent)) filled.set(area.top, area.bottom + 1, true);
  for (const area of model.spills.placedOn(sheet)) filled.set(area.top, area.bottom + 1, true);
  const tallest = Math.ceil(BAND_CELLS / (extent.right - extent.left + 1));
  let next = 0;
  for (const { start, end } of filled.within(0, Infinity)) {
    for (let top = Math.max(start, next); top < end; top = next) {
      next = Math.min(top + tallest, extent.bottom + 1);
      yield { ...extent, top, bottom: next - 1 };
    }
  }
}

/** The cells that have a value, row by row. */
export function* filledRows<T>(
  workbook: Workbook,
  sheet: number,
  describe: (band: Area) => (row: number, column: number, value: Exclude<Scalar, null>, index: number) => T,
): Generator<{ row: number; cells: T[] }> {
  const extent = workbook.model.extent(sheet);
  for (const band of extent ? filledBands(workbook, sheet, extent) : []) {
    const values = workbook.values.read(sheet, band);
    const describeCell = describe(band);
    for (let row = band.top; row <= band.bottom; row++) {
      const cells: T[] = [];
      for (let column = band.left, index = row - band.top; column <= band.right; column++, index += height(band)) {
        const value = values.get(index);
        if (value !== null) cells.push(describeCell(row, column, value, index));
      }
      if (cells.length > 0) yield { row, cells };
    }
  }
}

/** Column after column, like the values. */
function groupGrid({ model }: Workbook, sheet: number, band: Area): (Group | undefined)[] {
  const groups = Array<Group | undefined>(cellCount(band));
  for (const group of model.graph.groupsIn(sheet, band)) {
    const part = intersection(group.area, band)!;
    for (let column = part.left; column <= part.right; column++) {
      const start = (column - band.left) * height(band) + part.top - band.top;
      groups.fill(group, start, start + height(part));
    }
  }
  return groups;
}

function sheetSource(workbook: Workbook, sheet: number, name: string): SheetSource {
  const { document, model } = workbook;
  const { bottom = -1, right = -1 } = model.extent(sheet) ?? {};
  const rows = (): Iterable<{ row: number; cells: ExportedCell[] }> =>
    filledRows(workbook, sheet, (band) => {
      const formats = numberFormatGrid(document, sheet, band);
      const groups = groupGrid(workbook, sheet, band);
      return (row, column, value, index): ExportedCell => {
        const cell = { column, value, numberFormat: formats[index] ?? null };
        const formula = groups[index]?.formula;
        if (!formula) return cell;
        const text = formulaText(document, formula, { sheet, row, column });
        return {
          ...cell,
          formula: { text, mode: formula.template.mode, array: model.spills.covering(sheet, row, column) },
        };
      };
    });
  return { name, rowCount: bottom + 1, columnCount: right + 1, columnWidths: columnWidths(document, sheet), rows };
}

export function sourceOf(workbook: Workbook): WorkbookSource {
  const { document } = workbook;
  const order = [...document.sheetNames.keys()];
  return {
    sheets: [...document.sheetNames].map(([sheet, name]) => sheetSource(workbook, sheet, name)),
    names: document.definedNames.flatMap(({ scope, name, formula }) => {
      if (!formula || (scope !== null && !order.includes(scope))) return [];
      const text = formulaText(document, projectName(document, formula), { sheet: 0, row: 0, column: 0 });
      return [{ name, formula: text, sheet: scope === null ? undefined : order.indexOf(scope) }];
    }),
    dates1904: document.dates1904,
  };
}
