/** A workbook's colours were chosen for white paper. On a dark screen each keeps its hue, and text stays readable. */
import { WHITE, channelsOf, hexOf, mix } from '../../../electron/api/colors.ts';

/** The lightest fill on which the theme's text is still easy to read. */
const LIGHTEST_FILL = 0.1;
/** A darker fill could not be told from no fill. */
const DARKEST_FILL = 0.03;
/** What WCAG asks of text. */
const TEXT_CONTRAST = 4.5;
const STEPS = Array.from({ length: 21 }, (_, step) => step / 20);

/** WCAG's relative luminance. */
function luminance(color: string): number {
  const [red, green, blue] = channelsOf(color).map((level) =>
    level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
}

export const contrast = (lighter: string, darker: string): number =>
  (luminance(lighter) + 0.05) / (luminance(darker) + 0.05);

/** How far the lightness of HSL is above the middle, from -255 to 255. */
function lightness(color: string): number {
  const channels = channelsOf(color);
  return Math.max(...channels) + Math.min(...channels) - 255;
}

export const isPale = (color: string): boolean => lightness(color) > 100;

const flipped = (color: string): string => hexOf(channelsOf(color).map((level) => level - lightness(color)));

/** The first colour on the way from one to the other that passes. */
const firstTowards = (from: string, to: string, passes: (color: string) => boolean): string =>
  STEPS.map((share) => mix(from, to, share)).find(passes) ?? to;

export function darkFill(fill: string, surface: string): string {
  if (lightness(fill) <= 0) {
    const dimmed = firstTowards(fill, surface, (color) => luminance(color) <= LIGHTEST_FILL);
    return firstTowards(dimmed, WHITE, (color) => luminance(color) >= DARKEST_FILL);
  }
  // As far from the dark surface as it was from white.
  const base = channelsOf(surface);
  const lifted = hexOf(channelsOf(flipped(fill)).map((level, i) => base[i]! + level * 0.6));
  return firstTowards(lifted, surface, (color) => luminance(color) <= LIGHTEST_FILL);
}

export const lightInk = (ink: string, backdrop: string): string =>
  firstTowards(lightness(ink) < 0 ? flipped(ink) : ink, WHITE, (color) => contrast(color, backdrop) >= TEXT_CONTRAST);
