/** The engines behind one face, and the choice among them. */
import type { ComputeOptions } from '../api/devices.ts';
import type { EngineName, OptimizeSettings } from '../api/optimize-job.ts';
import { Refusal } from '../api/refusal.ts';
import { settleBackend } from '../devices/inventory.ts';
import { counted } from '../platform/file-faults.ts';
import { ANNEALING } from './anneal/engine.ts';
import type { Engine, EngineStart, Placement, ProgrammeEngine } from './engine.ts';
import { HIGHS } from './highs/engine.ts';
import { PopulationSearch } from './population/engine.ts';
import { Enumeration } from './population/enumeration.ts';
import { Judge } from './population/judge.ts';
import type { Posed } from './posed.ts';
import { isLinear, obstacleIn, type Polynomial, type Programme } from './programme.ts';
import type { Task } from './task.ts';

/** So few points are tried at once. A larger space is searched first, and then enumerated if there is time. */
const FEW_POINTS = 2 ** 16;
const MAX_POINTS = 2 ** 40;

interface Contender {
  readonly title: string;
  objection(posed: Posed): string | undefined;
  place(posed: Posed, compute: ComputeOptions): Placement;
  start(posed: Posed, start: EngineStart): Engine;
}

export interface Choice {
  readonly engine: EngineName;
  /** A sentence. */
  readonly reason: string;
}

function obstacleClause({ task, programme }: Posed): string | undefined {
  const obstacle = obstacleIn(programme);
  return obstacle && `${task.nameOf(obstacle.place)} ${obstacle.why}`;
}

/** For uses that need polynomials. `what` begins the refusal. */
export function polynomialsOf(posed: Posed, what: string): Programme<Polynomial> {
  const clause = obstacleClause(posed);
  if (clause !== undefined) throw new Refusal(`${what}: ${clause}, so it is neither linear nor quadratic.`);
  return posed.programme as Programme<Polynomial>;
}

function onProgramme(title: string, engine: ProgrammeEngine, taskOf: (posed: Posed) => Task): Contender {
  const programmeOf = (posed: Posed) => polynomialsOf(posed, `${title} cannot take the model`);
  return {
    title,
    objection: (posed) => obstacleClause(posed) ?? engine.objection(taskOf(posed), programmeOf(posed)),
    place: (posed, compute) => engine.place(taskOf(posed), programmeOf(posed), compute),
    start: (posed, start) => engine.start(taskOf(posed), programmeOf(posed), start),
  };
}

/** A GPU takes a launch for each cell that varies, which a few thousand candidates do not repay. */
function placeOnSheet(compute: ComputeOptions): Placement {
  const { backend, cpuReason } = settleBackend(compute);
  if (backend !== 'auto') return { backend, cpuReason, facts: {} };
  return { backend: 'cpu', cpuReason: 'The CPU is quicker with batches of this size.', facts: {} };
}

function onSheet(title: string, Search: typeof PopulationSearch | typeof Enumeration): Omit<Contender, 'objection'> {
  return {
    title,
    place: (_, compute) => placeOnSheet(compute),
    start(posed, start) {
      const { backend } = placeOnSheet(start.compute);
      const workbook = posed.openCopy({ ...start.compute, backend });
      return new Search(new Judge(workbook, posed.task), posed.space, start);
    },
  };
}

function objectionToEnumerating({ task, space }: Posed): string | undefined {
  const [continuous] = space.continuous;
  if (continuous !== undefined) return `${task.nameOf(task.variables[continuous]!.place)} is continuous`;
  return space.size > MAX_POINTS ? 'it has too many points' : undefined;
}

export const CONTENDERS: Readonly<Record<EngineName, Contender>> = {
  highs: onProgramme('HiGHS', HIGHS, ({ task }) => task),
  annealing: onProgramme('The annealers', ANNEALING, ({ boundedTask }) => boundedTask),
  enumeration: { ...onSheet('Enumeration', Enumeration), objection: objectionToEnumerating },
  population: { ...onSheet('The population search', PopulationSearch), objection: () => undefined },
};

export const canTake = (engine: EngineName, posed: Posed): boolean => CONTENDERS[engine].objection(posed) === undefined;

const isAllLinear = ({ objective, rows }: Programme): boolean => isLinear(objective) && rows.every(isLinear);

/** What the model is, as the first clause of a reason. */
function classOf(posed: Posed): string {
  const clause = obstacleClause(posed);
  if (clause !== undefined) return `The model is neither linear nor quadratic, as ${clause}`;
  return isAllLinear(posed.programme) ? 'The model is linear' : 'The model is quadratic';
}

/** The engine for a model that nothing can prove in time. */
export function chooseSearch(posed: Posed): Choice {
  const objection = CONTENDERS.annealing.objection(posed);
  if (objection === undefined)
    return { engine: 'annealing', reason: `${classOf(posed)} over whole numbers, so the annealers search it.` };
  const objections = new Set([CONTENDERS.highs.objection(posed) ?? objection, objection]);
  const but = obstacleIn(posed.programme) ? '' : `, but ${[...objections].join(', and ')}`;
  return {
    engine: 'population',
    reason: `${classOf(posed)}${but}, so a population search tries candidates in the sheet.`,
  };
}

export function chooseEngine(posed: Posed, wanted: OptimizeSettings['engine'], compute: ComputeOptions): Choice {
  // HiGHS needs no GPU, but one that was asked for must be there.
  settleBackend(compute);
  if (wanted !== 'auto') {
    const { title } = CONTENDERS[wanted];
    const clause = CONTENDERS[wanted].objection(posed);
    if (clause !== undefined) throw new Refusal(`${title} cannot take the model, as ${clause}.`);
    return { engine: wanted, reason: `${title} ${wanted === 'annealing' ? 'were' : 'was'} asked for.` };
  }
  // HiGHS takes some small quadratic models over whole numbers too, but the annealers find their best far sooner.
  if (canTake('highs', posed) && (isAllLinear(posed.programme) || !canTake('annealing', posed)))
    return { engine: 'highs', reason: `${classOf(posed)}, so HiGHS solves it and can prove its answer.` };
  const { size } = posed.space;
  if (size > FEW_POINTS) return chooseSearch(posed);
  const points = size === 1 ? 'one point, which is' : `${counted(size)} points, which are all`;
  return { engine: 'enumeration', reason: `${classOf(posed)}, but it has only ${points} tried.` };
}
