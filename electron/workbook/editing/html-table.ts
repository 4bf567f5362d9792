/** Cells as an HTML table, with the attributes by which Excel and LibreOffice learn each one's type, value and format. */
import type { ViewCell } from '../../api/workbook.ts';

export interface CopiedCell extends Pick<ViewCell, 'kind' | 'text'> {
  /** In the 1900 date system. */
  readonly number: number | undefined;
  readonly format: string | null;
}

/** LibreOffice's name for US English, the language of our format codes. */
const LANGUAGE = '1033;1033;';

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const cssString = (text: string): string =>
  `'${text.replace(/["'\\;\n]/g, (character) => `\\${character.charCodeAt(0).toString(16).padStart(4, '0')}`)}'`;

/** LibreOffice starts a new row at any `br`, so that is in a comment which only Microsoft's programs read. */
const LINE_BREAK = '<!--[if gte mso 9]><br style="mso-data-placement:same-cell"><![endif]-->&#10;';

/** Readers of HTML fold spaces unless they are told not to. */
const content = (text: string): string =>
  escaped(text)
    .replace(/^ +| {2,}| $/gm, (spaces) => `<span style="mso-spacerun:yes">${'&nbsp;'.repeat(spaces.length)}</span>`)
    .replaceAll('\n', LINE_BREAK);

function cellOf(cell: CopiedCell | undefined): string {
  if (!cell) return '<td></td>';
  const { kind, text, number } = cell;
  if (kind === 'boolean') return `<td sdval="${Number(text === 'TRUE')}" sdnum="${LANGUAGE}BOOLEAN">${text}</td>`;
  const format = kind === 'text' ? '@' : cell.format;
  const value = number === undefined ? '' : ` align="right" x:num="${number}" sdval="${number}"`;
  if (format === null) return `<td${value}>${content(text)}</td>`;
  const style = `mso-number-format:${cssString(format)}${text.includes('\n') ? ';white-space:pre-wrap' : ''}`;
  return `<td${value} sdnum="${LANGUAGE}${escaped(format)}" style="${escaped(style)}">${content(text)}</td>`;
}

export function htmlTable(rows: readonly (readonly (CopiedCell | undefined)[])[]): string {
  const body = rows.map((cells) => `<tr>${cells.map(cellOf).join('')}</tr>`).join('\n');
  return `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"></head><body><table>${body}</table></body></html>`;
}
