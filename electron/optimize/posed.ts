/** A model on a private copy of its workbook, with all that can be worked out before a search. */
import type { ComputeOptions } from '../api/devices.ts';
import type { OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import type { Document } from '../workbook/document/document.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { derive } from './derive/derive.ts';
import { Gate, type Checked } from './gate.ts';
import { impliedBox } from './population/linear-rows.ts';
import { Space } from './population/space.ts';
import type { Programme } from './programme.ts';
import { resolve, type Resolved } from './resolve.ts';
import { openSnapshot, takeSnapshot, timeOf } from './snapshot.ts';
import type { Task } from './task.ts';

/** A model that is too large to derive can still be searched through the sheet. */
function deriveIfPossible(workbook: Workbook, { task, goal }: Resolved): Programme {
  try {
    return derive(workbook, task);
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
  #programme: Programme | undefined;
  #space: Space | undefined;

  constructor(snapshot: Uint8Array, modelOf: (document: Document) => OptimizationModel) {
    using onFailure = new DisposableStack();
    this.#workbook = onFailure.use(openSnapshot(snapshot, { backend: 'cpu', device: 0 }));
    this.#takenAt = timeOf(snapshot);
    this.model = modelOf(this.#workbook.document);
    this.resolved = resolve(this.#workbook, this.model);
    this.task = this.resolved.task;
    this.gate = new Gate(this.#workbook, this.resolved);
    onFailure.move();
  }

  /** Derived when it is first wanted, since looking at an answer does not need it. */
  get programme(): Programme {
    if (!this.#programme) {
      // COUNT and AVERAGE tell a blank from a number, and every answer has numbers.
      this.checkStart();
      this.#programme = deriveIfPossible(this.#workbook, this.resolved);
    }
    return this.#programme;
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

  /** Of the values that the decision cells had. */
  checkStart(): Checked {
    return this.gate.check(this.task.variables.map(({ initial }) => initial));
  }

  /** Scenarios need a workbook that is not edited, and the gate edits this one. */
  openCopy(compute: ComputeOptions): Workbook {
    return openSnapshot(takeSnapshot(this.#workbook.document, this.#takenAt), compute);
  }

  [Symbol.dispose](): void {
    this.#workbook[Symbol.dispose]();
  }
}
