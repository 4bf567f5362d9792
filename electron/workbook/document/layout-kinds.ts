import type { Change } from './changes.ts';

/** The changes that decide which cell a reference such as Sheet2!B7 means. */
export const LAYOUT_KINDS: ReadonlySet<Change['kind']> = new Set([
  'insertLines',
  'showLines',
  'sortLines',
  'insertSheet',
  'showSheet',
  'nameSheet',
]);
