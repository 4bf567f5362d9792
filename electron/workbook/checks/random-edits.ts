/** Random commands for a workbook: a table of data, columns of formulas beside it, and then edits of every kind. */
import { cellArea, type Area } from '../../api/grid.ts';
import type { Command } from '../../api/workbook.ts';
import type { Random } from '../numeric/random.ts';
import { RandomFormulas, randomInput } from './random-formulas.ts';

export interface Shape {
  readonly rows: number;
  readonly formulaColumns: number;
  /** Whether formulas may read any column, which makes cycles, and use OFFSET and spills. */
  readonly tangled: boolean;
  /** Whether formulas may use RAND, whose values no undo brings back. */
  readonly draws?: boolean;
}

const DATA = ['amounts', 'keys', 'texts', 'amounts', 'keys'] as const;

export class RandomEdits {
  readonly #random: Random;
  readonly #shape: Shape;
  readonly #sheets: readonly { id: string; name: string }[];

  constructor(random: Random, shape: Shape, sheets: readonly { id: string; name: string }[]) {
    this.#random = random;
    this.#shape = shape;
    this.#sheets = sheets;
  }

  /** Fills every sheet. */
  *setUp(): Generator<Command> {
    const random = this.#random;
    const { rows, formulaColumns } = this.#shape;
    for (const { id: sheet } of this.#sheets) {
      const oddness = DATA.map(() => random.pick([0, 0, 0.01, 0.3]));
      const lines = Array.from({ length: rows }, () =>
        DATA.map((kind, i) => randomInput(random, kind, oddness[i]!)).join('\t'),
      );
      yield { type: 'pasteText', sheet, row: 0, column: 0, text: lines.join('\n') };
      for (let left: number = DATA.length; left < DATA.length + formulaColumns; left++) {
        const area = {
          top: random.between(0, 2),
          left,
          bottom: rows - 1,
          right: random.chance(0.15) ? left + 1 : left,
        };
        yield this.#formula(sheet, area);
        left = area.right;
      }
    }
  }

  next(): Command {
    const random = this.#random;
    const sheet = random.pick(this.#sheets).id;
    const area = this.#area();
    const cell = cellArea(area.top, area.left);
    const input = (): string => randomInput(random, random.pick(DATA), 0.3);
    const lines = (): { axis: 'rows' | 'columns'; index: number; count: number } =>
      random.chance(0.7)
        ? { axis: 'rows', index: area.top, count: random.between(1, 4) }
        : { axis: 'columns', index: area.left, count: 1 };
    const from = { sheet: random.pick(this.#sheets).id, area: this.#area() };
    return random.pick<() => Command>([
      () => ({ type: 'enter', sheet, area: cellArea(area.top, random.between(0, DATA.length - 1)), text: input() }),
      () => ({ type: 'enter', sheet, area: cellArea(area.top, random.between(0, DATA.length - 1)), text: input() }),
      () => ({ type: 'enter', sheet, area: random.pick([area, cell]), text: input() }),
      () => this.#formula(sheet, random.pick([area, cell])),
      () => this.#formula(sheet, random.pick([area, cell])),
      () => ({ type: 'clear', sheet, area }),
      () => ({ type: 'fill', sheet, area, direction: random.pick(['down', 'right']) }),
      () => ({ type: 'pasteCells', sheet, area: cell, from }),
      () => ({ type: 'moveCells', sheet, row: area.top, column: area.left, from }),
      () => ({ type: random.pick(['insertLines', 'deleteLines']), sheet, ...lines() }),
      () => ({ type: 'setNumberFormat', sheet, area, format: random.pick(['0.00', '0%', null]) }),
      () => ({ type: random.pick(['undo', 'undo', 'redo']) }),
    ])();
  }

  #area(): Area {
    const random = this.#random;
    const { rows, formulaColumns } = this.#shape;
    const top = random.between(0, rows - 1);
    const left = random.between(0, DATA.length + formulaColumns);
    return {
      top,
      left,
      bottom: random.between(top, random.chance(0.5) ? top + 3 : rows),
      right: left + random.pick([0, 0, 1, 2]),
    };
  }

  #formula(sheet: string, area: Area): Command {
    const { rows, formulaColumns, tangled } = this.#shape;
    const columns =
      tangled && this.#random.chance(0.3)
        ? DATA.length + formulaColumns
        : Math.max(this.#random.chance(0.5) ? area.left : Math.min(area.left, DATA.length), 1);
    const sheetPrefixes = ['', '', '', ...(tangled ? this.#sheets.map(({ name }) => `${name}!`) : [])];
    const formulas = new RandomFormulas(this.#random, {
      row: area.top,
      column: area.left,
      rows,
      columns,
      draws: this.#shape.draws ?? false,
      exotic: tangled,
      sheetPrefixes,
    });
    return { type: 'enter', sheet, area, text: formulas.formula() };
  }
}
