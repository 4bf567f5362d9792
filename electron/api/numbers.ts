/** If the limits cross, the lower one wins. */
export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));
