/** What one pass over a graph or a model tells: where it can be annealed, and between which temperatures. */
import type { Graph, RackKind } from '../../addon/mining.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import { greatestCommonDivisor, largestSize } from '../../ising/numbers.ts';
import type { BetaRange } from '../../ising/temperatures.ts';
import { MILLI } from '../wire/coefficients.ts';
import { bytesOf, sameBytes } from '../wire/messages.ts';
import type { Model } from './driver.ts';

/** The kernels' sums come in these widths, in bits. Rounding a bound up to one lets like models share a rack. */
const SUM_BITS = [5, 8, 14, 16, 24, 29];
const MOST_MULTI_SPIN_BITS = 24;

export interface Survey {
  /** The greatest common divisor of the coefficients, in milli. */
  readonly step: number;
  /** These three are in steps. */
  readonly largestLocalField: number;
  readonly largestCoupling: number;
  readonly smallestCoupling: number;
  /** The protocol's default, for coefficients in units. */
  readonly betaRange: BetaRange;
}

/** Jobs that carry their own edges may all carry the same ones. */
export const sameGraph = (a: Graph, b: Graph): boolean =>
  a === b ||
  (a.nodes === b.nodes &&
    sameBytes(bytesOf(a.heads), bytesOf(b.heads)) &&
    sameBytes(bytesOf(a.tails), bytesOf(b.tails)));

const degrees = new WeakMap<Graph, number>();

export function largestDegreeOf(graph: Graph): number {
  if (!degrees.has(graph)) {
    const counts = new Uint32Array(graph.nodes);
    for (const ends of [graph.heads, graph.tails])
      for (let edge = 0; edge < ends.length; edge++) counts[ends[edge]!]!++;
    degrees.set(graph, largestSize(counts));
  }
  return degrees.get(graph)!;
}

/** From where the most strongly held spin flips half of the time, to where 1 sweep in 100 breaks a weakest term. */
function betaRangeOf(largestLocalField: number, weakestTerms: Float64Array): BetaRange {
  if (largestLocalField === 0) return [0.1, 1];
  let [weakest, holders] = [Infinity, 0];
  for (const size of weakestTerms) {
    if (size < weakest) [weakest, holders] = [size, 0];
    if (size === weakest) holders++;
  }
  const hot = Math.LN2 / (2 * (largestLocalField / MILLI));
  return [hot, Math.max(hot, Math.log(holders / 0.01) / (2 * (weakest / MILLI)))];
}

function survey({ graph: { nodes, heads, tails }, fields, couplings }: Model): Survey {
  const localFields = new Float64Array(nodes);
  const weakestTerms = new Float64Array(nodes).fill(Infinity);
  const add = (node: number, size: number): void => {
    localFields[node]! += size;
    if (size > 0 && size < weakestTerms[node]!) weakestTerms[node] = size;
  };
  for (let node = 0; node < nodes; node++) add(node, Math.abs(fields[node]!));
  let [smallest, largest] = [Infinity, 0];
  for (let edge = 0; edge < couplings.length; edge++) {
    const size = Math.abs(couplings[edge]!);
    add(heads[edge]!, size);
    add(tails[edge]!, size);
    if (size < smallest) smallest = size;
    if (size > largest) largest = size;
  }

  const step = greatestCommonDivisor([fields, smallest === largest ? [largest] : couplings]) || 1;
  const largestLocalField = largestSize(localFields);
  return {
    step,
    largestLocalField: largestLocalField / step,
    largestCoupling: largest / step,
    smallestCoupling: smallest / step,
    betaRange: betaRangeOf(largestLocalField, weakestTerms),
  };
}

const surveys = new WeakMap<Model, Survey>();

/** A job's check against the limits and its anneal share one pass. */
export function surveyOf(model: Model): Survey {
  if (!surveys.has(model)) surveys.set(model, survey(model));
  return surveys.get(model)!;
}

/** Undefined if no kernel holds its sums exactly. Where multi-spin sums are too narrow, `sa` makes the same chain. */
export function rackKindOf(
  { largestLocalField, largestCoupling, smallestCoupling }: Omit<Survey, 'step' | 'betaRange'>,
  algorithm: MinerAlgorithm,
): RackKind | undefined {
  const bits = SUM_BITS.find((width) => largestLocalField < 2 ** width);
  if (bits === undefined) return undefined;
  return {
    method: algorithm === 'msa' && bits > MOST_MULTI_SPIN_BITS ? 'sa' : algorithm,
    precision: largestCoupling <= 1 ? 'binary' : largestCoupling <= 127 ? 'int8' : 'int32',
    bound: 2 ** bits - 1,
    unit: largestCoupling === 1 && smallestCoupling === 1,
  };
}
