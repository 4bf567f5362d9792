/** A model on a private copy of its workbook, with all that can be worked out before a search. */
import type { ComputeOptions } from '../api/devices.ts';
import type { OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import type { Document } from '../workbook/document/document.ts';
import type { Steps } from '../workbook/slices.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { deriving } from './derive/derive.ts';
import { Gate, type Checked } from './gate.ts';
import { impliedBox } from './population/linear-rows.ts';
import { Space } from './population/space.ts';
import type { Programme } from './programme.ts';
import { resolve, type Resolved } from './resolve.ts';
import { openSnapshot, takeSnapshot, timeOf } from './snapshot.ts';
import type { Task } from './task.ts';

/** A model that is too large to derive can still be searched through the sheet. */
function* deriveIfPossible(workbook: Workbook, { task, goal }: Resolved): Steps<Programme> {
  try {
    return yield* deriving(workbook, task);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const obstacle = { place: goal ?? task.variables[0]!.place, why: 'is part of a model that is too large to derive' };
    return { objective: obstacle, rows: task.rows.map(() => obstacle) };
  }
}

export class Posed implements Disposable {
  readonly model: OptimizationModel;
  readonly resolved: Resolved;
  readonly task: Task;
  readonly gate: Gate;
  readonly #workbook: Workbook;
  readonly #takenAt: number;
  readonly #deriving: Steps<Programme>;
  #derivation: IteratorResult<number, Programme> = { value: 0 };
  #start: Checked | undefined;
  #space: Space | undefined;

  constructor(snapshot: Uint8Array, modelOf: (document: Document) => OptimizationModel) {
    using onFailure = new DisposableStack();
    this.#workbook = onFailure.use(openSnapshot(snapshot, { backend: 'cpu', device: 0 }));
    this.#takenAt = timeOf(snapshot);
    this.model = modelOf(this.#workbook.document);
    this.resolved = resolve(this.#workbook, this.model);
    this.task = this.resolved.task;
    this.gate = new Gate(this.#workbook, this.resolved);
    this.#deriving = deriveIfPossible(this.#workbook, this.resolved);
    onFailure.move();
  }

  /** Derived when it is first wanted, since looking at an answer does not need it. */
  get programme(): Programme {
    while (!this.#derivation.done) this.#deriveSome();
    return this.#derivation.value;
  }

  /** From 0 to 1. */
  get derivedShare(): number {
    return this.#derivation.done ? 1 : this.#derivation.value;
  }

  /** The check of the values that the decision cells had. */
  get start(): Checked {
    return (this.#start ??= this.#checkStart());
  }

  get space(): Space {
    return (this.#space ??= new Space(this.task, this.programme));
  }

  /** The task, with the bounds that its linear rows imply for its integers. */
  get boundedTask(): Task {
    const { lower, upper } = impliedBox(this.task, this.space.linearRows);
    const variables = this.task.variables.map((variable, index) =>
      variable.isInteger ? { ...variable, lower: lower[index]!, upper: upper[index]! } : variable,
    );
    return { ...this.task, variables };
  }

  /** Returns whether the programme is whole. Until it is, the gate must not be used. */
  deriveFor(milliseconds: number): boolean {
    const end = performance.now() + milliseconds;
    while (!this.#derivation.done && performance.now() < end) this.#deriveSome();
    return this.#derivation.done === true;
  }

  /** Scenarios need a workbook that is not edited, and the gate edits this one. */
  openCopy(compute: ComputeOptions): Workbook {
    return openSnapshot(takeSnapshot(this.#workbook.document, this.#takenAt), compute);
  }

  [Symbol.dispose](): void {
    this.#workbook[Symbol.dispose]();
  }

  #checkStart(): Checked {
    return this.gate.check(this.task.variables.map(({ initial }) => initial));
  }

  #deriveSome(): void {
    // COUNT and AVERAGE tell a blank from a number, and every answer has numbers.
    this.#start ??= this.#checkStart();
    this.#derivation = this.#deriving.next();
  }
}
