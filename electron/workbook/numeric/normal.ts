/** The standard normal distribution and the error function. */
import { exp, log } from './elementary.ts';
import { ROOT_TWO_PI, polynomial } from './gamma.ts';
import { gammaTails } from './probability.ts';

/** Under this erf is a straight line, and the square might underflow. */
const LINEAR_BELOW = 1e-9;

export const erf = (x: number): number =>
  Math.abs(x) < LINEAR_BELOW ? (2 * x) / Math.sqrt(Math.PI) : Math.sign(x) * gammaTails(0.5, x * x)[0];

export const erfc = (x: number): number => (x < LINEAR_BELOW ? 1 - erf(x) : gammaTails(0.5, x * x)[1]);

export const normalDensity = (z: number): number => exp((-z * z) / 2) / ROOT_TWO_PI;

export const normalBelow = (z: number): number => erfc(-z * Math.SQRT1_2) / 2;

type Rational = readonly [numerator: readonly number[], denominator: readonly number[]];

/** The coefficients are those of Michael Wichura's algorithm AS 241 (1988), which is good to 1e-16. */
const CENTRE: Rational = [
  [
    3.3871328727963665, 133.14166789178438, 1971.5909503065513, 13731.69376550946, 45921.95393154987, 67265.7709270087,
    33430.57558358813, 2509.0809287301227,
  ],
  [
    1, 42.31333070160091, 687.1870074920579, 5394.196021424751, 21213.794301586597, 39307.89580009271,
    28729.085735721943, 5226.495278852854,
  ],
];
const NEAR_TAIL: Rational = [
  [
    1.4234371107496835, 4.630337846156546, 5.769497221460691, 3.6478483247632045, 1.2704582524523684,
    0.2417807251774506, 0.022723844989269184, 0.0007745450142783414,
  ],
  [
    1, 2.053191626637759, 1.6763848301838038, 0.6897673349851, 0.14810397642748008, 0.015198666563616457,
    0.0005475938084995345, 1.0507500716444169e-9,
  ],
];
const FAR_TAIL: Rational = [
  [
    6.657904643501103, 5.463784911164114, 1.7848265399172913, 0.29656057182850487, 0.026532189526576124,
    0.0012426609473880784, 2.7115555687434876e-5, 2.0103343992922881e-7,
  ],
  [
    1, 0.599832206555888, 0.1369298809227358, 0.014875361290850615, 0.0007868691311456133, 1.8463183175100548e-5,
    1.421511758316446e-7, 2.0442631033899397e-15,
  ],
];

const ratioAt = ([numerator, denominator]: Rational, x: number): number =>
  polynomial(numerator, x) / polynomial(denominator, x);

/** NaN unless p is strictly between 0 and 1. */
export function normalQuantile(p: number): number {
  const offset = p - 0.5;
  if (Math.abs(offset) <= 0.425) return offset * ratioAt(CENTRE, 0.180625 - offset * offset);
  const depth = Math.sqrt(-log(Math.min(p, 1 - p)));
  return Math.sign(offset) * (depth <= 5 ? ratioAt(NEAR_TAIL, depth - 1.6) : ratioAt(FAR_TAIL, depth - 5));
}
