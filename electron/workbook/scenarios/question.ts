/** What is asked of a workbook's formulas, and how it was answered. */
import { cellArea } from '../../api/grid.ts';
import type { RecalculationReport } from '../../api/workbook.ts';
import type { Place } from '../formula/scanner.ts';
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { CellRunner } from '../recalc/cell-runner.ts';
import type { Boxes } from '../values/boxes.ts';
import type { ValueStore } from '../values/value-store.ts';

/** What would the outputs be, if the inputs held other values? */
export interface Question {
  /** Distinct cells, none of which an array spills into. A formula there is set aside. */
  readonly inputs: readonly Place[];
  readonly outputs: readonly Place[];
  /** Whether each scenario draws its own random numbers. If not, all see those that the workbook has now. */
  readonly redraws?: boolean;
  /** About how many scenarios will be evaluated in all. For few, a large model is not worth laying out. */
  readonly scenarios?: number;
  /** Rules out the batch, so that it can be checked. */
  readonly oneAtATime?: boolean;
  /** The data table that asks. It keeps the values that it has. */
  readonly asker?: Group;
}

/** Each array holds one cell's values for all the scenarios, and then the next cell's. */
export interface Trials {
  readonly count: number;
  readonly inputs: Boxes;
  /** To be filled. */
  readonly outputs: Boxes;
  /** With `redraws`, scenarios with equal seeds draw equal numbers. By default each has its own place. */
  readonly seedOf?: (scenario: number) => number;
}

export interface Report {
  /** How many values each evaluator worked out. */
  readonly cellsBy: { -readonly [E in keyof RecalculationReport['cellsBy']]: number };
  /** How many scenarios ran one at a time. */
  alone: number;
  /** A sentence on why some did, or on why the reference took part in the batch. */
  reason: string | undefined;
}

/** A workbook whose values are current. */
export interface Origin {
  readonly model: Model;
  readonly store: ValueStore;
  readonly runner: CellRunner;
}

export const regionAt = ({ sheet, row, column }: Place): Region => ({ sheet, area: cellArea(row, column) });

/** Its message says why scenarios cannot be evaluated side by side. */
export class Unbatchable extends Error {
  override readonly name = 'Unbatchable';
}
