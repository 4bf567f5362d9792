/** The distributions of counts. */
import { binomialTerm, poissonTerm } from '../numeric/gamma.ts';
import { betaTails, gammaTails, type Tails } from '../numeric/probability.ts';
import { toBoolean } from '../values/coercion.ts';
import { NUM, type Scalar } from '../values/scalar.ts';
import { chance, openChance } from './continuous.ts';
import { typed, type Family } from './definition.ts';
import { counting, natural, notNegative, only } from './readers.ts';

/** Lets a chance that is exactly the one asked for count as reached, though it was rounded down. */
const ROUNDING_ALLOWANCE = 1 - 1e-14;

/** Past this a count has no neighbours to step to, or too many. */
const MOST_TRIALS = 1e12;
const trialCount = only(natural, (n) => n <= MOST_TRIALS);

/** Up to `hits`, and over. */
const binomialTails = (hits: number, trials: number, p: number): Tails =>
  hits < 0 ? [0, 1] : hits >= trials ? [1, 0] : betaTails(trials - hits, hits + 1, 1 - p, p);

const negativeBinomial = (misses: number, hits: number, p: number): number =>
  (binomialTerm(hits, misses, p, 1 - p) * hits) / (hits + misses);

function hypergeometric(hits: number, drawn: number, marked: number, total: number, cumulative: boolean): Scalar {
  if (drawn > total || marked > total || Math.min(drawn, marked) === 0) return NUM;
  const others = total - marked;
  if (hits > Math.min(drawn, marked)) return cumulative ? 1 : 0;
  if (drawn - hits > others) return 0;
  const term = (some: number, of: number): number =>
    binomialTerm(some, of - some, drawn / total, (total - drawn) / total);
  const exactly = (term(hits, marked) * term(drawn - hits, others)) / term(drawn, total);
  if (!cumulative) return exactly;

  // The terms fall away from the mean, so the sum of that tail soon stops changing.
  const nextOver = (k: number): number => ((marked - k) * (drawn - k)) / ((k + 1) * (others - drawn + k + 1));
  const isLow = hits * total < drawn * marked;
  let tail = 0;
  for (let k = hits, next = exactly; next > tail * Number.EPSILON; tail += next) {
    next *= isLow ? 1 / nextOver(--k) : nextOver(k++);
  }
  return isLow ? exactly + tail : 1 - tail;
}

export const discrete: Family = {
  'BINOM.DIST': typed([natural, trialCount, chance, toBoolean], 4, (_, hits, trials, p, cumulative) => {
    if (hits > trials) return NUM;
    return cumulative ? binomialTails(hits, trials, p)[0] : binomialTerm(hits, trials - hits, p, 1 - p);
  }),
  'BINOM.DIST.RANGE': typed([trialCount, chance, natural, natural], 3, (_, trials, p, fewest, most = fewest) => {
    if (fewest > most || most > trials) return NUM;
    const [before, through] = [binomialTails(fewest - 1, trials, p), binomialTails(most, trials, p)];
    return before[0] < 0.5 ? through[0] - before[0] : before[1] - through[1];
  }),
  'BINOM.INV': typed([trialCount, openChance, openChance], 3, (_, trials, p, wanted) => {
    let low = 0;
    for (let high = trials; low < high;) {
      const middle = Math.floor((low + high) / 2);
      if (binomialTails(middle, trials, p)[0] >= wanted * ROUNDING_ALLOWANCE) high = middle;
      else low = middle + 1;
    }
    return low;
  }),
  'HYPGEOM.DIST': typed([natural, natural, natural, trialCount, toBoolean], 5, (_, ...values) =>
    hypergeometric(...values),
  ),
  HYPGEOMDIST: typed([natural, natural, natural, trialCount], 4, (_, ...values) => hypergeometric(...values, false)),
  'NEGBINOM.DIST': typed([natural, counting, openChance, toBoolean], 4, (_, misses, hits, p, cumulative) =>
    cumulative ? betaTails(hits, misses + 1, p, 1 - p)[0] : negativeBinomial(misses, hits, p),
  ),
  NEGBINOMDIST: typed([natural, counting, openChance], 3, (_, ...values) => negativeBinomial(...values)),
  'POISSON.DIST': typed([natural, notNegative, toBoolean], 3, (_, events, mean, cumulative) =>
    cumulative ? gammaTails(events + 1, mean)[1] : poissonTerm(events, mean),
  ),
};
