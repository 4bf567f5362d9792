/** The colours of a workbook, which go by their place in its theme or palette as often as by value. */
import { channelsOf, hexOf } from '../../../api/colors.ts';
import type { Archive } from './archive.ts';
import type { Attributes } from './xml-scanner.ts';
import { visitElements } from './xml.ts';

/** In the order by which styles number them, with the values of a workbook that has no theme. */
const OFFICE_THEME = {
  lt1: 'ffffff',
  dk1: '000000',
  lt2: 'eeece1',
  dk2: '1f497d',
  accent1: '4f81bd',
  accent2: 'c0504d',
  accent3: '9bbb59',
  accent4: '8064a2',
  accent5: '4bacc6',
  accent6: 'f79646',
  hlink: '0000ff',
  folHlink: '800080',
};

/** The 64 indexed colours of ECMA-376. Higher indexes are the system's, which is to say automatic. */
const STANDARD_PALETTE = `
  000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff 000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff
  800000 008000 000080 808000 800080 008080 c0c0c0 808080 9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff
  000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff 00ccff ccffff ccffcc ffff99 99ccff ff99cc cc99ff ffcc99
  3366ff 33cccc 99cc00 ffcc00 ff9900 ff6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333`
  .trim()
  .split(/\s+/);

export async function readTheme(archive: Archive, part: string | undefined): Promise<(string | undefined)[]> {
  const theme = new Map<string, string | undefined>();
  if (part !== undefined) {
    await visitElements(archive, part, ({ parent, attributes }) => {
      // Further schemes may follow, as alternatives.
      if (parent?.parent?.name === 'clrScheme' && !theme.has(parent.name))
        theme.set(parent.name, attributes.lastClr ?? attributes.val);
    });
  }
  return Object.entries(OFFICE_THEME).map(([name, usual]) => theme.get(name) ?? usual);
}

/** Moves the lightness, as HSL has it, that share of the way to white, or for a negative tint to black. */
function tinted(channels: readonly number[], tint: number): number[] {
  const lightness = (Math.max(...channels) + Math.min(...channels)) / 2;
  const wanted = tint < 0 ? lightness * (1 + tint) : lightness + (255 - lightness) * tint;
  const reach = (level: number): number => Math.min(level, 255 - level);
  return channels.map((channel) => wanted + ((channel - lightness) * reach(wanted)) / (reach(lightness) || 1));
}

/** Undefined for an automatic colour, and for one that cannot be read. */
export function colorOf(
  { rgb, theme: inTheme, indexed, tint }: Attributes,
  theme: readonly (string | undefined)[],
  palette: readonly (string | undefined)[],
): string | undefined {
  const index = Number(indexed);
  const fromPalette = index < STANDARD_PALETTE.length ? (palette[index] ?? STANDARD_PALETTE[index]) : undefined;
  const digits = /[\da-f]{6}$/i.exec(theme[Number(inTheme)] ?? rgb ?? fromPalette ?? '')?.[0];
  if (digits === undefined) return undefined;
  return hexOf(tinted(channelsOf(`#${digits}`), Math.max(-1, Math.min(Number(tint) || 0, 1))));
}
