/** Complex numbers, which are texts such as "3+4i". */
import { angleOf, cos, sin } from '../numeric/circular.ts';
import { exp, log, power } from '../numeric/elementary.ts';
import { numberToText, toNumber } from '../values/coercion.ts';
import { DIV0, NUM, VALUE, isError, type CellError, type Scalar } from '../values/scalar.ts';
import { toTextOrError, valuesIn } from './arguments.ts';
import { define, toolPak, type Family, type FunctionDefinition } from './definition.ts';
import { mapValues } from './readers.ts';
import { ANGLE_LIMIT, cosh, sinh } from './trigonometry.ts';

type Complex = readonly [real: number, imaginary: number];

/** With the letter that it was written with, if any. */
interface Written {
  readonly z: Complex;
  readonly letter?: string;
}

const SIZE = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;
const WRITTEN = new RegExp(`^(?:([+-]?${SIZE})(?=[+-]|$))?(?:([+-]?)(${SIZE})?([ij]))?$`);
const ONE: Complex = [1, 0];

function toComplex(value: Scalar): Written | CellError {
  if (typeof value === 'boolean') return VALUE;
  if (typeof value !== 'string') return isError(value) ? value : { z: [value ?? 0, 0] };
  const match = WRITTEN.exec(value);
  if (!match) return NUM;
  const [, real = '0', sign = '', size = '1', letter] = match;
  const z: Complex = [Number(real), letter ? Number(sign + size) : 0];
  return z.every(Number.isFinite) ? { z, letter } : NUM;
}

/** The result takes the letter of its sources, which must agree. */
function fromComplex([real, imaginary]: Complex, sources: readonly Pick<Written, 'letter'>[]): Scalar {
  const [letter = 'i', other] = new Set(sources.flatMap((source) => source.letter ?? []));
  if (other) return VALUE;
  if (!Number.isFinite(real) || !Number.isFinite(imaginary)) return NUM;
  if (imaginary === 0) return numberToText(real);
  const size = numberToText(Math.abs(imaginary));
  const sign = imaginary < 0 ? '-' : real === 0 ? '' : '+';
  return (real === 0 ? '' : numberToText(real)) + sign + (size === '1' ? '' : size) + letter;
}

/** The larger part, by which both are scaled so that their squares stay in range. */
const scaleOf = ([a, b]: Complex): number => Math.max(Math.abs(a), Math.abs(b));
const over = ([a, b]: Complex, divisor: number): Complex => [a / divisor, b / divisor];
const normOf = ([a, b]: Complex): number => a * a + b * b;
const modulus = (z: Complex): number => scaleOf(z) && scaleOf(z) * Math.sqrt(normOf(over(z, scaleOf(z))));

const times = ([a, b]: Complex, [c, d]: Complex): Complex => [a * c - b * d, a * d + b * c];

function quotient(z: Complex, divisor: Complex): Complex {
  const [c, d] = over(divisor, scaleOf(divisor));
  return over(times(over(z, scaleOf(divisor)), [c, -d]), normOf([c, d]));
}

/** The cosine times one factor, and the sine times another. */
const turned = (angle: number, across: number, up = across): Complex =>
  Math.abs(angle) < ANGLE_LIMIT ? [across * cos(angle), up * sin(angle)] : [NaN, NaN];

const raised = (z: Complex, exponent: number): Complex =>
  turned(scaleOf(z) && exponent * angleOf(...z), power(modulus(z), exponent));

const logarithm = (z: Complex): Complex => [log(modulus(z)), angleOf(...z)];
const cosine = ([a, b]: Complex): Complex => turned(a, cosh(b), -sinh(b));
const sine = ([a, b]: Complex): Complex => times(turned(a, sinh(b), -cosh(b)), [0, 1]);
const hyperbolicCosine = ([a, b]: Complex): Complex => turned(b, cosh(a), sinh(a));
const hyperbolicSine = ([a, b]: Complex): Complex => turned(b, sinh(a), cosh(a));

const MAPPINGS = {
  IMCONJUGATE: ([a, b]) => [a, -b],
  IMCOS: cosine,
  IMCOSH: hyperbolicCosine,
  IMCOT: (z) => quotient(cosine(z), sine(z)),
  IMCSC: (z) => quotient(ONE, sine(z)),
  IMCSCH: (z) => quotient(ONE, hyperbolicSine(z)),
  IMEXP: ([a, b]) => turned(b, exp(a)),
  IMLN: logarithm,
  IMLOG10: (z) => over(logarithm(z), Math.LN10),
  IMLOG2: (z) => over(logarithm(z), Math.LN2),
  IMSEC: (z) => quotient(ONE, cosine(z)),
  IMSECH: (z) => quotient(ONE, hyperbolicCosine(z)),
  IMSIN: sine,
  IMSINH: hyperbolicSine,
  IMSQRT: (z) => raised(z, 0.5),
  IMTAN: (z) => quotient(sine(z), cosine(z)),
} satisfies Record<string, (z: Complex) => Complex>;

const measure = (body: (z: Complex) => Scalar): FunctionDefinition => toolPak([toComplex], 1, (_, { z }) => body(z));

const ofTwo = (body: (first: Complex, second: Complex) => Complex): FunctionDefinition =>
  toolPak([toComplex, toComplex], 2, (_, first, second) => fromComplex(body(first.z, second.z), [first, second]));

const ofMany = (combine: (all: Complex, next: Complex) => Complex): FunctionDefinition =>
  define({ parameters: ['array'], repeats: 1 }, (scope, ...operands) => {
    const values = operands.flatMap((operand) => [...valuesIn(scope, operand, (repeated) => repeated !== null)]);
    const read = values.filter((value) => value !== null).map(toComplex);
    const terms = read as Written[];
    return read.find(isError) ?? (terms.length > 0 ? fromComplex(terms.map(({ z }) => z).reduce(combine), terms) : '0');
  });

export const complex: Family = {
  ...mapValues(MAPPINGS, (map) => toolPak([toComplex], 1, (_, given) => fromComplex(map(given.z), [given]))),
  COMPLEX: toolPak([toNumber, toNumber, toTextOrError], 2, (_, real, imaginary, letter = '') =>
    /^[ij]?$/.test(letter) ? fromComplex([real, imaginary], letter ? [{ letter }] : []) : VALUE,
  ),
  IMABS: measure(modulus),
  IMAGINARY: measure((z) => z[1]),
  IMARGUMENT: measure((z) => (scaleOf(z) === 0 ? DIV0 : angleOf(...z))),
  IMREAL: measure((z) => z[0]),
  IMDIV: ofTwo(quotient),
  IMSUB: ofTwo(([a, b], [c, d]) => [a - c, b - d]),
  IMPOWER: toolPak([toComplex, toNumber], 2, (_, base, exponent) => fromComplex(raised(base.z, exponent), [base])),
  IMPRODUCT: ofMany(times),
  IMSUM: ofMany(([a, b], [c, d]) => [a + c, b + d]),
};
