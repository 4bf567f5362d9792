/** Reads the format of each cell style. */
import { getFormatFromId } from 'numfmt';
import { BLACK, WHITE, mix } from '../../../api/colors.ts';
import { DEFAULT_FONT, DEFAULT_FONT_SIZE, FORMAT_ASPECTS, isAspectValue, type Style } from '../../../api/formatting.ts';
import type { Archive } from './archive.ts';
import { colorOf, readTheme } from './colors.ts';
import { decodeText } from './escapes.ts';
import type { Omissions } from './omissions.ts';
import type { WorkbookPart } from './workbook-part.ts';
import { isTrue, readTree, type XmlNode } from './xml.ts';

/** Ids below this stand for built-in formats, which a file need not spell out. */
export const FIRST_CUSTOM_FORMAT = 164;

/** How much of a cell each pattern covers. The others cover about half. */
const COVERAGE: Partial<Record<string, number>> = { solid: 1, darkGray: 0.75, gray125: 0.125, gray0625: 0.0625 };

const child = (node: XmlNode | undefined, ...names: string[]): XmlNode | undefined =>
  node?.children.find(({ name }) => names.includes(name));

class StyleSheet {
  readonly #lists: ReadonlyMap<string, readonly XmlNode[]>;
  readonly #codes: ReadonlyMap<number, string>;
  readonly #theme: readonly (string | undefined)[];
  readonly #palette: readonly (string | undefined)[];
  readonly #omissions: Omissions;

  constructor({ children }: XmlNode, theme: readonly (string | undefined)[], omissions: Omissions) {
    // Hancom Office wraps an entry in alternatives, of which the last is the standard one.
    const unwrapped = (node: XmlNode): XmlNode =>
      node.name === 'AlternateContent' ? (node.children.at(-1)?.children[0] ?? node) : node;
    this.#lists = new Map(children.map((list) => [list.name, list.children.map(unwrapped)]));
    this.#codes = new Map(
      this.#list('numFmts').map(({ attributes }) => [Number(attributes.numFmtId), attributes.formatCode ?? '']),
    );
    const palette = this.#list('colors').find(({ name }) => name === 'indexedColors');
    this.#palette = palette?.children.map(({ attributes }) => attributes.rgb) ?? [];
    this.#theme = theme;
    this.#omissions = omissions;
  }

  styles(): Style[] {
    return this.#list('cellXfs').map((own) => {
      // What a format does not say, it takes from its named style.
      const named = this.#list('cellStyleXfs')[Number(own.attributes.xfId)];
      const { numFmtId, fontId = 0, fillId, borderId } = { ...named?.attributes, ...own.attributes };
      const style: Style = {
        number: this.#numberFormat(Number(numFmtId)),
        ...this.#font(this.#list('fonts')[Number(fontId)]),
        fill: this.#fill(this.#list('fills')[Number(fillId)]),
        ...this.#borders(this.#list('borders')[Number(borderId)]),
        ...this.#alignment(child(own, 'alignment')),
      };
      const valid = FORMAT_ASPECTS.filter((aspect) => isAspectValue(aspect, style[aspect]));
      return Object.fromEntries(valid.map((aspect) => [aspect, style[aspect]]));
    });
  }

  #list(name: string): readonly XmlNode[] {
    return this.#lists.get(name) ?? [];
  }

  #color(node: XmlNode | undefined): string | undefined {
    return node && colorOf(node.attributes, this.#theme, this.#palette);
  }

  /** Black is what automatic means on paper, and the automatic colour suits a dark screen too. */
  #ink(holder: XmlNode | undefined): string | undefined {
    const color = this.#color(child(holder, 'color'));
    return color === BLACK ? undefined : color;
  }

  #numberFormat(id: number): string | undefined {
    const isBuiltIn = Number.isInteger(id) && id > 0 && id < FIRST_CUSTOM_FORMAT;
    const code = this.#codes.get(id) ?? (isBuiltIn ? getFormatFromId(id) : undefined);
    return code && code.toLowerCase() !== 'general' ? decodeText(code) : undefined;
  }

  #font(font: XmlNode | undefined): Style {
    const setting = (name: string, implied?: string): string | undefined => {
      const node = child(font, name);
      return node && (node.attributes.val ?? implied);
    };
    const flag = (name: string): string | undefined => (isTrue(setting(name, '1')) ? '1' : undefined);
    const [name, size] = [decodeText(setting('name') ?? DEFAULT_FONT), Number(setting('sz'))];
    if (setting('vertAlign')?.endsWith('script')) this.#omissions.add('superscripts and subscripts');
    return {
      font: name === DEFAULT_FONT ? undefined : name,
      size: size === DEFAULT_FONT_SIZE ? undefined : String(size),
      bold: flag('b'),
      italic: flag('i'),
      underline: setting('u', 'single'),
      strike: flag('strike'),
      color: this.#ink(font),
    };
  }

  /** A pattern or a gradient becomes the colour that it has from a distance. */
  #fill(fill: XmlNode | undefined): string | undefined {
    const stops = child(fill, 'gradientFill')?.children.map((stop) => this.#color(child(stop, 'color')));
    const pattern = child(fill, 'patternFill');
    const type = stops ? 'gradient' : (pattern?.attributes.patternType ?? 'none');
    if (type === 'none') return undefined;
    if (type !== 'solid') this.#omissions.add('the patterns and gradients of fills');
    const [front, back] = stops ?? ['fgColor', 'bgColor'].map((name) => this.#color(child(pattern, name)));
    if (type === 'solid') return front;
    return mix(back ?? WHITE, front ?? BLACK, COVERAGE[type] ?? (type.startsWith('light') ? 0.25 : 0.5));
  }

  #borders(border: XmlNode | undefined): Style {
    const side = (...names: string[]): string | undefined => {
      const node = child(border, ...names);
      return node && [node.attributes.style, this.#ink(node)].filter(Boolean).join(' ');
    };
    if (isTrue(border?.attributes.diagonalUp) || isTrue(border?.attributes.diagonalDown))
      this.#omissions.add('diagonal borders');
    return {
      borderTop: side('top'),
      borderRight: side('right', 'end'),
      borderBottom: side('bottom'),
      borderLeft: side('left', 'start'),
    };
  }

  #alignment(alignment: XmlNode | undefined): Style {
    const { horizontal, vertical, wrapText, indent, textRotation, shrinkToFit } = alignment?.attributes ?? {};
    if (isTrue(shrinkToFit)) this.#omissions.add('the shrinking of text to fit');
    // From 91 to 180 it turns clockwise, and 255 stacks the letters.
    const turn = Number(textRotation ?? 0);
    if (turn > 180) this.#omissions.add('the stacking of letters');
    const rotation = turn === 0 ? undefined : String(turn > 90 ? 90 - turn : turn);
    return { horizontal, vertical, wrap: isTrue(wrapText) ? '1' : undefined, indent, rotation };
  }
}

/** By style index. */
export async function readStyles(archive: Archive, workbook: WorkbookPart, omissions: Omissions): Promise<Style[]> {
  const part = workbook.related('styles');
  if (part === undefined) return [];
  const theme = await readTheme(archive, workbook.related('theme'));
  return new StyleSheet(await readTree(archive, part), theme, omissions).styles();
}
