/** Reads and writes the parts that say which other workbooks formulas mean by `[1]`, `[2]` and so on. */
import type { Link } from '../exchange.ts';
import type { Archive } from './archive.ts';
import { decodeText, encodeText } from './escapes.ts';
import { MAIN_NAMESPACE, ROLES, XML_DECLARATION } from './namespaces.ts';
import { readRelationships } from './workbook-part.ts';
import { visitElements } from './xml.ts';

/** A link keeps its number even if its part is missing or is to no workbook. */
const UNKNOWN_PATH = 'Unknown.xlsx';

/** The other workbook itself is never opened. */
export async function readLink(archive: Archive, part: string | undefined): Promise<Link> {
  const link = { path: UNKNOWN_PATH, sheets: [] as string[], names: [] as string[] };
  if (part === undefined || !archive.has(part)) return link;
  const relationships = await readRelationships(archive, part);
  await visitElements(archive, part, ({ name, attributes }) => {
    if (name === 'sheetName') link.sheets.push(decodeText(attributes.val ?? ''));
    else if (name === 'definedName') link.names.push(decodeText(attributes.name ?? ''));
    else if (name === 'externalBook')
      link.path = relationships.find(({ id }) => id === attributes.id)?.target ?? link.path;
  });
  return link;
}

export function linkXml({ sheets, names }: Link): string {
  const list = (element: string, attribute: string, items: readonly string[]): string =>
    items.length === 0
      ? ''
      : `<${element}s>${items.map((item) => `<${element} ${attribute}="${encodeText(item)}"/>`).join('')}</${element}s>`;
  return [
    `${XML_DECLARATION}<externalLink xmlns="${MAIN_NAMESPACE}"><externalBook xmlns:r="${ROLES}" r:id="rId1">`,
    list('sheetName', 'val', sheets),
    list('definedName', 'name', names),
    '</externalBook></externalLink>',
  ].join('');
}
