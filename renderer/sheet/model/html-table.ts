/** Reads the HTML table that Excel, LibreOffice or a web page puts on the clipboard. Nothing of it joins the page. */
import { MAX_COLUMNS } from '../../../electron/api/grid.ts';
import type { TableCell } from '../../../electron/api/workbook.ts';

/** Past these the plain text is pasted, which is many times quicker. */
const MAX_HTML_LENGTH = 32 * 2 ** 20;
const MAX_CELLS = 2 ** 20;

const STYLE_SHEET = /<style\b.*?(?:<\/style>|$)/gis;
const NUMBER_FORMAT = /mso-number-format:\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|((?:\\.|[^;\\])*))/;
/** Excel writes these by name. Its other names leave the format to be seen from the text. */
const NAMED_FORMATS: Partial<Record<string, string>> = { Fixed: '0.00', Standard: '#,##0.00', Percent: '0.00%' };
const OTHER_NAMES = /^(?:General|Standard|Scientific|BOOLEAN|(?:Short|Medium|Long|General) (?:Date|Time)|.*Currency)$/;

const SYSTEM_PUTS_DAY_FIRST = new Intl.DateTimeFormat().formatToParts()[0]?.type === 'day';

const unescaped = (css: string): string =>
  css.replace(/\\(?:([\da-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : character!,
  );

/** As a browser would show it. */
function textOf(node: Node, keepsSpace: boolean): string {
  if (node instanceof Text) return keepsSpace ? node.data : node.data.replace(/[ \t\r\n]+/g, ' ');
  if (!(node instanceof Element) || node.matches('script, comment')) return '';
  if (node.localName === 'br') return '\n';
  const text = [...node.childNodes].map((child) => textOf(child, keepsSpace)).join('');
  if (node.getAttribute('data-style')?.includes('mso-spacerun')) return text.replaceAll(' ', '\u00a0');
  return node.matches('p, div, li') && node.nextElementSibling ? `${text}\n` : text;
}

function formatOf(cell: Element, style: string): string | undefined {
  // LibreOffice's is "language;language;code", and only the English codes are ours.
  const libre = /^(?:1033|2057);\d*;(.+)$|;(@)$/.exec(cell.getAttribute('sdnum') ?? '');
  const excel = NUMBER_FORMAT.exec(style);
  const written = libre?.[1] ?? libre?.[2] ?? unescaped(excel?.[1] ?? excel?.[2] ?? excel?.[3] ?? '').trim();
  const code = (libre ? undefined : NAMED_FORMATS[written]) ?? written;
  return code === '' || code.length > 255 || OTHER_NAMES.test(code) ? undefined : code;
}

/** Excel gives a date only as it is shown, and the engine would read one that starts with its day as an American one. */
function monthFirst(text: string, format: string | undefined, style: string): string {
  const isDayFirst = style.includes('Short Date') ? SYSTEM_PUTS_DAY_FIRST : /^(?:\[.*?\])?d/i.test(format ?? '');
  return isDayFirst ? text.replace(/^(\d\d?)([-./])(\d\d?)\2(?=\d\d)/, '$3/$1/') : text;
}

function readCell(cell: Element, classes: ReadonlyMap<string, string>, program: string): TableCell {
  const style = `${cell.getAttribute('data-style') ?? ''};${classes.get(cell.className) ?? ''}`;
  const shown = textOf(cell, /white-space: *pre/.test(style))
    .replace(/ *\n */g, '\n')
    .replace(/^ +| +$/g, '')
    .replaceAll('\u00a0', ' ');
  const text = shown.trim() === '' ? '' : shown;
  const format = formatOf(cell, style);
  const value = cell.getAttribute('sdval') ?? cell.getAttribute('x:num');
  const number = value && !cell.getAttribute('sdnum')?.endsWith('BOOLEAN') ? Number(value) : NaN;
  if (Number.isFinite(number)) return { text, number, format: format === '@' ? undefined : format };

  // LibreOffice gives every number its value, and Excel aligns all but text.
  const isUnmarked = program.includes('LibreOffice')
    ? value === null && !text.startsWith('#')
    : program.includes('Excel') &&
      value === null &&
      !cell.hasAttribute('align') &&
      !/text-align|mso-number/.test(style);
  return format === '@' || cell.hasAttribute('x:str') || isUnmarked
    ? { text, isText: true }
    : { text: monthFirst(text, format, style), format };
}

/** Undefined unless the HTML is one table and nothing else. Merged cells keep their content in the first. */
export function readHtmlTable(html: string): TableCell[][] | undefined {
  if (html.length > MAX_HTML_LENGTH || !/<table/i.test(html)) return undefined;
  const rules = (html.match(STYLE_SHEET) ?? []).join().matchAll(/\.(\w+)\s*\{([^{}]*)\}/g);
  const classes = new Map(Array.from(rules, ([, name, style]) => [name!, style!]));
  // The content security policy reports styles even in a document that is never shown.
  const unstyled = html
    .replace(STYLE_SHEET, '')
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle=/i, ' data-style='));
  const page = new DOMParser().parseFromString(unstyled, 'text/html');
  const [table, ...others] = page.querySelectorAll('table');
  if (!table || others.length > 0 || page.body.textContent.trim() !== table.textContent.trim()) return undefined;
  const program = page.querySelector('meta[name=generator i]')?.getAttribute('content') ?? '';

  const lines = [...table.rows];
  const rows = lines.map((): (TableCell | undefined)[] => []);
  let columns = 0;
  for (const [top, line] of lines.entries()) {
    let left = 0;
    for (const cell of line.cells) {
      while (rows[top]![left]) left++;
      const end = left + cell.colSpan;
      columns = Math.max(columns, end);
      if (columns > MAX_COLUMNS || columns * rows.length > MAX_CELLS) return undefined;
      for (const row of rows.slice(top, top + Math.max(1, cell.rowSpan)))
        for (let column = left; column < end; column++) row[column] = { text: '' };
      rows[top]![left] = readCell(cell, classes, program);
    }
  }
  if (columns === 0) return undefined;
  return rows.map((row) => Array.from({ length: columns }, (_, column) => row[column] ?? { text: '' }));
}
