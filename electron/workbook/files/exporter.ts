/** Presents a recalculated workbook to the writers. */
import { cellArea, contains, height, intersection, overlaps, type Area } from '../../api/grid.ts';
import type { Document } from '../document/document.ts';
import { normalStyle } from '../document/formats.ts';
import { columnWidths, projectName } from '../document/reading.ts';
import { sheetView } from '../document/sheet-view.ts';
import { withColumnNames } from '../document/table-headers.ts';
import { bodyOf, columnOf, tableAround, type Table } from '../document/tables.ts';
import { parseStructured, printStructured, replaceStructured } from '../formula/structured.ts';
import { formulaText, numberFormatGrid } from '../inspection.ts';
import { dataTablesOn } from '../model/data-tables.ts';
import type { Group } from '../model/graph.ts';
import { withSolverNames } from '../optimizing/sheet-models.ts';
import type { Workbook } from '../workbook.ts';
import type { ExportedCell, SheetSource, WorkbookSource } from './exchange.ts';
import { FilledCells } from './filled-cells.ts';
import { exportFilter } from './filters.ts';
import { exportFormatting } from './formatting.ts';

/** The group of each cell of a strip. */
function groupsDown({ model }: Workbook, sheet: number, strip: Area): (Group | undefined)[] {
  const groups = Array<Group | undefined>(height(strip));
  for (const group of model.graph.groupsIn(sheet, strip)) {
    const { top, bottom } = intersection(group.area, strip)!;
    groups.fill(group, top - strip.top, bottom + 1 - strip.top);
  }
  return groups;
}

/** Files name the table even in its own cells. */
const namingTable = (text: string, table: Table | undefined): string =>
  replaceStructured(text, (written) => {
    const reference = table && parseStructured(written);
    const isOwn = reference?.table === '' && reference.columns.every((column) => columnOf(table!, column) >= 0);
    return isOwn ? printStructured({ ...reference, table: table!.name }) : written;
  });

/** A formula that was typed while another replica renamed a column has its former name, which only we can read. */
function presentNamesIn({ tables }: Document): (text: string) => string {
  const renamed = [...tables.values()].filter(({ formerNames }) => formerNames);
  return (text) => renamed.reduce((named, table) => withColumnNames(named, table, table.columns, false), text);
}

function sheetSource(workbook: Workbook, sheet: number, name: string): SheetSource {
  const { document, model } = workbook;
  const filled = new FilledCells(workbook, sheet);
  // Excel refuses a table with no row for data.
  const tables = [...document.tables.values()].filter((table) => table.sheet === sheet && height(bodyOf(table)) > 0);
  const dataTables = dataTablesOn(model.graph, sheet);
  const withPresentNames = presentNamesIn(document);
  const rows = (): Iterable<{ row: number; cells: ExportedCell[] }> =>
    filled.rows((strip) => {
      const formats = numberFormatGrid(document, sheet, strip);
      const groups = groupsDown(workbook, sheet, strip);
      return (row, column, value): ExportedCell => {
        const index = row - strip.top;
        const cell = { column, value, numberFormat: formats[index] ?? null };
        const table = tables.length > 0 ? tableAround(tables, sheet, cellArea(row, column)) : undefined;
        // It also refuses a header that is not the name of its column, as text.
        if (table?.hasHeader && row === table.area.top)
          return { ...cell, value: table.columns[column - table.area.left]! };
        const formula = groups[index]?.formula;
        if (!formula) return cell;
        const dataTable = dataTables.find(({ area }) => contains(area, cellArea(row, column)));
        if (dataTable) return { ...cell, dataTable };
        const text = withPresentNames(namingTable(formulaText(document, formula, { sheet, row, column }), table));
        return {
          ...cell,
          formula: { text, mode: formula.template.mode, array: model.spills.covering(sheet, row, column) },
        };
      };
    });
  const filter = exportFilter(workbook, sheet);
  return {
    name,
    ...filled.size,
    columnWidths: columnWidths(document, sheet),
    formatting: () => exportFormatting(document, sheet),
    hidden: sheetView(document, sheet).hidden,
    tables: tables.map((table) => ({ ...table, filter: exportFilter(workbook, sheet, table) })),
    // It refuses a filter of the sheet's own on the cells of a table, too.
    filter: filter && !tables.some(({ area }) => overlaps(area, filter.area)) ? filter : undefined,
    rows,
  };
}

export function sourceOf(workbook: Workbook): WorkbookSource {
  const { document } = workbook;
  const order = [...document.sheetNames.keys()];
  const names = document.definedNames.flatMap(({ scope, name, formula }) => {
    if (!formula || (scope !== null && !order.includes(scope))) return [];
    const text = formulaText(document, projectName(document, formula), { sheet: 0, row: 0, column: 0 });
    return [
      { name, formula: presentNamesIn(document)(text), sheet: scope === null ? undefined : order.indexOf(scope) },
    ];
  });
  return {
    sheets: [...document.sheetNames].map(([sheet, name]) => sheetSource(workbook, sheet, name)),
    names: withSolverNames(document, names),
    dates1904: document.dates1904,
    normalStyle: normalStyle(document),
    iteration: document.iteration,
    links: document.links,
  };
}
