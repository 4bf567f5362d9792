import { WHITE, mix } from '../../../electron/api/colors.ts';
import { REFERENCE_COLORS } from '../model/references.ts';
import { darkFill, isPale, lightInk } from './dark-colors.ts';

/** How much a border fades on a dark screen, where a bright line is louder than a black one on paper. */
const RULE_FADE = 0.35;

/** Each is `#rrggbb`, and undefined is the automatic colour. */
interface CellColors {
  readonly shade: (fill: string) => string;
  readonly ink: (color: string | undefined, fill: string | undefined) => string;
  readonly rule: (color: string | undefined) => string;
}

const lightColors = (text: string): CellColors => ({
  shade: (fill) => fill,
  ink: (color) => color ?? text,
  rule: (color) => color ?? text,
});

function darkColors(text: string, surface: string): CellColors {
  const known = new Map<string, string>();
  const once = (key: string, work: () => string) => known.get(key) ?? known.set(key, work()).get(key)!;
  const shade = (fill: string) => once(fill, () => darkFill(fill, surface));
  return {
    shade,
    // Text in the colour of its fill is meant not to be seen.
    ink: (color, fill = WHITE) =>
      color ? once(color + fill, () => (color === fill ? shade(fill) : lightInk(color, shade(fill)))) : text,
    // A pale line was meant to be faint, and a white one to rub out the grid.
    rule: (color) =>
      once(`rule ${color ?? ''}`, () =>
        color && isPale(color) ? shade(color) : mix(color ? lightInk(color, surface) : text, surface, RULE_FADE),
      ),
  };
}

/** The theme's colours, as a canvas needs them. */
export function readPalette(dark: boolean) {
  const style = getComputedStyle(document.documentElement);
  const color = (name: string) => style.getPropertyValue(`--${name}`);
  return {
    surface: color('surface'),
    chrome: color('chrome'),
    border: color('border'),
    gridline: color('gridline'),
    text: color('text'),
    muted: color('muted'),
    accent: color('accent'),
    accentWash: color('accent-wash'),
    warning: color('warning'),
    danger: color('danger'),
    references: Array.from({ length: REFERENCE_COLORS }, (_, index) => color(`reference-${index}`)),
    ...(dark ? darkColors : lightColors)(color('text'), color('surface')),
    /** Number formats choose their colours for white paper. */
    adapt: (formatColor: string) => (dark ? `color-mix(in srgb, ${formatColor} 55%, white)` : formatColor),
  };
}

export type Palette = ReturnType<typeof readPalette>;
