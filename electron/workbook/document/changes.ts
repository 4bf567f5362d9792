/** What an operation is made of. Lines go by key and sheets by number: see identities.ts. */
import type { Axis } from '../../api/grid.ts';
import type { Iteration, Link } from '../files/exchange.ts';
import type { Formula } from '../formula/formula.ts';
import type { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import type { FormatAspect, HidingCause } from './aspects.ts';
import type { BoundItem, ItemAddress } from './items.ts';
import type { Stamp } from './registers.ts';
import type { BoundTable } from './tables.ts';

/** A formula whose edges count in keys, not positions. It keeps its meaning whatever is inserted or deleted. */
export type BoundFormula = Formula & { readonly bound: true };

export type Content =
  /** The same in every cell. Null is a tombstone. */
  | { readonly kind: 'scalar'; readonly value: Scalar }
  /** One for each row of one column; the first is for the key `origin`. */
  | { readonly kind: 'values'; readonly values: Boxes; readonly origin: number }
  | { readonly kind: 'formula'; readonly formula: BoundFormula };

export const EMPTY: Content = { kind: 'scalar', value: null };

/** Cells whose row keys and column keys are both consecutive. */
export interface Block {
  readonly sheet: number;
  readonly row: number;
  readonly rows: number;
  readonly column: number;
  readonly columns: number;
}

export interface Lines {
  readonly sheet: number;
  readonly axis: Axis;
  readonly first: number;
  readonly count: number;
}

/** The same for every line, or a `LineSet` as text, which counts from the offset `origin` in the lines' run of keys. */
export type Hiding = boolean | { readonly origin: number; readonly bits: string };

export type Change =
  | ({ readonly kind: 'cells'; readonly content: Content } & Block)
  | ({ readonly kind: 'format'; readonly aspect: FormatAspect; readonly value: string | null } & Block)
  | ({ readonly kind: 'insertLines'; readonly after: number | null } & Lines)
  | ({ readonly kind: 'showLines'; readonly visible: boolean } & Lines)
  /** Says that records have moved among these lines: see sorted-lines.ts. */
  | ({ readonly kind: 'sortLines' } & Lines)
  | ({ readonly kind: 'sizeLines'; readonly pixels: number | null } & Lines)
  | ({ readonly kind: 'hideLines'; readonly cause: HidingCause; readonly hidden: Hiding } & Lines)
  | { readonly kind: 'insertSheet'; readonly sheet: number; readonly after: number | null }
  | { readonly kind: 'showSheet'; readonly sheet: number; readonly visible: boolean }
  | { readonly kind: 'nameSheet'; readonly sheet: number; readonly name: string }
  /** Names a table or a defined name, whose own changes have its key for a `name`: see definitions.ts. */
  | { readonly kind: 'label'; readonly id: string; readonly label: string | null }
  /** `scope` is the sheet that the name is local to. The formula is bound as if it stood at row and column key 0. */
  | {
      readonly kind: 'defineName';
      readonly scope: number | null;
      readonly name: string;
      readonly formula: BoundFormula | null;
    }
  | { readonly kind: 'setDates1904'; readonly enabled: boolean }
  | { readonly kind: 'defineTable'; readonly name: string; readonly table: BoundTable | null }
  | { readonly kind: 'setIteration'; readonly iteration: Iteration | null }
  | { readonly kind: 'setLinks'; readonly links: readonly Link[] }
  | ({ readonly kind: 'setItem'; readonly item: BoundItem | null } & ItemAddress);

/** Spreading the block would take many times as long, on the path of every keystroke. */
export const cellsChange = ({ sheet, row, rows, column, columns }: Block, content: Content): Change => ({
  kind: 'cells',
  sheet,
  row,
  rows,
  column,
  columns,
  content,
});

export interface Operation {
  readonly stamp: Stamp;
  /** The newest operations that its author had seen. Two operations are concurrent if neither descends from the other. */
  readonly parents: readonly Stamp[];
  readonly changes: readonly Change[];
}

/** An operation that sets one cell to a constant. */
export interface CellEdit extends Operation {
  readonly changes: readonly [Block & { readonly kind: 'cells'; readonly content: Content & { kind: 'scalar' } }];
}

export function isCellEdit(operation: Operation): operation is CellEdit {
  const change = operation.changes[0];
  return (
    operation.changes.length === 1 &&
    change?.kind === 'cells' &&
    change.content.kind === 'scalar' &&
    change.rows * change.columns === 1
  );
}

export interface StampedChange {
  readonly stamp: Stamp;
  readonly change: Change;
}
