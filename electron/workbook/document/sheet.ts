/** The registers and line orders of one sheet. */
import { MAX_COLUMNS, MAX_ROWS, type Axis } from '../../api/grid.ts';
import type { TextPool } from '../values/text-pool.ts';
import { FORMAT_ASPECTS, HIDING_CAUSES } from './aspects.ts';
import { BlockRegisters } from './block-registers.ts';
import type { Causality } from './causality.ts';
import { CellContents } from './cell-contents.ts';
import type { Block, Hiding, Lines } from './changes.ts';
import { RUN_LENGTH } from './identities.ts';
import { CellRegisters, type Written } from './registers.ts';
import { Sequence } from './sequence.ts';

/** The sizes of a sheet's rows and columns, and which are hidden, are kept like two columns of cells with these keys. */
export const SIZE_KEYS: Readonly<Record<Axis, number>> = { rows: 0, columns: 1 };

export const blockOfLines = ({ sheet, axis, first, count }: Lines): Block => ({
  sheet,
  row: first,
  rows: count,
  column: SIZE_KEYS[axis],
  columns: 1,
});

const oneFor = <K extends string, T>(keys: readonly K[], make: () => T): Readonly<Record<K, T>> =>
  Object.fromEntries(keys.map((key) => [key, make()])) as Record<K, T>;

/** Both start far longer than the grid, so that deleting lines draws new ones in. */
export const uneditedLines = (): Readonly<Record<Axis, Sequence>> => ({
  rows: new Sequence(RUN_LENGTH, MAX_ROWS),
  columns: new Sequence(RUN_LENGTH, MAX_COLUMNS),
});

export class Sheet {
  name: Written<string> | undefined;
  readonly lines = uneditedLines();
  readonly cells: CellContents;
  readonly formats = oneFor(FORMAT_ASPECTS, () => new BlockRegisters<string | null>());
  readonly sizes = new CellRegisters<number | null>();
  readonly hidden = oneFor(HIDING_CAUSES, () => new CellRegisters<Hiding>());

  constructor(causality: Causality, texts: TextPool) {
    this.cells = new CellContents(causality, texts);
  }
}
