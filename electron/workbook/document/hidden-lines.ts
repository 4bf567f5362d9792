/** Which lines are hidden. A filter may hide millions of scattered rows, so a register's run can hold a bit for each. */
import type { Axis } from '../../api/grid.ts';
import { LineSet } from '../../api/line-set.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import { HIDING_CAUSES, type HidingCause } from './aspects.ts';
import type { Document } from './document.ts';
import { RUN_LENGTH } from './identities.ts';
import { SIZE_KEYS, type Sheet } from './sheet.ts';
import type { Transaction } from './transaction.ts';

/** The most rows whose bits go into one change. */
const BLOCK_ROWS = 2 ** 16;

function project({ lines, hidden }: Sheet, axis: Axis, causes: readonly HidingCause[]): LineSet {
  const runs = lines[axis].stretchesAt(0, LINE_LIMITS[axis] - 1).flatMap(({ key, position, count }) =>
    causes
      .flatMap((cause) => hidden[cause].within(SIZE_KEYS[axis], key, key + count))
      .filter((run) => run.value.content !== false)
      .map(({ start, end, value: { content } }) => ({ start, end, content, shift: position - key })),
  );
  const limit = runs.reduce((most, { end, shift }) => Math.max(most, end + shift), 0);
  return LineSet.build(limit, (add) => {
    for (const { start, end, content, shift } of runs) {
      if (typeof content === 'boolean') {
        add(start + shift, end - 1 + shift);
        continue;
      }
      const origin = start - (start % RUN_LENGTH) + content.origin;
      for (const [first, last] of LineSet.parse(content.bits).runs(Math.max(start - origin, 0), end - 1 - origin, true))
        add(origin + first + shift, origin + last + shift);
    }
  });
}

const projections = new WeakMap<Sheet, Map<string, { revision: number; set: LineSet }>>();

/** By position, for one cause or for either. The same set comes back for as long as it is true. */
export function hiddenLines(document: Document, sheet: number, axis: Axis, cause?: HidingCause): LineSet {
  const registers = document.sheet(sheet);
  let known = projections.get(registers);
  if (!known) projections.set(registers, (known = new Map<string, { revision: number; set: LineSet }>()));
  const key = axis + (cause ?? '');
  const held = known.get(key);
  if (held?.revision === document.structureRevision) return held.set;
  const fresh = project(registers, axis, cause ? [cause] : HIDING_CAUSES);
  const set = held?.set.equals(fresh) ? held.set : fresh;
  known.set(key, { revision: document.structureRevision, set });
  return set;
}

/** Settles for every row from `top` on whether a filter hides it: it does where `hides` is not zero. */
export function writeFilteredRows(transaction: Transaction, sheet: number, top: number, hides: Uint8Array): void {
  const { rows } = transaction.document.sheet(sheet).lines;
  for (let block = 0; block < hides.length; block += BLOCK_ROWS) {
    const last = Math.min(block + BLOCK_ROWS, hides.length) - 1;
    for (const { key, position, count } of rows.stretchesAt(top + block, top + last)) {
      const set = LineSet.build(count, (add) => {
        for (let i = 0; i < count; i++) if (hides[position - top + i]) add(i, i);
      });
      const hidden = set.size % count === 0 ? set.size > 0 : { origin: key % RUN_LENGTH, bits: set.toString() };
      transaction.apply({ kind: 'hideLines', sheet, axis: 'rows', first: key, count, cause: 'filter', hidden });
    }
  }
}
