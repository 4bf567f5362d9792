/** The small parts of a written workbook: everything but its sheets. */
import { tokenize } from '@borgar/fx/xlsx';
import type { WorkbookSource } from '../exchange.ts';
import { encodeText } from './escapes.ts';
import { spellForFile } from './formula-spelling.ts';
import { FIRST_CUSTOM_FORMAT } from './styles.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const ROLES = `${SCHEMAS}/officeDocument/2006/relationships`;
export const MAIN_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Gives each number format a cell style as the sheets are written. */
export class StyleTable {
  readonly #indexes = new Map<string, number>();

  indexOf(numberFormat: string): number {
    let index = this.#indexes.get(numberFormat);
    // Style 0 is General.
    if (index === undefined) this.#indexes.set(numberFormat, (index = this.#indexes.size + 1));
    return index;
  }

  toXml(): string {
    const codes = [...this.#indexes.keys()];
    const ids = codes.map((_, index) => FIRST_CUSTOM_FORMAT + index);
    const formats = codes.map((code, index) => `<numFmt numFmtId="${ids[index]!}" formatCode="${encodeText(code)}"/>`);
    const styles = [0, ...ids].map(
      (id) => `<xf numFmtId="${id}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`,
    );
    return [
      `${XML_DECLARATION}<styleSheet xmlns="${MAIN_NAMESPACE}">`,
      formats.length > 0 ? `<numFmts count="${formats.length}">${formats.join('')}</numFmts>` : '',
      '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>',
      // Excel reserves the first two fills.
      '<fills count="2"><fill><patternFill patternType="none"/></fill>',
      '<fill><patternFill patternType="gray125"/></fill></fills>',
      '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
      '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
      `<cellXfs count="${styles.length}">${styles.join('')}</cellXfs>`,
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
      '</styleSheet>',
    ].join('');
  }
}

/** The one record that `cm="1"` points to, which makes an array formula a dynamic one. */
const DYNAMIC_ARRAY_METADATA = [
  `${XML_DECLARATION}<metadata xmlns="${MAIN_NAMESPACE}"`,
  ' xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">',
  '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1"',
  ' pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1"',
  ' coerce="1" cellMeta="1"/></metadataTypes>',
  '<futureMetadata name="XLDAPR" count="1"><bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">',
  '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>',
  '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>',
].join('');

interface Part {
  readonly path: string;
  /** The last word of both its relationship type and its content type. */
  readonly role: string;
}

const WORKBOOK_PATH = 'xl/workbook.xml';
const METADATA_PATH = 'xl/metadata.xml';
export const STYLES_PATH = 'xl/styles.xml';
export const sheetPath = (index: number): string => `xl/worksheets/sheet${index + 1}.xml`;

/** The nth part gets the id `rIdN`. */
function relationshipsXml(parts: readonly Part[], folder: string): string {
  const relationships = parts.map(
    ({ path, role }, index) =>
      `<Relationship Id="rId${index + 1}" Type="${ROLES}/${role}" Target="${path.slice(folder.length)}"/>`,
  );
  const namespace = `${SCHEMAS}/package/2006/relationships`;
  return `${XML_DECLARATION}<Relationships xmlns="${namespace}">${relationships.join('')}</Relationships>`;
}

function contentTypesXml(parts: readonly Part[]): string {
  const family = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
  return [
    `${XML_DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    ...parts.map(({ path, role }) => `<Override PartName="/${path}" ContentType="${family}.${role}+xml"/>`),
    '</Types>',
  ].join('');
}

function workbookXml({ sheets, names, dates1904 }: WorkbookSource): string {
  const tabs = sheets.map(
    ({ name }, index) => `<sheet name="${encodeText(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  const definitions = names.map(({ name, formula, sheet }) => {
    const scope = sheet === undefined ? '' : ` localSheetId="${sheet}"`;
    return `<definedName name="${encodeText(name)}"${scope}>${encodeText(spellForFile(tokenize(formula)))}</definedName>`;
  });
  return [
    `${XML_DECLARATION}<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${ROLES}">`,
    dates1904 ? '<workbookPr date1904="1"/>' : '<workbookPr/>',
    `<bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets>`,
    definitions.length > 0 ? `<definedNames>${definitions.join('')}</definedNames>` : '',
    '<calcPr fullCalcOnLoad="1"/></workbook>',
  ].join('');
}

/** The parts, by path, that can be written before the sheets are. */
export function leadingParts(source: WorkbookSource): Record<string, string> {
  const related = [
    ...source.sheets.map((_, index) => ({ path: sheetPath(index), role: 'worksheet' })),
    { path: STYLES_PATH, role: 'styles' },
    { path: METADATA_PATH, role: 'sheetMetadata' },
  ];
  return {
    '[Content_Types].xml': contentTypesXml([{ path: WORKBOOK_PATH, role: 'sheet.main' }, ...related]),
    '_rels/.rels': relationshipsXml([{ path: WORKBOOK_PATH, role: 'officeDocument' }], ''),
    [WORKBOOK_PATH]: workbookXml(source),
    'xl/_rels/workbook.xml.rels': relationshipsXml(related, 'xl/'),
    [METADATA_PATH]: DYNAMIC_ARRAY_METADATA,
  };
}
