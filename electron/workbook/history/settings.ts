/** What a workbook holds besides its sheets, lines, cells and formats: names, tables, items, sizes and options. */
import { isDeepStrictEqual } from 'node:util';
import type { Change } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { inverseOf } from '../document/inverse.ts';
import { LAYOUT_KINDS } from '../document/layout-kinds.ts';

/** These items are no part of what the workbook says. */
const PASSING = new Set(['zoom', 'recalculation']);

function sheetOf(change: Change): number | null {
  if (change.kind === 'defineName') return change.scope;
  return 'sheet' in change ? change.sheet : null;
}

/** The changes to settings that `document` has and `other` lacks, on the sheets that `other` shows. */
export const settingsSince = (other: Document, document: Document): Change[] =>
  document.structure.flatMap(({ stamp, change }) => {
    if (change.kind === 'setItem' && PASSING.has(change.type)) return [];
    const sheet = sheetOf(change);
    return other.has(stamp) || LAYOUT_KINDS.has(change.kind) || (sheet !== null && !other.sheetNames.has(sheet))
      ? []
      : change;
  });

/** The inverse of a change is what a document holds where the change would write, so this serves for every kind. */
export const heldUnder = inverseOf;

export const holdTheSame = (a: Document, b: Document, change: Change): boolean =>
  isDeepStrictEqual(heldUnder(a, change), heldUnder(b, change));
