/** Decides which methods search a cell, or refuses it. Nothing is allocated. */
import { availableParallelism } from 'node:os';
import type { Group } from '../addon/covering-crew.ts';
import type { Cell, CoveringSettings } from '../api/covering.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { hostMemory, settleBackend } from '../devices/inventory.ts';
import { planFields, type FieldPlan } from './engine/plan.ts';
import { describeSpace } from './engine/space.ts';
import { fits, idealSize, mostBytes, type Scope } from './local/scope.ts';
import { armsOf } from './local/scouts.ts';
import type { SearchPlan } from './solver-types.ts';
import { isometriesOf } from './symmetry/isometries.ts';

const DEFAULT_SECONDS = 60;
/** The threads share this much of the host's memory, within limits for each. */
const TRIAL_MEMORY = { share: 1 / 4, least: 2 ** 26, most: 2 ** 29 };
/** On a CPU, field passes add to the local search only on so few points, or if a first code takes so few maps of them. */
const CPU_FIELDS = { points: 2 ** 25, pointsTimesWords: 2 ** 33 };
/** From here the local search takes seconds to do what greedy does at once: the points of a ball, and a packing's updates. */
const SLOW_START = { ballSize: 2 ** 15, updates: 2 ** 28 };
/** Without fields, the limit is what the verifier can check and a job can store. */
const WITHOUT_FIELDS = { points: 2 ** 34, words: 2 ** 24 };

export interface Preparation {
  readonly plan: SearchPlan;
  readonly scope: Scope;
  /** Null if the local search works alone. */
  readonly fields: FieldPlan | null;
}

function scopeOf(cell: Cell, { symmetry, share }: CoveringSettings): Scope {
  const space = describeSpace(cell);
  const given: Group | 'auto' | 'none' =
    typeof symmetry === 'string' ? symmetry : { generators: isometriesOf(symmetry, space), translations: null };
  const threads = availableParallelism();
  const each = (TRIAL_MEMORY.share * hostMemory()) / threads;
  const bytes = Math.max(TRIAL_MEMORY.least, Math.min(2 ** Math.floor(Math.log2(each)), TRIAL_MEMORY.most));
  return { cell, space, given, share, threads, bytes };
}

function fieldsFor(scope: Scope, settings: CoveringSettings, compute: ComputeOptions): FieldPlan | Refusal {
  try {
    return planFields(scope.cell, settings, compute);
  } catch (error) {
    const isManageable = scope.space.points <= WITHOUT_FIELDS.points && idealSize(scope) <= WITHOUT_FIELDS.words;
    if (error instanceof Refusal && compute.backend !== 'cuda' && isManageable && armsOf(scope).length > 0)
      return error;
    throw error;
  }
}

/** A first packing is made by leaving out nearly every point, and each of those rescores a ball of balls. */
const startsSlowly = ({ cell, space: { points, ballSize } }: Scope): boolean =>
  cell.goal === 'packing' ? points * ballSize ** 2 >= SLOW_START.updates : ballSize >= SLOW_START.ballSize;

/** The passes are worth a CPU's time only where the local search cannot take the whole space, or is slow to. */
function needsCpuFields(scope: Scope): boolean {
  if (armsOf(scope).length === 0) return true;
  const { points } = scope.space;
  const isQuick = points <= CPU_FIELDS.points || points * idealSize(scope) <= CPU_FIELDS.pointsTimesWords;
  return isQuick && (!fits(scope, 'space', 1) || startsSlowly(scope));
}

export function prepare(cell: Cell, settings: CoveringSettings, compute: ComputeOptions): Preparation {
  const scope = scopeOf(cell, settings);
  const { ballSize, cornerBallSize } = scope.space;
  if (cell.goal === 'covering' && cell.multiplicity > cornerBallSize) {
    const place = cornerBallSize < ballSize ? 'A corner cannot' : 'No point can';
    const words = cornerBallSize === 1 ? '1 word' : `${cornerBallSize} words`;
    throw new Refusal(`${place} be covered ${cell.multiplicity} times, since its ball has only ${words}.`);
  }
  const offered = fieldsFor(scope, settings, compute);
  const isRefused = offered instanceof Refusal;
  const fields = !isRefused && (offered.backend === 'cuda' || needsCpuFields(scope)) ? offered : null;
  const backend = fields?.backend ?? 'cpu';
  // One core drives the GPU.
  const threads = Math.max(1, scope.threads - (backend === 'cuda' ? 1 : 0));
  const plan = {
    backend,
    cpuReason: isRefused ? (settleBackend(compute).cpuReason ?? offered.message) : offered.cpuReason,
    hostBytes: (fields?.hostBytes ?? 0) + (armsOf(scope).length > 0 ? threads * mostBytes(scope) : 0),
    deviceBytes: fields?.deviceBytes ?? 0,
    ballSize,
    threads,
    seconds: settings.timeLimit ?? DEFAULT_SECONDS,
  };
  return { plan, scope: { ...scope, threads }, fields };
}

export const planSearch = (cell: Cell, settings: CoveringSettings, compute: ComputeOptions): SearchPlan =>
  prepare(cell, settings, compute).plan;
