/** A rectangle of what-if formulas as one question: its trial values are the scenarios, and its formulas the outputs. */
import { cellArea, cellCount, height, width, type Area, type Axis } from '../../api/grid.ts';
import { reach, type Reference } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { WhatIf } from '../formula/what-if.ts';
import type { Group } from '../model/graph.ts';
import { Boxes } from '../values/boxes.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { Question, Trials } from './question.ts';

const MOST_CELLS = 2 ** 22;

const moves = (reference: Reference, axis: Axis): boolean => reference[axis][0].step === 1;
const spreads = (area: Area, axis: Axis): boolean => (axis === 'rows' ? height(area) : width(area)) > 1;

/** Along an axis of one question, either the formula changes or the trial values do, and never the input cells. */
const mustCut = ({ formula, inputs, trials }: WhatIf, axis: Axis): boolean =>
  inputs.some((input) => moves(input, axis)) || (moves(formula, axis) && trials.some((trial) => moves(trial, axis)));

/** A data table is one, unless it is huge. */
export function* blocksOf(group: Group, area: Area): Generator<WhatIfBlock> {
  const whatIf = group.calculation.whatIf!;
  const isTooLarge = cellCount(area) > MOST_CELLS;
  const axis = (['columns', 'rows'] as const).find(
    (each) => spreads(area, each) && (isTooLarge || mustCut(whatIf, each)),
  );
  if (!axis) {
    yield new WhatIfBlock(group, area);
    return;
  }
  const [first, last] = axis === 'rows' ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const middle = Math.floor((area[first] + area[last]) / 2);
  yield* blocksOf(group, { ...area, [last]: middle });
  yield* blocksOf(group, { ...area, [first]: middle + 1 });
}

export class WhatIfBlock {
  readonly area: Area;
  readonly question: Question;
  readonly #group: Group;
  /** How many scenarios, and how many outputs, there are down and across. On each axis one of the two is 1. */
  readonly #scenarios: Readonly<Record<Axis, number>>;
  readonly #outputs: Readonly<Record<Axis, number>>;

  constructor(group: Group, area: Area) {
    const { formula, inputs, trials } = group.calculation.whatIf!;
    const placeOf = (reference: Reference, down = 0, across = 0): Place => {
      const { top, left } = reach(reference, cellArea(area.top + down, area.left + across));
      return { sheet: reference.sheet, row: top, column: left };
    };
    const sizeOf = (references: readonly Reference[]): Record<Axis, number> => ({
      rows: references.some((each) => moves(each, 'rows')) ? height(area) : 1,
      columns: references.some((each) => moves(each, 'columns')) ? width(area) : 1,
    });
    this.area = area;
    this.#group = group;
    this.#scenarios = sizeOf(trials);
    const { rows, columns } = (this.#outputs = sizeOf([formula]));
    this.question = {
      inputs: inputs.map((input) => placeOf(input)),
      outputs: Array.from({ length: rows * columns }, (_, i) => placeOf(formula, i % rows, Math.floor(i / rows))),
      redraws: true,
      scenarios: this.#scenarios.rows * this.#scenarios.columns,
      asker: group,
    };
  }

  /** Scenarios are numbered column after column. */
  readTrials(store: ValueStore): Trials {
    const { trials } = this.#group.calculation.whatIf!;
    const { rows, columns } = this.#scenarios;
    const count = rows * columns;
    const inputs = new Boxes(store.texts.computed, trials.length * count);
    trials.forEach((trial, index) => {
      const cells = reach(trial, this.area);
      const values = store.read(trial.sheet, cells);
      for (let j = 0; j < columns; j++) {
        const start = width(cells) > 1 ? j * height(cells) : 0;
        inputs
          .view(index * count + j * rows, index * count + (j + 1) * rows)
          .tile(values.view(start, start + height(cells)));
      }
    });
    // By the cell, so that its random numbers do not depend on which other cells are recalculated with it.
    const lineOf = (axis: Axis, line: number): number => (trials.some((trial) => moves(trial, axis)) ? line : 0);
    const seedOf = (scenario: number): number =>
      lineOf('rows', this.area.top + (scenario % rows)) +
      Math.imul(lineOf('columns', this.area.left + Math.floor(scenario / rows)), 0x85ebca6b);
    return { count, inputs, outputs: new Boxes(store.texts.computed, this.question.outputs.length * count), seedOf };
  }

  write(store: ValueStore, { count, outputs }: Trials): void {
    const { area } = this;
    const [scenarios, formulas] = [this.#scenarios, this.#outputs];
    const column = new Boxes(store.texts.computed, height(area));
    for (let j = 0; j < width(area); j++) {
      const first = (j % formulas.columns) * formulas.rows * count + (j % scenarios.columns) * scenarios.rows;
      if (formulas.rows === 1) column.tile(outputs.view(first, first + scenarios.rows));
      else for (let i = 0; i < formulas.rows; i++) column.set(i, outputs.get(first + i * count));
      for (let i = 0; i < column.length; i++) if (column.isBlank(i)) column.set(i, 0);
      store.write(this.#group.sheet, area.top, area.left + j, column);
    }
  }
}
