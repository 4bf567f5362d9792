/** Reads and writes the parts that define tables. */
import { areaName, height, parseAreaName, width } from '../../../api/grid.ts';
import { FileFault, quoted } from '../../../platform/file-faults.ts';
import type { FilteredTable, TableDefinition } from '../exchange.ts';
import type { Archive } from './archive.ts';
import { AutoFilterReader, autoFilterXml, type ReadFilter } from './auto-filter.ts';
import { decodeText, encodeText } from './escapes.ts';
import { MAIN_NAMESPACE, XML_DECLARATION } from './namespaces.ts';
import type { Omissions } from './omissions.ts';
import { readRelationships } from './workbook-part.ts';
import type { Attributes } from './xml-scanner.ts';
import { parseXml, visitElements } from './xml.ts';

async function readTable(archive: Archive, part: string): Promise<TableDefinition> {
  let table: Attributes = {};
  let style: string | null = null;
  const columns: string[] = [];
  await visitElements(archive, part, ({ name, parent, attributes }) => {
    if (!parent) table = attributes;
    else if (name === 'tableColumn') columns.push(decodeText(attributes.name ?? ''));
    else if (name === 'tableStyleInfo') style = attributes.name ?? null;
  });
  const name = decodeText(table.displayName ?? table.name ?? '');
  const area = parseAreaName(table.ref ?? '');
  if (!name || !area) throw new FileFault(`its part ${quoted(part)} is damaged (a table has no name or no range)`);
  return {
    name,
    area,
    columns: Array.from({ length: width(area) }, (_, i) => columns[i] ?? ''),
    hasHeader: table.headerRowCount !== '0',
    hasTotals: Number(table.totalsRowCount) > 0 && height(area) > 1,
    style,
  };
}

export interface ReadTable {
  readonly table: TableDefinition;
  readonly filter: ReadFilter | undefined;
}

export async function readTables(archive: Archive, sheetPart: string, omissions: Omissions): Promise<ReadTable[]> {
  const tables: ReadTable[] = [];
  for (const { role, part } of await readRelationships(archive, sheetPart)) {
    if (role !== 'table' || !archive.has(part)) continue;
    const filters = new AutoFilterReader(omissions);
    await parseXml(archive, part, {
      open: (name, attributes) => filters.element(name, attributes),
      close: () => undefined,
    });
    tables.push({ table: await readTable(archive, part), filter: filters.filter });
  }
  return tables;
}

/** Excel spells a line break in the name of a column so. */
const encodeName = (name: string): string => encodeText(name).replaceAll('&#10;', '_x000a_');

/** `id` counts the workbook's tables from 1. */
export function tableXml(
  { name, area, columns, hasHeader, hasTotals, style, filter }: FilteredTable,
  id: number,
): string {
  return [
    `${XML_DECLARATION}<table xmlns="${MAIN_NAMESPACE}" id="${id}" name="${encodeName(name)}"`,
    ` displayName="${encodeName(name)}" ref="${areaName(area)}"`,
    ` headerRowCount="${Number(hasHeader)}" totalsRowCount="${Number(hasTotals)}">`,
    autoFilterXml(filter),
    `<tableColumns count="${columns.length}">`,
    ...columns.map((column, i) => `<tableColumn id="${i + 1}" name="${encodeName(column)}"/>`),
    '</tableColumns>',
    style === null ? '' : `<tableStyleInfo name="${encodeName(style)}" showRowStripes="1"/>`,
    '</table>',
  ].join('');
}
