/** Temperatures for the walk, from the sizes of the moves around a good point. */

/** Temperatures fall geometrically from one to the other. */
export interface Cooling {
  readonly hot: number;
  readonly cold: number;
  readonly sweeps: number;
}

/** At the cold end, the least of the moves is taken once in e to this power. */
const FROZEN_EXPONENT = 8;
/** A survey may miss the least moves. */
const LEAST_FALL = 16;
const BISECTIONS = 12;

/** `sizes` are positive and ascend. At the hot end, the Metropolis rule would take `heat` of moves that cost so much. */
export function coolingFor(sizes: Float64Array, heat: number, sweeps: number): Cooling {
  const smallest = sizes[0] ?? 1;
  const takenAt = (temperature: number): number =>
    sizes.reduce((taken, size) => taken + Math.exp(-size / temperature), 0);
  let [low, hot] = [smallest / FROZEN_EXPONENT, (sizes.at(-1) ?? 1) / -Math.log(heat)];
  for (let k = 0; k < BISECTIONS; k++) {
    const middle = Math.sqrt(low * hot);
    if (takenAt(middle) < heat * sizes.length) low = middle;
    else hot = middle;
  }
  return { hot, cold: Math.min(smallest / FROZEN_EXPONENT, hot / LEAST_FALL), sweeps };
}
