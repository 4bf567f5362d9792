/** Sine, cosine and arctangent from IEEE arithmetic alone, because builds of V8 differ in how they round theirs. */

/** Pi/2 in pieces of 24 bits, whose products with a whole number under 2^29 are exact. */
const HALF_PI_PIECES = [
  1.570796251296997, 7.549789415861596e-8, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29,
];
const TAN_EIGHTH_PI = Math.SQRT2 - 1;

/** 1 - z/(n(n+1)) * (1 - z/((n+2)(n+3)) * ...), less its leading 1. Ten terms are enough within pi/4. */
function taylorTail(z: number, n: number): number {
  let tail = 0;
  for (let k = n + 18; k >= n; k -= 2) tail = (-z / (k * (k + 1))) * (1 + tail);
  return tail;
}

/** The sine of `x` plus some quarter turns, for |x| under 2^29. */
function turnedSine(x: number, quarterTurns: number): number {
  const nearest = Math.round(x / (Math.PI / 2));
  const rest = HALF_PI_PIECES.reduce((left, piece) => left - nearest * piece, x);
  const quadrant = (nearest + quarterTurns) & 3;
  const size = quadrant % 2 === 0 ? rest + rest * taylorTail(rest * rest, 2) : 1 + taylorTail(rest * rest, 1);
  return quadrant < 2 ? size : -size;
}

export const sin = (x: number): number => turnedSine(x, 0);
export const cos = (x: number): number => turnedSine(x, 1);

export function atan(x: number): number {
  if (x < 0) return -atan(-x);
  if (x > 1) return Math.PI / 2 - atan(1 / x);
  const folds = x > TAN_EIGHTH_PI;
  const small = folds ? (x - 1) / (x + 1) : x;
  let tail = 0;
  for (let odd = 45; odd >= 3; odd -= 2) tail = -small * small * (1 / odd + tail);
  return (folds ? Math.PI / 4 : 0) + (small + small * tail);
}

/** The angle of a point other than the origin, above -pi and up to pi. */
export function angleOf(x: number, y: number): number {
  if (x === 0) return (Math.sign(y) * Math.PI) / 2;
  return atan(y / x) + (x > 0 ? 0 : y < 0 ? -Math.PI : Math.PI);
}
