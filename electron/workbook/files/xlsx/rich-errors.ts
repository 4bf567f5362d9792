/**
 * Errors that are newer than the format. Excel saves them as #VALUE! with a `vm` attribute, which leads through the
 * workbook's metadata to a "rich value" that says which error is meant.
 */
import { CALC, SPILL, type CellError } from '../../values/scalar.ts';
import type { Archive } from './archive.ts';
import { XML_DECLARATION } from './namespaces.ts';
import { visitElements } from './xml.ts';
import type { WorkbookPart } from './workbook-part.ts';

const BY_ERROR_TYPE = new Map([
  ['8', SPILL],
  ['13', CALC],
]);

/** The errors that need this, in the order of the `vm` that they are written with. */
export const RICH_ERRORS: readonly CellError[] = [...BY_ERROR_TYPE.values()];

const RICH_DATA = 'http://schemas.microsoft.com/office/spreadsheetml/2017/richdata';
const each = (xml: (type: string, index: number) => string): string => [...BY_ERROR_TYPE.keys()].map(xml).join('');
const COUNT = `count="${BY_ERROR_TYPE.size}"`;

/** What the metadata needs for them, as its second type. */
export const RICH_ERROR_METADATA = {
  type: `<metadataType name="XLRICHVALUE" minSupportedVersion="120000" copy="1" pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1"/>`,
  future: `<futureMetadata name="XLRICHVALUE" ${COUNT}>${each(
    (_, i) =>
      `<bk><extLst><ext uri="{3e2802c4-a4d2-4d8b-9148-e3be6c30e623}"><xlrd:rvb xmlns:xlrd="${RICH_DATA}" i="${i}"/></ext></extLst></bk>`,
  )}</futureMetadata>`,
  values: `<valueMetadata ${COUNT}>${each((_, i) => `<bk><rc t="2" v="${i}"/></bk>`)}</valueMetadata>`,
};

export const RICH_ERROR_PARTS = Object.entries({
  rdRichValue: `<rvData xmlns="${RICH_DATA}" ${COUNT}>${each((type) => `<rv s="0"><v>${type}</v><v>0</v></rv>`)}</rvData>`,
  rdRichValueStructure: `<rvStructures xmlns="${RICH_DATA}" count="1"><s t="_error"><k n="errorType" t="i"/><k n="subType" t="i"/></s></rvStructures>`,
}).map(([role, xml]) => ({
  path: `xl/richData/${role.toLowerCase()}.xml`,
  role,
  roles: 'http://schemas.microsoft.com/office/2017/06/relationships',
  contentType: `application/vnd.ms-excel.${role.toLowerCase()}+xml`,
  xml: XML_DECLARATION + xml,
}));

/** The error, if it is one, behind each `vm`. These count from one. */
export async function readRichErrors(archive: Archive, workbook: WorkbookPart): Promise<(CellError | undefined)[]> {
  const metadata = workbook.related('sheetMetadata');
  const structures = workbook.related('rdRichValueStructure');
  const values = workbook.related('rdRichValue');
  if (!metadata || !structures || !values) return [];

  const errorTypeFields: number[] = [];
  let fields: (string | undefined)[] = [];
  await visitElements(archive, structures, ({ name, attributes }) => {
    if (name === 'k') fields.push(attributes.n);
    if (name !== 's') return;
    errorTypeFields.push(fields.indexOf('errorType'));
    fields = [];
  });

  const errors: (CellError | undefined)[] = [];
  await visitElements(archive, values, ({ name, attributes }, text) => {
    if (name === 'v') fields.push(text);
    if (name !== 'rv') return;
    errors.push(BY_ERROR_TYPE.get(fields[errorTypeFields[Number(attributes.s)] ?? -1] ?? ''));
    fields = [];
  });

  const blocks: (CellError | undefined)[] = [];
  const byValueMetadata: (CellError | undefined)[] = [undefined];
  await visitElements(archive, metadata, ({ name, parent, attributes }) => {
    if (name === 'rvb') blocks.push(errors[Number(attributes.i)]);
    if (name === 'rc' && parent?.parent?.name === 'valueMetadata') byValueMetadata.push(blocks[Number(attributes.v)]);
  });
  return byValueMetadata;
}
