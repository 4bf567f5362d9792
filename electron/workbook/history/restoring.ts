/** Takes a workbook back to a checkpoint with one new operation, which writes only what differs. */
import type { Axis } from '../../api/grid.ts';
import { FORMAT_ASPECTS } from '../document/aspects.ts';
import { cellsChange, type Change } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import type { Sheet } from '../document/sheet.ts';
import type { Plan, Write } from '../editing/plan.ts';
import type { Steps } from '../slices.ts';
import {
  AXES,
  countDiffering,
  differsAt,
  isInBoth,
  matchLines,
  pairCells,
  pairFormats,
  writtenColumns,
  type Matched,
  type PairedRun,
} from './pairing.ts';
import { heldUnder, holdTheSame, settingsSince } from './settings.ts';

function* sheetChanges(now: Document, past: Document): Generator<Change> {
  for (const sheet of past.sheetNames.keys()) {
    if (!now.sheetNames.has(sheet)) yield { kind: 'showSheet', sheet, visible: true };
    const name = past.sheet(sheet).name?.content;
    if (name !== undefined && name !== now.sheet(sheet).name?.content) yield { kind: 'nameSheet', sheet, name };
  }
  for (const sheet of now.sheetNames.keys())
    if (!past.sheetNames.has(sheet)) yield { kind: 'showSheet', sheet, visible: false };
}

/** From the first row that differs to the last. Values are copied, since each document names its texts in its own way. */
function cellChange(now: Document, sheet: number, column: number, run: PairedRun): Change {
  const content = run.contents[1];
  let { start, end } = run;
  while (!differsAt(run, start)) start++;
  while (!differsAt(run, end - 1)) end--;
  const written = { sheet, row: start, rows: end - start, column, columns: 1 };
  if (content.kind !== 'values') return cellsChange(written, content);
  const values = content.values.view(start - content.origin, end - content.origin).copyFor(now.texts);
  return cellsChange(written, { kind: 'values', values, origin: start });
}

/** Yields nothing now and then, to let its caller pause. */
function* contentChanges(now: Document, past: Document, sheet: number): Generator<Change | undefined> {
  const [ours, theirs] = [now.sheet(sheet), past.sheet(sheet)];
  const both = <T>(pick: (side: Sheet) => T) => [pick(ours), pick(theirs)] as const;
  const kept: Record<Axis, Matched[]> = { rows: [], columns: [] };
  for (const axis of AXES) {
    for (const lines of matchLines(both((side) => side.lines[axis].shown))) {
      const visible = lines.positions[1] !== undefined;
      if (!isInBoth(lines)) yield { kind: 'showLines', sheet, axis, first: lines.key, count: lines.count, visible };
      if (visible) kept[axis].push(lines);
    }
  }

  const cells = both((side) => side.cells);
  for (const column of kept.columns.flatMap((columns) => writtenColumns(cells, columns))) {
    for (const rows of kept.rows)
      for (const run of pairCells(cells, column, rows))
        yield countDiffering(run) > 0 ? cellChange(now, sheet, column, run) : undefined;
  }
  for (const aspect of FORMAT_ASPECTS) {
    const formats = both((side) => side.formats[aspect]);
    for (const columns of kept.columns)
      for (const rows of kept.rows)
        for (const [keys, [, value]] of pairFormats(formats, rows, columns))
          yield { kind: 'format', sheet, ...keys, aspect, value };
  }
}

/** `now` must have every operation that `past` has. */
export function* planRestore(now: Document, past: Document): Steps<Plan> {
  const changes = [...sheetChanges(now, past)];
  for (const [index, sheet] of [...past.sheetNames.keys()].entries()) {
    for (const change of contentChanges(now, past, sheet)) {
      if (change) changes.push(change);
      yield index / past.sheetNames.size;
    }
  }
  const settings = settingsSince(past, now);
  const write: Write = (transaction) => {
    for (const change of changes) transaction.apply(change);
    for (const change of settings)
      if (!holdTheSame(now, past, change)) for (const held of heldUnder(past, change)) transaction.apply(held);
  };
  return { writes: [write], region: undefined };
}
