/** The small parts of a written workbook: everything but its sheets. */
import { posix } from 'node:path';
import { tokenize } from '@borgar/fx/xlsx';
import { areaName } from '../../../api/grid.ts';
import { quoteSheet } from '../../formula/printer.ts';
import { isSolverName } from '../../optimizing/solver-names.ts';
import type { Link, WorkbookSource } from '../exchange.ts';
import { withinExcel } from './auto-filter.ts';
import { encodeText } from './escapes.ts';
import { spellForFile } from './formula-spelling.ts';
import { linkXml } from './links.ts';
import { MAIN_NAMESPACE, ROLES, SCHEMAS, XML_DECLARATION } from './namespaces.ts';
import { RICH_ERROR_METADATA, RICH_ERROR_PARTS } from './rich-errors.ts';
import type { StyleTable } from './style-table.ts';
import { tableXml } from './tables.ts';

/** It has the one record that `cm="1"` points to, which makes an array formula a dynamic one. */
const metadataXml = (rich: typeof RICH_ERROR_METADATA | undefined): string =>
  [
    `${XML_DECLARATION}<metadata xmlns="${MAIN_NAMESPACE}"`,
    ' xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">',
    `<metadataTypes count="${rich ? 2 : 1}">`,
    '<metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1"',
    ' pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1"',
    ` coerce="1" cellMeta="1"/>${rich?.type ?? ''}</metadataTypes>`,
    '<futureMetadata name="XLDAPR" count="1"><bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">',
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>',
    rich?.future ?? '',
    `<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata>${rich?.values ?? ''}</metadata>`,
  ].join('');

interface Part {
  readonly path: string;
  /** The last word of both its relationship type and its content type. */
  readonly role: string;
  /** For a part that is not in the standard: what its relationship type begins with, and its content type. */
  readonly roles?: string;
  readonly contentType?: string;
}

const WORKBOOK_PATH = 'xl/workbook.xml';
const METADATA_PATH = 'xl/metadata.xml';
const STYLES_PATH = 'xl/styles.xml';
export const sheetPath = (index: number): string => `xl/worksheets/sheet${index + 1}.xml`;

const linkPath = (index: number): string => `xl/externalLinks/externalLink${index + 1}.xml`;
const relationshipsPath = (path: string): string => path.replace(/[^/]*$/, '_rels/$&.rels');

/** The nth part gets the id `rIdN`. */
function relationshipsXml(parts: readonly Part[], folder: string): string {
  return listOfRelationships(
    parts.map(
      ({ path, role, roles = ROLES }) => `Type="${roles}/${role}" Target="${posix.relative(`/${folder}`, `/${path}`)}"`,
    ),
  );
}

function listOfRelationships(attributes: readonly string[]): string {
  const relationships = attributes.map((each, index) => `<Relationship Id="rId${index + 1}" ${each}/>`);
  const namespace = `${SCHEMAS}/package/2006/relationships`;
  return `${XML_DECLARATION}<Relationships xmlns="${namespace}">${relationships.join('')}</Relationships>`;
}

function linkParts(link: Link, index: number): [path: string, xml: string][] {
  const target = `Type="${ROLES}/externalLinkPath" Target="${encodeText(link.path)}" TargetMode="External"`;
  return [
    [linkPath(index), linkXml(link)],
    [relationshipsPath(linkPath(index)), listOfRelationships([target])],
  ];
}

function contentTypesXml(parts: readonly Part[]): string {
  const family = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
  return [
    `${XML_DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    ...parts.map(
      ({ path, role, contentType = `${family}.${role}+xml` }) =>
        `<Override PartName="/${path}" ContentType="${contentType}"/>`,
    ),
    '</Types>',
  ].join('');
}

/** Tells LibreOffice to read the text given to INDIRECT as Excel does. Other programs pass over it. */
const EXCEL_SYNTAX =
  '<extLst><ext xmlns:loext="http://schemas.libreoffice.org/" uri="{7626C862-2A13-11E5-B345-FEFF819CDC9F}">' +
  '<loext:extCalcPr stringRefSyntax="ExcelA1"/></ext></extLst>';

function workbookXml({ sheets, names, dates1904, iteration, links = [] }: WorkbookSource): string {
  // Excel opens on a sheet that shows, so there must be one.
  const active = Math.max(
    sheets.findIndex(({ hidden }) => !hidden),
    0,
  );
  const tabs = sheets.map(({ name, hidden }, index) => {
    const state = hidden && index !== active ? ' state="hidden"' : '';
    return `<sheet name="${encodeText(name)}" sheetId="${index + 1}"${state} r:id="rId${index + 1}"/>`;
  });
  const definitions = names.map(({ name, formula, sheet }) => {
    const scope = sheet === undefined ? '' : ` localSheetId="${sheet}"`;
    const hidden = isSolverName(name) ? ' hidden="1"' : '';
    return `<definedName name="${encodeText(name)}"${scope}${hidden}>${encodeText(spellForFile(tokenize(formula)))}</definedName>`;
  });
  for (const [index, { name, filter }] of sheets.entries()) {
    if (!filter) continue;
    const range = `${quoteSheet(name)}!${areaName(withinExcel(filter.area)).replace(/[A-Z]+|\d+/g, '$$$&')}`;
    definitions.push(
      `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">${encodeText(range)}</definedName>`,
    );
  }
  const references = links.map((_, index) => `<externalReference r:id="rId${sheets.length + index + 1}"/>`);
  const iterates = iteration
    ? ` iterate="1" iterateCount="${iteration.limit}" iterateDelta="${iteration.tolerance}"`
    : '';
  return [
    `${XML_DECLARATION}<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${ROLES}">`,
    dates1904 ? '<workbookPr date1904="1"/>' : '<workbookPr/>',
    `<bookViews><workbookView activeTab="${active}"/></bookViews><sheets>${tabs.join('')}</sheets>`,
    references.length > 0 ? `<externalReferences>${references.join('')}</externalReferences>` : '',
    definitions.length > 0 ? `<definedNames>${definitions.join('')}</definedNames>` : '',
    `<calcPr${iterates} fullCalcOnLoad="1"/>${EXCEL_SYNTAX}</workbook>`,
  ].join('');
}

/** By path. They come after the sheets, since only then is it known what those need. */
export function smallParts(source: WorkbookSource, styles: StyleTable): Record<string, string> {
  const { sheets, links = [] } = source;
  let tableCount = 0;
  const tablesBySheet = sheets.map(({ tables = [] }) =>
    tables.map((table) => ({
      path: `xl/tables/table${++tableCount}.xml`,
      role: 'table',
      xml: tableXml(table, tableCount),
    })),
  );
  const tableParts = tablesBySheet.flatMap((tables, index): [path: string, xml: string][] =>
    tables.length === 0
      ? []
      : [
          [relationshipsPath(sheetPath(index)), relationshipsXml(tables, 'xl/worksheets/')],
          ...tables.map(({ path, xml }): [string, string] => [path, xml]),
        ],
  );
  const richParts = styles.hasRichErrors ? RICH_ERROR_PARTS : [];
  const related = [
    ...sheets.map((_, index) => ({ path: sheetPath(index), role: 'worksheet' })),
    ...links.map((_, index) => ({ path: linkPath(index), role: 'externalLink' })),
    { path: STYLES_PATH, role: 'styles' },
    { path: METADATA_PATH, role: 'sheetMetadata' },
    ...richParts,
  ];
  return {
    '[Content_Types].xml': contentTypesXml([
      { path: WORKBOOK_PATH, role: 'sheet.main' },
      ...related,
      ...tablesBySheet.flat(),
    ]),
    '_rels/.rels': relationshipsXml([{ path: WORKBOOK_PATH, role: 'officeDocument' }], ''),
    [STYLES_PATH]: styles.toXml(),
    [WORKBOOK_PATH]: workbookXml(source),
    'xl/_rels/workbook.xml.rels': relationshipsXml(related, 'xl/'),
    [METADATA_PATH]: metadataXml(styles.hasRichErrors ? RICH_ERROR_METADATA : undefined),
    ...Object.fromEntries(richParts.map(({ path, xml }) => [path, xml])),
    ...Object.fromEntries([...tableParts, ...links.flatMap(linkParts)]),
  };
}
