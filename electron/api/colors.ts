/** Arithmetic on colours that are written as `#rrggbb`. */

/** Red, green and blue, each from 0 to 255. */
export const channelsOf = (color: string): number[] => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

export const hexOf = (channels: readonly number[]): string =>
  `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;

/** That share of the way from one colour to the other. */
export function mix(from: string, to: string, share: number): string {
  const end = channelsOf(to);
  return hexOf(channelsOf(from).map((start, i) => start + (end[i]! - start) * share));
}

export const BLACK = '#000000';
export const WHITE = '#ffffff';
