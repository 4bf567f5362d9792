/** The engine for quadratic models of binary and bounded integer cells. docs/optimising.md explains it. */
import type { ComputeOptions } from '../../api/devices.ts';
import { Refusal } from '../../api/refusal.ts';
import { settleBackend } from '../../devices/inventory.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Placement, ProgrammeEngine } from '../engine.ts';
import { isLinear, type Polynomial, type Programme } from '../programme.ts';
import type { Task } from '../task.ts';
import { ConstrainedSearch } from './constrained.ts';
import { Qubo } from './qubo.ts';
import { FOR_SAMPLING } from './sampling.ts';
import { UnconstrainedSearch } from './unconstrained.ts';

/** Each round builds its QUBO anew, which takes about a second at this size. */
const MOST_SAMPLED_PAIRS = 2 ** 22;

/** Why a task's variables cannot be written in bits, as a clause. */
export function whyNotBits(task: Task): string | undefined {
  const [permuted] = task.permutations.flat();
  if (permuted !== undefined) return `${task.nameOf(task.variables[permuted]!.place)} is in an all-different set`;
  for (const { place, isInteger, lower, upper } of task.variables) {
    if (lower === upper) continue;
    if (!isInteger) return `${task.nameOf(place)} is continuous`;
    if (!Number.isSafeInteger(upper - lower))
      return `${task.nameOf(place)} has no ${-lower > upper ? 'lower' : 'upper'} bound`;
  }
  return undefined;
}

const isUnconstrained = ({ rows, size, bits }: Qubo, programme: Programme): boolean =>
  rows.length === 0 && size > 0 && new Set(bits.owners).size === size && programme.rows.every(isLinear);

/** A sentence on why the walk must search alone, or null. */
function whyNotSampled({ size, pairs }: Qubo): string | null {
  if (size === 0) return 'The bounds fix every decision cell.';
  if (pairs <= MOST_SAMPLED_PAIRS) return null;
  return `With its penalties the model has ${counted(pairs)} terms, and only the CPU takes more than ${counted(MOST_SAMPLED_PAIRS)}.`;
}

function place(task: Task, programme: Programme<Polynomial>, compute: ComputeOptions): Placement {
  const qubo = new Qubo(task, programme, FOR_SAMPLING);
  const { cpuReason } = settleBackend(compute);
  const unsampled = isUnconstrained(qubo, programme) ? null : whyNotSampled(qubo);
  if (unsampled === null)
    return { backend: cpuReason === null ? 'cuda' : 'cpu', cpuReason, facts: { bits: qubo.size } };
  if (compute.backend === 'cuda') throw new Refusal(unsampled);
  return { backend: 'cpu', cpuReason: cpuReason ?? unsampled, facts: {} };
}

export const ANNEALING: ProgrammeEngine = {
  objection: whyNotBits,
  place,
  start(task, programme, start) {
    const qubo = new Qubo(task, programme, FOR_SAMPLING);
    return isUnconstrained(qubo, programme)
      ? new UnconstrainedSearch(qubo, start)
      : new ConstrainedSearch(task, programme, qubo, whyNotSampled(qubo) === null, start);
  },
};
