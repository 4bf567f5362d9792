/** What ran where and when in the last recalculation. It is always on, so it notes little and explains nothing. */
import type { Evaluator } from '../../api/recalculation.ts';
import type { Flavour } from '../fast/compiler.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';

/** Why cells did not run side by side in native code. A flavour is the one in which the formula did not compile. */
export type Cause =
  | Flavour
  | 'small'
  | 'deferred'
  | 'spills'
  | 'arrayParameter'
  | 'swept'
  | 'sweepReadsItself'
  | 'sweptWithOthers'
  | 'findsPrecedents'
  | 'unordered'
  | 'iterated';

export interface Step extends Region {
  /** Absent for a web. */
  readonly group?: Group;
  readonly cells: number;
  readonly evaluator: Evaluator;
  readonly stream?: number;
  readonly cause?: Cause;
  /** For a data table: sentences on how its scenarios ran. */
  readonly note?: string;
  /** As `performance.now` gives them. */
  readonly started: number;
  readonly ended: number;
}

const MOST_STEPS = 500;

const durationOf = ({ started, ended }: Step): number => ended - started;

export class Trace {
  started = 0;
  ended = 0;
  firstStepStarted = Infinity;
  readonly nativeCells = { cuda: 0, cpu: 0 };
  #steps: Step[] = [];
  #count = 0;

  /** The slowest, in order of their start. */
  get steps(): Step[] {
    this.#keepSlowest();
    return this.#steps.toSorted((a, b) => a.started - b.started);
  }

  get omittedSteps(): number {
    return Math.max(this.#count - MOST_STEPS, 0);
  }

  begin(): void {
    this.started = this.ended = performance.now();
    this.firstStepStarted = Infinity;
    this.nativeCells.cuda = this.nativeCells.cpu = this.#count = 0;
    this.#steps = [];
  }

  add(step: Step): void {
    if (step.evaluator !== 'reference') this.nativeCells[step.evaluator === 'cpu' ? 'cpu' : 'cuda'] += step.cells;
    this.firstStepStarted = Math.min(this.firstStepStarted, step.started);
    this.#count++;
    if (this.#steps.push(step) === 4 * MOST_STEPS) this.#keepSlowest();
  }

  #keepSlowest(): void {
    this.#steps = this.#steps.sort((a, b) => durationOf(b) - durationOf(a)).slice(0, MOST_STEPS);
  }
}
