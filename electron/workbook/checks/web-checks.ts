/** The self-test of webs: sheets of formulas that are all different, under edits that cut into them. */
import { cellArea, cellName } from '../../api/grid.ts';
import type { Command } from '../../api/workbook.ts';
import { Author } from '../authoring.ts';
import { createDocument } from '../creation.ts';
import { describeSheets } from '../inspection.ts';
import { Random } from '../numeric/random.ts';
import { Pair } from './parity.ts';
import type { SelfTest } from './self-test.ts';

export interface WebShape {
  readonly rows: number;
  readonly levels: number;
  /** The share of formulas that cannot be in a web, or that give texts and errors. */
  readonly oddness: number;
}

class RandomWeb {
  readonly #random: Random;
  readonly #shape: WebShape;

  constructor(random: Random, shape: WebShape) {
    this.#random = random;
    this.#shape = shape;
  }

  /** Reads the column before its own, and any that are further left. */
  formula(column: number): string {
    const random = this.#random;
    const { rows, oddness } = this.#shape;
    const cell = (left = random.between(0, column - 1)): string => cellName(random.between(0, rows - 1), left);
    const range = (height: number): string => {
      const [top, left] = [random.between(0, rows - 1), random.between(0, column - 1)];
      return `${cellName(top, Math.max(left - 1, 0))}:${cellName(top + height, left)}`;
    };
    const near = column === 1 ? '$A$1' : cell(column - 1);
    if (random.chance(oddness)) {
      return random.pick([
        `=SINH(${near})`,
        `=ROUNDUP(PMT(0.01,12,${near}),2)`,
        `=ROW(${near})`,
        `=IF(${near}>3,"7","seven")`,
        `=${near}<"m"`,
        `=1/INT(${near})`,
        `=COUNT(${range(40)})+${near}`,
        `=LEN(${near}&"x")`,
      ]);
    }
    return random.pick([
      `=${near}*0.5+${cell()}/3`,
      `=IFERROR(${near}-${cell()},1.25)`,
      `=IF(${near}>${cell()},${cell()},2)`,
      `=MAX(${range(2)},${near})/2`,
      `=AVERAGE(${near},${range(random.between(0, 3))})`,
      `=COUNT(${near},${cell()})+ROUND(${cell()},1)`,
    ]);
  }

  edit(sheet: string): Command {
    const random = this.#random;
    const { rows, levels } = this.#shape;
    const column = random.between(1, levels);
    const area = cellArea(random.between(0, rows - 1), column);
    const number = String(random.between(1, 999) / 100);
    return random.pick<Command>([
      { type: 'enter', sheet, area: cellArea(area.top, 0), text: number },
      { type: 'enter', sheet, area, text: number },
      { type: 'enter', sheet, area, text: this.formula(column) },
      { type: 'enter', sheet, area, text: this.formula(column) },
      // It reads later levels, which may well make a cycle.
      { type: 'enter', sheet, area, text: this.formula(levels + 1) },
      { type: 'enter', sheet, area: { ...area, bottom: area.top + 9 }, text: this.formula(column) },
      { type: 'enter', sheet, area, text: `=OFFSET($A$1,${area.top},${column - 1})` },
      { type: 'clear', sheet, area },
      { type: 'undo' },
      { type: 'undo' },
      { type: 'insertLines', sheet, axis: 'rows', index: area.top + 1, count: 1 },
    ]);
  }
}

export const webCheck =
  (seeds: number, shape: WebShape): SelfTest =>
  (compute) => {
    let cells = 0;
    for (let seed = 1; seed <= seeds; seed++) {
      const random = new Random(seed);
      const web = new RandomWeb(random, shape);
      const { document } = createDocument('Sheet1', (transaction, sheet) => {
        const author = new Author(transaction, sheet);
        author.data(`A1:A${shape.rows}`, () => random.between(1, 999) / 100);
        for (let column = 1; column <= shape.levels; column++) {
          for (let row = 0; row < shape.rows; row++) author.type(cellName(row, column), web.formula(column));
        }
      });
      using pair = new Pair(document, compute, shape.rows * shape.levels > 2000 ? 'auto' : 'always');
      const sheet = describeSheets(pair.reference)[0]!.id;
      for (let edit = 0; edit < 12; edit++) {
        if (edit > 0)
          pair.execute(
            edit % 3 > 0 ? web.edit(sheet) : { type: 'enter', sheet, area: cellArea(0, 0), text: String(edit) },
          );
        pair.compare(`Seed ${seed}, edit ${edit}`);
        for (const { group, evaluator, cells: count } of pair.trial.recalculator.trace.steps) {
          if (!group && evaluator === (compute.backend === 'cuda' ? 'gpu' : 'cpu')) cells += count;
        }
      }
    }
    if (cells === 0) throw new Error('no web ran on the back end under test');
    return `${cells} cells in webs`;
  };
