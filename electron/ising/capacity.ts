/** The largest models that a device takes, and what each storage tier costs in speed. */
import type { Graph, Method } from '../addon/ising.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { ALGORITHMS, GRAPH_FAMILIES, PRECISIONS } from '../api/ising.ts';
import type { Algorithm, Capacity, CapacityCell, CapacityGrid, GraphFamily, Precision, Tier } from '../api/ising.ts';
import { settleBackend } from '../devices/inventory.ts';
import { Random } from '../workbook/numeric/random.ts';
import {
  MAX_VARIABLES,
  bytesOf,
  fits,
  groupReads,
  largestAllowed,
  regularShape,
  resourcesOf,
  tierOf,
  tiersOf,
  type Resources,
  type Shape,
} from './footprint.ts';
import { UNIT, randomBatch, randomGraph, regularGraph } from './generated.ts';
import { methodOf } from './plan.ts';
import { Sampler, samplerOptions } from './sampler.ts';
import { finish } from '../platform/work.ts';

export interface ProbeSettings {
  readonly maxNodes?: number | undefined;
  /** Times each tier, which takes a few seconds. */
  readonly measure?: boolean;
  /** By default, every one. */
  readonly algorithm?: Algorithm | undefined;
}

const DEGREES: Record<GraphFamily, number> = { degree20: 20, degree60: 60, complete: Infinity };

const PROBE_MS = 150;

/** The spilled graph is large enough that the spins of a full device overflow its caches. */
const PROBE_GRAPHS: Record<Tier, (random: Random) => Graph> = {
  shared: (random) => regularGraph(3000, 20, random),
  spill: (random) => regularGraph(100_000, 20, random),
  dense: (random) => randomGraph(1000, 1, random),
};

/** One group of reads for each instance. */
const readsToFill = (method: Method, resources: Resources): number =>
  resources.instances * groupReads(method, 'spill', resources);

export function largestShape(
  family: GraphFamily,
  precision: Precision,
  allowed: (shape: Shape) => boolean,
  maxNodes = MAX_VARIABLES,
): Shape {
  const shapeOf = (variables: number): Shape => regularShape(variables, DEGREES[family], precision);
  return shapeOf(largestAllowed(maxNodes, (variables) => allowed(shapeOf(variables))));
}

/** Of unit couplings, at a temperature at which about a tenth of the flips are taken. */
function secondsPerUpdate(method: Method, tier: Tier, resources: Resources): number {
  const random = new Random(1);
  const batch = randomBatch(PROBE_GRAPHS[tier](random), UNIT, random);
  const reads = readsToFill(method, resources);
  using sampler = new Sampler(batch, samplerOptions(resources, { method, tier, reads, seed: 1 }));
  const beta = 2 / Math.sqrt((2 * batch.heads.length) / batch.variables);
  finish(sampler.startAtRandom(0));
  let clock = 1;
  const timeSweeps = (): number => {
    const [first, start] = [clock, performance.now()];
    while (performance.now() - start < PROBE_MS) {
      const betas = new Float64Array(sampler.stride).fill(beta);
      finish(sampler.sweep(clock, betas));
      clock += betas.length;
    }
    return (performance.now() - start) / 1000 / (clock - first);
  };
  timeSweeps();
  return timeSweeps() / reads / batch.variables;
}

function slowdowns(method: Method, resources: Resources): Map<Tier, number> {
  const tiers = tiersOf(resources);
  const times = tiers.map((tier) => secondsPerUpdate(method, tier, resources));
  return new Map(tiers.map((tier, i) => [tier, Number((times[i]! / times[0]!).toPrecision(3))]));
}

/** Unless it measures, this starts nothing on the device. */
export function capacity(compute: ComputeOptions, { maxNodes, measure, algorithm }: ProbeSettings = {}): Capacity {
  const { cpuReason } = settleBackend(compute);
  const resources = resourcesOf(compute);
  const { backend, name, availableBytes, instances } = resources;
  const measured: Partial<Record<Method, Map<Tier, number>>> = {};

  const gridOf = (algorithm: Algorithm): CapacityGrid => {
    const method = methodOf(algorithm);
    const reads = readsToFill(method, resources);
    if (measure) measured[method] ??= slowdowns(method, resources);
    const cellOf = (precision: Precision, family: GraphFamily): CapacityCell => {
      const shape = largestShape(family, precision, (tried) => fits(tried, method, reads, resources), maxNodes);
      const { variables, couplers } = shape;
      const tier = tierOf(shape, method, resources);
      const bytesPerInstance = Math.floor(bytesOf(shape, method, tier, reads, resources) / instances);
      const slowdown = measured[method]?.get(tier) ?? null;
      return { precision, family, variables, couplers, bytesPerInstance, tier, slowdown };
    };
    const cells = PRECISIONS.flatMap((precision) => GRAPH_FAMILIES.map((family) => cellOf(precision, family)));
    return { algorithm, reads, cells };
  };

  const grids = (algorithm ? [algorithm] : ALGORITHMS).map(gridOf);
  return { backend, cpuReason, device: name, availableBytes, instances, maxNodes: maxNodes ?? null, grids };
}
