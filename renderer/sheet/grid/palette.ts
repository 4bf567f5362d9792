import { REFERENCE_COLORS } from '../model/references.ts';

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
    /** Number formats choose their colours for white paper. */
    adapt: (formatColor: string) => (dark ? `color-mix(in srgb, ${formatColor} 55%, white)` : formatColor),
  };
}

export type Palette = ReturnType<typeof readPalette>;
