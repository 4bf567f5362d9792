/** The registers and line orders of one sheet. */
import { MAX_COLUMNS, MAX_ROWS, type Axis } from '../../api/grid.ts';
import type { Content, FormatAspect } from './changes.ts';
import { RUN_LENGTH } from './identities.ts';
import { CellRegisters, type Written } from './registers.ts';
import { Sequence } from './sequence.ts';

/** The sizes of a sheet's rows and of its columns are kept like two columns of cells, under these keys. */
export const SIZE_KEYS: Readonly<Record<Axis, number>> = { rows: 0, columns: 1 };

export class Sheet {
  name: Written<string> | undefined;
  /** Both start far longer than the grid, so that deleting lines draws new ones in. */
  readonly lines: Readonly<Record<Axis, Sequence>> = {
    rows: new Sequence(RUN_LENGTH, MAX_ROWS),
    columns: new Sequence(RUN_LENGTH, MAX_COLUMNS),
  };
  readonly cells = new CellRegisters<Content>();
  readonly formats: Readonly<Record<FormatAspect, CellRegisters<string | null>>> = { number: new CellRegisters() };
  readonly sizes = new CellRegisters<number | null>();
}
