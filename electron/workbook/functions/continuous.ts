/** The continuous distributions and their inverses, and the special functions behind them. */
import { exp, log, power } from '../numeric/elementary.ts';
import { gamma, logGamma } from '../numeric/gamma.ts';
import { expm1 } from '../numeric/near-one.ts';
import { erf, erfc, normalBelow, normalDensity, normalQuantile } from '../numeric/normal.ts';
import {
  above,
  below,
  betaTails,
  betaWeight,
  gammaDistribution,
  gammaTails,
  oddsDistribution,
  quantile,
  sharesOf,
  type Tails,
} from '../numeric/probability.ts';
import { toBoolean, toNumber } from '../values/coercion.ts';
import { DIV0, NUM, type Scalar } from '../values/scalar.ts';
import { toInteger } from './arguments.ts';
import { numeric, toolPak, typed, type Family, type FunctionDefinition } from './definition.ts';
import { counting, notNegative, only, positive } from './readers.ts';

const MOST_FREEDOM = 1e10;
/** Nearer to zero than this, the density of t is flat to the last digit. */
const FLAT_T = 1e-9;

export const chance = only(toNumber, (p) => p >= 0 && p <= 1);
export const openChance = only(toNumber, (p) => p > 0 && p < 1);
const freedom = only(toInteger, (n) => n >= 1 && n <= MOST_FREEDOM);

/** Of a density that begins as `factor` * x^(shape - 1). */
const densityAtZero = (shape: number, factor: number): Scalar => (shape < 1 ? NUM : shape === 1 ? factor : 0);

function gammaAt(x: number, shape: number, scale: number, cumulative: boolean): Scalar {
  if (cumulative) return gammaTails(shape, x / scale)[0];
  return x === 0 ? densityAtZero(shape, 1 / scale) : gammaDistribution(shape).weight(x / scale) / x;
}

function betaAt(x: number, a: number, b: number, cumulative: boolean, from = 0, to = 1): Scalar {
  if (x < from || x > to || from === to) return NUM;
  const span = to - from;
  const [share, rest] = [(x - from) / span, (to - x) / span];
  if (cumulative) return betaTails(a, b, share, rest)[0];
  if (share === 0) return densityAtZero(a, b / span);
  return rest === 0 ? densityAtZero(b, a / span) : betaWeight(a, b, share, rest) / (share * rest * span);
}

function logNormalAt(x: number, mean: number, unit: number, cumulative: boolean): number {
  const z = (log(x) - mean) / unit;
  return cumulative ? normalBelow(z) : normalDensity(z) / (x * unit);
}

export const chiSquareAbove = (x: number, degrees: number): number => gammaTails(degrees / 2, x / 2)[1];

export const fTails = (x: number, first: number, second: number): Tails =>
  oddsDistribution(first / 2, second / 2).tails((x * first) / second);

/** The chance of a t that is further from zero. */
export const tBeyond = (t: number, degrees: number): number => fTails(t * t, 1, degrees)[1];

const fQuantile = (tails: Tails, first: number, second: number): number =>
  (quantile(oddsDistribution(first / 2, second / 2), tails) * second) / first;

const tWithBeyond = (p: number, degrees: number): number => Math.sqrt(fQuantile(above(p), 1, degrees));

const tBelow = (t: number, degrees: number): number => (t < 0 ? tBeyond(t, degrees) / 2 : 1 - tBeyond(t, degrees) / 2);

function tDensity(t: number, degrees: number): number {
  const size = Math.max(Math.abs(t), FLAT_T);
  return oddsDistribution(0.5, degrees / 2).weight((size * size) / degrees) / size;
}

const chiSquareInverse = (tailsOf: (p: number) => Tails): FunctionDefinition =>
  typed([chance, freedom], 2, (_, p, degrees) => 2 * quantile(gammaDistribution(degrees / 2), tailsOf(p)));

const fInverse = (tailsOf: (p: number) => Tails): FunctionDefinition =>
  typed([chance, freedom, freedom], 3, (_, p, first, second) => fQuantile(tailsOf(p), first, second));

const complementaryError = toolPak([toNumber], 1, (_, x) => erfc(x));

export const continuous: Family = {
  'NORM.DIST': typed([toNumber, toNumber, positive, toBoolean], 4, (_, x, mean, unit, cumulative) =>
    cumulative ? normalBelow((x - mean) / unit) : normalDensity((x - mean) / unit) / unit,
  ),
  'NORM.INV': typed([toNumber, toNumber, positive], 3, (_, p, mean, unit) => mean + unit * normalQuantile(p)),
  'NORM.S.DIST': typed([toNumber, toBoolean], 2, (_, z, cumulative) =>
    cumulative ? normalBelow(z) : normalDensity(z),
  ),
  'NORM.S.INV': numeric(1, 1, normalQuantile),
  NORMSDIST: numeric(1, 1, normalBelow),
  GAUSS: numeric(1, 1, (z) => erf(z * Math.SQRT1_2) / 2),
  PHI: numeric(1, 1, normalDensity),

  'LOGNORM.DIST': typed([positive, toNumber, positive, toBoolean], 4, (_, ...values) => logNormalAt(...values)),
  'LOGNORM.INV': typed([openChance, toNumber, positive], 3, (_, p, mean, unit) => exp(mean + unit * normalQuantile(p))),
  LOGNORMDIST: typed([positive, toNumber, positive], 3, (_, ...values) => logNormalAt(...values, true)),

  'EXPON.DIST': typed([notNegative, positive, toBoolean], 3, (_, x, rate, cumulative) =>
    cumulative ? -expm1(-rate * x) : rate * exp(-rate * x),
  ),
  'WEIBULL.DIST': typed([notNegative, positive, positive, toBoolean], 4, (_, x, shape, scale, cumulative) => {
    if (x === 0) return cumulative ? 0 : densityAtZero(shape, 1 / scale);
    const hazard = Math.min(power(x / scale, shape), Number.MAX_VALUE);
    return cumulative ? -expm1(-hazard) : (hazard * exp(-hazard) * shape) / x;
  }),

  'GAMMA.DIST': typed([notNegative, positive, positive, toBoolean], 4, (_, ...values) => gammaAt(...values)),
  'GAMMA.INV': typed(
    [chance, positive, positive],
    3,
    (_, p, shape, scale) => scale * quantile(gammaDistribution(shape), below(p)),
  ),

  'CHISQ.DIST': typed([notNegative, freedom, toBoolean], 3, (_, x, degrees, cumulative) =>
    gammaAt(x, degrees / 2, 2, cumulative),
  ),
  'CHISQ.DIST.RT': typed([notNegative, freedom], 2, (_, x, degrees) => chiSquareAbove(x, degrees)),
  'CHISQ.INV': chiSquareInverse(below),
  'CHISQ.INV.RT': chiSquareInverse(above),

  'BETA.DIST': typed([toNumber, positive, positive, toBoolean, toNumber, toNumber], 4, (_, ...values) =>
    betaAt(...values),
  ),
  BETADIST: typed([toNumber, positive, positive, toNumber, toNumber], 3, (_, x, a, b, from, to) =>
    betaAt(x, a, b, true, from, to),
  ),
  'BETA.INV': typed([openChance, positive, positive, toNumber, toNumber], 3, (_, p, a, b, from = 0, to = 1) =>
    from < to ? from + (to - from) * sharesOf(quantile(oddsDistribution(a, b), below(p)))[0] : NUM,
  ),

  'F.DIST': typed([notNegative, freedom, freedom, toBoolean], 4, (_, x, first, second, cumulative) => {
    if (cumulative) return fTails(x, first, second)[0];
    return x === 0
      ? densityAtZero(first / 2, 1)
      : oddsDistribution(first / 2, second / 2).weight((x * first) / second) / x;
  }),
  'F.DIST.RT': typed([notNegative, freedom, freedom], 3, (_, ...values) => fTails(...values)[1]),
  'F.INV': fInverse(below),
  'F.INV.RT': fInverse(above),

  'T.DIST': typed([toNumber, freedom, toBoolean], 3, (_, t, degrees, cumulative) =>
    (cumulative ? tBelow : tDensity)(t, degrees),
  ),
  'T.DIST.2T': typed([notNegative, freedom], 2, (_, t, degrees) => tBeyond(t, degrees)),
  'T.DIST.RT': typed([toNumber, freedom], 2, (_, t, degrees) => tBelow(-t, degrees)),
  TDIST: typed([notNegative, freedom, counting], 3, (_, t, degrees, tails) =>
    tails > 2 ? NUM : (tails * tBeyond(t, degrees)) / 2,
  ),
  'T.INV': typed(
    [openChance, freedom],
    2,
    (_, p, degrees) => Math.sign(p - 0.5) * tWithBeyond(2 * Math.min(p, 1 - p), degrees),
  ),
  'T.INV.2T': typed([chance, freedom], 2, (_, p, degrees) => tWithBeyond(p, degrees)),

  'CONFIDENCE.NORM': typed(
    [openChance, positive, counting],
    3,
    (_, alpha, unit, size) => (-normalQuantile(alpha / 2) * unit) / Math.sqrt(size),
  ),
  'CONFIDENCE.T': typed([openChance, positive, counting], 3, (_, alpha, unit, size) =>
    size === 1 ? DIV0 : (tWithBeyond(alpha, size - 1) * unit) / Math.sqrt(size),
  ),

  ERF: toolPak([toNumber, toNumber], 1, (_, from, to?: number) => {
    if (to === undefined) return erf(from);
    // Far out on one side, the values of erf are too near each other to subtract.
    const side = Math.sign(from);
    return Math.min(side * from, side * to) > 1 ? side * (erfc(side * from) - erfc(side * to)) : erf(to) - erf(from);
  }),
  'ERF.PRECISE': toolPak([toNumber], 1, (_, x) => erf(x)),
  ERFC: complementaryError,
  'ERFC.PRECISE': complementaryError,
  GAMMA: numeric(1, 1, gamma),
  'GAMMALN.PRECISE': numeric(1, 1, logGamma),
};
