/** The number format of each cell style. */
import { getFormatFromId } from 'numfmt';
import type { Archive } from './archive.ts';
import { decodeText } from './escapes.ts';
import { visitElements } from './xml.ts';

/** Ids below this stand for built-in formats, which a file need not spell out. */
export const FIRST_CUSTOM_FORMAT = 164;

export interface Styles {
  /** By style index. Undefined stands for General. */
  readonly numberFormats: readonly (string | undefined)[];
  /** Whether any style sets a font, fill or border. */
  readonly decorated: boolean;
}

function builtInFormat(id: number): string | undefined {
  return Number.isInteger(id) && id > 0 && id < FIRST_CUSTOM_FORMAT ? getFormatFromId(id) : undefined;
}

export async function readStyles(archive: Archive, part: string | undefined): Promise<Styles> {
  const codes = new Map<number, string>();
  const formatIds: number[] = [];
  let decorated = false;
  if (part !== undefined) {
    await visitElements(archive, part, ({ name, parent, attributes }) => {
      if (name === 'numFmt' && parent?.name === 'numFmts') {
        codes.set(Number(attributes.numFmtId), decodeText(attributes.formatCode ?? ''));
      } else if (name === 'xf' && parent?.name === 'cellXfs') {
        formatIds.push(Number(attributes.numFmtId));
        decorated ||= [attributes.fontId, attributes.fillId, attributes.borderId].some((id) => Number(id) > 0);
      }
    });
  }
  const numberFormats = formatIds
    .map((id) => codes.get(id) ?? builtInFormat(id))
    .map((code) => (code && code.toLowerCase() !== 'general' ? code : undefined));
  return { numberFormats, decorated };
}
