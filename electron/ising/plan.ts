/** Chooses the algorithm, storage and number of reads for a model, or refuses it. */
import type { Method, SamplerOptions } from '../addon/ising.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type { Algorithm, FitCheck, Sense, SolverPlan, SolverSettings, Tier } from '../api/ising.ts';
import { Refusal } from '../api/refusal.ts';
import { settleBackend } from '../devices/inventory.ts';
import { counted } from '../platform/file-faults.ts';
import { encode, suitsMultiSpin, type Encoding } from './encoding.ts';
import {
  MAX_COUPLERS,
  MAX_VARIABLES,
  bytesOf,
  fits,
  groupReads,
  largestAllowed,
  regularShape,
  resourcesOf,
  shapeOf,
  sharedBytesOf,
  tierOf,
  type Resources,
  type Shape,
} from './footprint.ts';
import type { Model } from './model.ts';
import { clamp } from './numbers.ts';
import { samplerOptions } from './sampler.ts';
import { spinFormOf, type SpinForm } from './spin-form.ts';

export interface Preparation {
  readonly plan: SolverPlan;
  readonly form: SpinForm;
  readonly encoding: Encoding;
  readonly options: SamplerOptions;
}

/** Enough to keep a multiprocessor busy. Beyond that, longer anneals pay better than more reads. */
const THREADS_PER_MULTIPROCESSOR = 640;
const MOST_GROUPS_PER_MULTIPROCESSOR = 8;

export const methodOf = (algorithm: Algorithm): Method => (algorithm === 'pt' ? 'sa' : algorithm);

const mebibytes = (bytes: number): string =>
  `${(bytes / 2 ** 20).toLocaleString('en', { maximumFractionDigits: 1 })} MiB`;

/** How many groups of reads fill the device. */
function groupsToFill(shape: Shape, method: Method, tier: Tier, resources: Resources): number {
  const { backend, instances, sharedBytes } = resources;
  if (backend === 'cpu' || tier === 'dense') return instances;
  // A group has a thread for each spin of a colour. This is about how many colours a greedy colouring takes.
  const colours = 2 + (shape.couplers / shape.variables) * 0.6;
  const wanted = THREADS_PER_MULTIPROCESSOR / (shape.variables / colours);
  if (tier === 'spill') return Math.ceil(2 * wanted * instances);
  const room = Math.floor(sharedBytes / sharedBytesOf(shape, method, resources));
  return instances * clamp(Math.round(wanted), 1, Math.min(room, MOST_GROUPS_PER_MULTIPROCESSOR));
}

function tooLarge(shape: Shape, method: Method, tier: Tier, reads: number, resources: Resources): Refusal {
  const degree = (2 * shape.couplers) / shape.variables;
  const alike = (variables: number): Shape =>
    regularShape(
      variables,
      tier === 'dense' ? (degree / (shape.variables - 1)) * (variables - 1) : degree,
      shape.precision,
    );
  const largest = alike(largestAllowed(shape.variables - 1, (size) => fits(alike(size), method, reads, resources)));
  const cause =
    shape.variables > MAX_VARIABLES || shape.couplers > MAX_COUPLERS
      ? `The solvers take at most ${counted(MAX_VARIABLES)} variables and ${counted(MAX_COUPLERS)} couplers`
      : `With ${counted(reads)} reads the model needs ${mebibytes(bytesOf(shape, method, tier, reads, resources))}, and ${mebibytes(resources.availableBytes)} can be used on the ${resources.name}`;
  return new Refusal(
    `${cause}: the largest like it that fits has ${counted(largest.variables)} variables and ${counted(largest.couplers)} couplers.`,
  );
}

function checkSize(variables: number, { maxNodes = Infinity, startStates = [] }: SolverSettings): void {
  if (variables === 0) throw new Refusal('The model has no variables.');
  if (variables > maxNodes)
    throw new Refusal(
      `The model has ${counted(variables)} variables, and the cap that was set is ${counted(maxNodes)}.`,
    );
  const misfit = startStates.findIndex((state) => state.length !== variables);
  if (misfit >= 0) {
    throw new Refusal(
      `Start state ${misfit + 1} has ${counted(startStates[misfit]!.length)} values, and the model has ${counted(variables)} variables.`,
    );
  }
}

const forms = new WeakMap<Model, { readonly sense: Sense; readonly form: SpinForm }>();

/** The fit check, the start and each resume from a pause need the same form, and a large one takes seconds. */
function keptFormOf(model: Model, sense: Sense): SpinForm {
  if (forms.get(model)?.sense !== sense) forms.set(model, { sense, form: spinFormOf(model, sense) });
  return forms.get(model)!.form;
}

export function prepareOn(
  resources: Resources,
  model: Model,
  settings: SolverSettings,
  cpuReason: string | null,
): Preparation {
  checkSize(model.names.length, settings);
  const form = keptFormOf(model, settings.sense ?? model.sense);
  const multiSpinPays = (): boolean =>
    suitsMultiSpin(form) &&
    tierOf(shapeOf({ ...form, precision: 'binary', problems: 1 }), 'msa', resources) !== 'dense';
  const algorithm = settings.algorithm !== 'auto' ? settings.algorithm : multiSpinPays() ? 'msa' : 'sa';
  const method = methodOf(algorithm);
  const encoding = encode(form, method);
  if (settings.exact && encoding.rounding !== null)
    throw new Refusal(`The model cannot be held exactly: ${encoding.rounding}.`);

  const shape = shapeOf(encoding.batch);
  const tier = tierOf(shape, method, resources);
  const group = groupReads(method, tier, resources);
  const groupsFit = (groups: number): boolean => fits(shape, method, groups * group, resources);
  const reads =
    settings.reads ?? group * (largestAllowed(groupsToFill(shape, method, tier, resources), groupsFit) || 1);
  if (!fits(shape, method, reads, resources)) throw tooLarge(shape, method, tier, reads, resources);

  const { backend, availableBytes } = resources;
  const { variables, couplers, precision } = shape;
  const bytes = bytesOf(shape, method, tier, reads, resources);
  const exact = encoding.rounding === null;
  return {
    plan: { backend, cpuReason, algorithm, precision, exact, tier, variables, couplers, reads, bytes, availableBytes },
    form,
    encoding,
    options: samplerOptions(resources, { method, tier, reads, seed: settings.seed }),
  };
}

/** Tries the GPU if that is allowed. What it refuses goes to the CPU, unless `cuda` was asked for. */
export function onBestBackend<T>(
  compute: ComputeOptions,
  attempt: (resources: Resources, cpuReason: string | null) => T,
): T {
  let { cpuReason } = settleBackend(compute);
  if (cpuReason === null) {
    try {
      return attempt(resourcesOf(compute), null);
    } catch (error) {
      if (compute.backend === 'cuda' || !(error instanceof Refusal)) throw error;
      cpuReason = error.message;
    }
  }
  return attempt(resourcesOf({ ...compute, backend: 'cpu' }), cpuReason);
}

/** Says how a model would be solved, or why it would be refused, without touching the device. */
export function checkFit(model: Model, settings: SolverSettings, compute: ComputeOptions): FitCheck {
  try {
    const { plan } = onBestBackend(compute, (resources, reason) => prepareOn(resources, model, settings, reason));
    return { fits: true, plan };
  } catch (error) {
    if (error instanceof Refusal) return { fits: false, reason: error.message };
    throw error;
  }
}
