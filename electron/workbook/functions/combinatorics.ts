/** Factorials, arrangements, divisors and power series. */
import { power } from '../numeric/elementary.ts';
import { factorial } from '../numeric/gamma.ts';
import { sumOf, type Vector } from '../numeric/linear.ts';
import { fromNumber, toNumber } from '../values/coercion.ts';
import { NA, NUM, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { valuesIn } from './arguments.ts';
import { define, toolPak, typed, type Family, type FunctionDefinition } from './definition.ts';
import {
  arrayOf,
  natural,
  noBoolean,
  notNegative,
  only,
  readEach,
  sizeOf,
  strictlyNumber,
  tabular,
} from './readers.ts';

/** Of `count` factors from `first` down, `step` apart. It stops at an overflow, which any long product soon meets. */
function fallingProduct(first: number, count: number, step: number): number {
  let product = 1;
  for (let i = 0; i < count && product < Infinity; i++) product *= first - i * step;
  return product;
}

function combinations(n: number, k: number): number {
  if (k > n) return NaN;
  const fewer = Math.min(k, n - k);
  // Whole numbers keep every step exact. Each step at least doubles the count, so an overflow comes soon.
  let ways = 1n;
  for (let i = 1; i <= fewer && Number(ways) < Infinity; i++) ways = (ways * BigInt(n - fewer + i)) / BigInt(i);
  return Number(ways);
}

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
const exactly = (n: number): number => (n <= Number.MAX_SAFE_INTEGER ? n : NaN);
const multiple = (a: number, b: number): number => (a * b > 0 ? exactly((a / divisor(a, b)) * b) : a * b);

const anExactCount = noBoolean(only(natural, Number.isSafeInteger));

/** Text in cells counts if it reads as a number. A blank is zero, unless it is all of its argument. */
const ofCounts = (body: (counts: Vector) => number): FunctionDefinition =>
  define({ parameters: ['array'], repeats: 1 }, (scope, ...operands): Scalar => {
    if (operands[0] === undefined) return NA;
    const counts: number[] = [];
    for (const operand of operands) {
      for (const value of valuesIn(scope, operand, (repeated) => repeated !== null)) {
        if (value === null && sizeOf(scope.grid(operand ?? null)) === 1) continue;
        const count = anExactCount(value, scope);
        if (isError(count)) return count;
        counts.push(count);
      }
    }
    return counts.length > 0 ? fromNumber(body(counts)) : VALUE;
  });

function multinomial(counts: Vector): number {
  let total = 0;
  return counts.reduce((ways, count) => ways * combinations((total += count), count), 1);
}

const aTerm = noBoolean(toNumber);
const coefficientsOf = arrayOf((grid) =>
  readEach(grid, (value) => strictlyNumber(value ?? 0), grid.source ? grid.distinctRows : grid.rows),
);

export const combinatorics: Family = {
  COMBIN: typed([natural, natural], 2, (_, n, k) => combinations(n, k)),
  COMBINA: typed([natural, natural], 2, (_, n, k) => (k === 0 ? 1 : n === 0 ? NUM : combinations(n + k - 1, k))),
  FACT: typed([natural], 1, (_, n) => factorial(n)),
  FACTDOUBLE: toolPak([only(toNumber, (n) => n >= -1)], 1, (_, n) =>
    fallingProduct(Math.trunc(n), Math.trunc(n) / 2, 2),
  ),
  GCD: ofCounts((numbers) => numbers.reduce(divisor)),
  LCM: ofCounts((numbers) => numbers.reduce(multiple)),
  MULTINOMIAL: ofCounts(multinomial),
  PERMUT: typed([natural, natural], 2, (_, n, k) => (k > n ? NUM : fallingProduct(n, k, 1))),
  PERMUTATIONA: typed([natural, natural], 2, (_, n, k) => (k === 0 ? 1 : power(n, k))),
  SERIESSUM: tabular([aTerm, aTerm, aTerm, coefficientsOf], 4, (_, x, first, step, coefficients) =>
    sumOf(coefficients.map((coefficient, i) => (coefficient === 0 ? 0 : coefficient * power(x, first + i * step)))),
  ),
  SQRTPI: toolPak([notNegative], 1, (_, x) => Math.sqrt(x * Math.PI)),
};
