/** The styles of a workbook that is being written. */
import { DEFAULT_FONT, DEFAULT_FONT_SIZE, PLAIN, readBorder, type Style } from '../../../api/formatting.ts';
import { counted, FileFault } from '../../../platform/file-faults.ts';
import { StyleList } from '../../formatting/style-sweep.ts';
import { encodeText } from './escapes.ts';
import { EXCEL_STYLES } from './excel.ts';
import { MAIN_NAMESPACE, XML_DECLARATION } from './namespaces.ts';
import { FIRST_CUSTOM_FORMAT } from './styles.ts';

/** Leaves out those that are undefined. */
export const attributesXml = (attributes: Record<string, string | number | undefined>): string =>
  Object.entries(attributes).reduce(
    (xml, [name, value]) => (value === undefined ? xml : `${xml} ${name}="${value}"`),
    '',
  );

const colorXml = (tag: string, color: string | undefined): string =>
  color === undefined ? '' : `<${tag} rgb="FF${color.slice(1).toUpperCase()}"/>`;

const fontXml = ({ bold, italic, strike, underline, size, color, font = DEFAULT_FONT }: Style): string =>
  [
    `<font>${bold ? '<b/>' : ''}${italic ? '<i/>' : ''}${strike ? '<strike/>' : ''}`,
    underline ? `<u val="${underline}"/>` : '',
    `<sz val="${size ?? DEFAULT_FONT_SIZE}"/>${colorXml('color', color)}<name val="${encodeText(font)}"/></font>`,
  ].join('');

const fillXml = (pattern: string, color?: string): string =>
  `<fill><patternFill patternType="${pattern}">${colorXml('fgColor', color)}</patternFill></fill>`;

function borderXml({ borderLeft: left, borderRight: right, borderTop: top, borderBottom: bottom }: Style): string {
  const sides = Object.entries({ left, right, top, bottom }).map(([side, value]) => {
    if (value === undefined) return `<${side}/>`;
    const { line, color } = readBorder(value);
    return `<${side} style="${line}">${colorXml('color', color) || '<color auto="1"/>'}</${side}>`;
  });
  return `<border>${sides.join('')}<diagonal/></border>`;
}

function alignmentXml({ horizontal, vertical, rotation, wrap, indent }: Style): string {
  const textRotation = Number(rotation) < 0 ? 90 - Number(rotation) : rotation;
  const attributes = attributesXml({ horizontal, vertical, textRotation, wrapText: wrap, indent });
  return attributes && `<alignment${attributes}/>`;
}

/** Numbers texts in the order in which they first come. */
class Numbered {
  readonly #indexes = new Map<string, number>();

  constructor(...first: string[]) {
    for (const text of first) this.indexOf(text);
  }

  get texts(): string[] {
    return [...this.#indexes.keys()];
  }

  indexOf(text: string): number {
    if (!this.#indexes.has(text)) this.#indexes.set(text, this.#indexes.size);
    return this.#indexes.get(text)!;
  }
}

const listXml = (tag: string, entries: readonly string[]): string =>
  entries.length > 0 ? `<${tag} count="${entries.length}">${entries.join('')}</${tag}>` : '';

/** Gives each format a cell style as the sheets are written, and notes what else their cells refer to. */
export class StyleTable {
  hasRichErrors = false;
  /** Style 0: that of the cells which are not written. */
  readonly normal: Style;
  readonly #list = new StyleList();

  constructor(normal = PLAIN) {
    this.normal = normal;
    this.indexOf(normal);
  }

  indexOf(style: Style): number {
    const index = this.#list.indexOf(style);
    if (index >= EXCEL_STYLES) throw new FileFault(`it has more than Excel's ${counted(EXCEL_STYLES)} cell formats`);
    return index;
  }

  toXml(): string {
    const [codes, fonts, borders] = [new Numbered(), new Numbered(), new Numbered()];
    // Excel reserves the first two fills.
    const fills = new Numbered(fillXml('none'), fillXml('gray125'));
    const formats = this.#list.styles.map((style) => {
      const alignment = alignmentXml(style);
      const attributes = attributesXml({
        numFmtId: style.number === undefined ? 0 : FIRST_CUSTOM_FORMAT + codes.indexOf(style.number),
        fontId: fonts.indexOf(fontXml(style)),
        fillId: style.fill === undefined ? 0 : fills.indexOf(fillXml('solid', style.fill)),
        borderId: borders.indexOf(borderXml(style)),
        xfId: 0,
        applyNumberFormat: 1,
        applyFont: 1,
        applyFill: 1,
        applyBorder: 1,
        applyAlignment: alignment ? 1 : undefined,
      });
      return `<xf${attributes}>${alignment}</xf>`;
    });
    const numberFormats = codes.texts.map(
      (code, index) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + index}" formatCode="${encodeText(code)}"/>`,
    );
    return [
      `${XML_DECLARATION}<styleSheet xmlns="${MAIN_NAMESPACE}">`,
      listXml('numFmts', numberFormats),
      listXml('fonts', fonts.texts),
      listXml('fills', fills.texts),
      listXml('borders', borders.texts),
      listXml('cellStyleXfs', ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
      listXml('cellXfs', formats),
      listXml('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
      '</styleSheet>',
    ].join('');
  }
}
