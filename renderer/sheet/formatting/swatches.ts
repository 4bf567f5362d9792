import { BLACK, WHITE, mix } from '../../../electron/api/colors.ts';

export interface Swatch {
  readonly name: string;
  readonly color: string;
}

const HUES = {
  red: '#e02d3c',
  orange: '#f07c1a',
  yellow: '#ffd60a',
  lime: '#8bc220',
  green: '#17a05e',
  teal: '#0fa3b1',
  blue: '#2374e1',
  indigo: '#4f46e5',
  purple: '#9b3fd1',
  pink: '#e0459b',
};
const SHADES: readonly (readonly [prefix: string, towards: string, share: number])[] = [
  ['pale ', WHITE, 0.85],
  ['light ', WHITE, 0.6],
  ['', WHITE, 0],
  ['dark ', BLACK, 0.3],
  ['deep ', BLACK, 0.55],
];
const GREY_PERCENTS = [0, 5, 10, 20, 30, 45, 60, 70, 85, 100];

export const SWATCHES_IN_A_ROW = GREY_PERCENTS.length;

/** Row by row: the greys, and then each hue from pale to deep. */
export const SWATCHES: readonly Swatch[] = [
  ...GREY_PERCENTS.map((percent) => ({
    name: percent === 0 ? 'white' : percent === 100 ? 'black' : `grey ${percent}%`,
    color: mix(WHITE, BLACK, percent / 100),
  })),
  ...SHADES.flatMap(([prefix, towards, share]) =>
    Object.entries(HUES).map(([hue, color]) => ({ name: prefix + hue, color: mix(color, towards, share) })),
  ),
];
