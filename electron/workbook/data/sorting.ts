/**
 * Sorting is one operation that rewrites every cell of its range, moved or not. So of two sorts at once the later holds
 * whole, and an edit made meanwhile meets a write in its cell, and is marked as a conflict.
 */
import type { SortKey } from '../../api/data.ts';
import { BORDER_SIDES, FORMAT_ASPECTS, type FormatAspect } from '../../api/formatting.ts';
import { areaName, cellName, columnName, contains, height, overlaps, width } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Document } from '../document/document.ts';
import { formatsIn } from '../document/formats.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { mergesIn } from '../document/merges.ts';
import { piecesIn } from '../document/reading.ts';
import { bodyOf } from '../document/tables.ts';
import { checkFits } from '../editing/entry.ts';
import type { Plan, Write } from '../editing/plan.ts';
import { Runs, gatherRuns, type Run } from '../editing/runs.ts';
import { mapReferences, sameFormula, spanOf, type Edge, type Formula, type Reference } from '../formula/formula.ts';
import { checkSettled } from '../merging/settling.ts';
import type { Region } from '../model/area-index.ts';
import { dataTableIn } from '../model/data-tables.ts';
import { asShare, type Steps } from '../slices.ts';
import type { Workbook } from '../workbook.ts';
import { trimmed } from './current-region.ts';
import { orderRows } from './ordering.ts';

/** Each run of one formula or one format is a change of its own. */
const MAX_SORTED_RUNS = 2 ** 22;

/** What belongs to a record. As in Excel, borders belong to the place. */
export const RECORD_ASPECTS = FORMAT_ASPECTS.filter((aspect) => !BORDER_SIDES.some((side) => side === aspect));

/** `order` has, for each row of a column, the place of the row that comes to it. */
type Order = Uint32Array;

function checkSortable({ document, model }: Workbook, { sheet, area }: Region): void {
  checkFits(area);
  checkSettled(document, { sheet, area }, 'sorting');
  const [merged] = mergesIn(document, sheet, area);
  if (merged) throw new Refusal(`Merged cells cannot be sorted. Unmerge ${areaName(merged)} first.`);
  const array = model.spills.placedOn(sheet).find((each) => overlaps(each, area) && height(each) * width(each) > 1);
  if (array) {
    throw new Refusal(
      `${areaName(array)} is the result of the array formula in ${cellName(array.top, array.left)}, and cannot be sorted.`,
    );
  }
  const whatIf = dataTableIn(model.graph, { sheet, area });
  if (whatIf)
    throw new Refusal(`${areaName(whatIf.area)} is a data table, and cannot be sorted. Sort its inputs alone.`);
  for (const table of document.tables.values()) {
    const rows = { ...area, left: table.area.left, right: table.area.right };
    if (table.sheet === sheet && overlaps(table.area, area) && !contains(bodyOf(table), rows))
      throw new Refusal(`That would sort the header or totals of the table ${table.name}, or rows outside it.`);
  }
}

/** Hidden rows keep their places, as in Excel. */
function* orderOf({ document, values }: Workbook, { sheet, area }: Region, keys: readonly SortKey[]): Steps<Order> {
  const hidden = hiddenLines(document, sheet, 'rows');
  const order = new Uint32Array(height(area));
  const places = new Uint32Array(order.length - hidden.countWithin(area.top, area.bottom));
  for (let place = 0, shown = 0; place < order.length; place++) {
    order[place] = place;
    if (!hidden.has(area.top + place)) places[shown++] = place;
  }
  let rows: Uint32Array = places.slice();
  for (const [done, { column, descending }] of keys.toReversed().entries()) {
    const key = values.read(sheet, { ...area, left: column, right: column });
    rows = yield* asShare(orderRows(rows, key, descending), done, keys.length);
  }
  for (let i = 0; i < places.length; i++) order[places[i]!] = rows[i]!;
  return order;
}

/** A formula moves as if it were copied, but it goes on reading the same cells of other sheets. */
function* movedFormula(
  { area, content }: Run<Formula>,
  { sheet, area: column }: Region,
  order: Order,
): Generator<Run<Formula>> {
  const stays = (reference: Reference | null): boolean =>
    reference !== null &&
    (reference.sheet !== sheet || reference.through !== undefined) &&
    reference.rows.some(({ step }) => step === 1);
  if (!content.references.some(stays)) {
    yield { area, content };
    return;
  }
  const distances = new Runs<number>();
  for (let row = area.top; row <= area.bottom; row++)
    distances.add({ ...area, top: row, bottom: row }, row - column.top - order[row - column.top]!);
  for (const { area: part, content: distance } of distances) {
    const kept = ({ base, step }: Edge): Edge => ({ base: base - step * distance, step });
    const keep = (reference: Reference): Reference =>
      stays(reference) ? { ...reference, rows: spanOf(kept(reference.rows[0]), kept(reference.rows[1])) } : reference;
    yield { area: part, content: mapReferences(content, keep) };
  }
}

/** A column filled with one formula stays one run, and so one group. */
function* contentWrites({ document, values }: Workbook, column: Region, order: Order): Generator<Write> {
  const { sheet, area } = column;
  const formulas = piecesIn(document, sheet, area)
    .flatMap((piece) => (piece.kind === 'formula' ? [{ area: piece.area, content: piece.formula }] : []))
    .toArray();
  if (formulas.reduce((rows, run) => rows + height(run.area), 0) < height(area)) {
    const held = values.read(sheet, area);
    // The texts that formulas give do not last as the document's must.
    for (const run of formulas)
      for (let row = run.area.top; row <= run.area.bottom; row++) held.set(row - area.top, null);
    const sorted = held.gathered(order);
    yield (transaction) => transaction.setValues(sheet, area.top, area.left, sorted);
  }
  for (const gathered of gatherRuns(formulas, area, order, sameFormula)) {
    for (const run of movedFormula(gathered, column, order))
      yield (transaction) => transaction.setFormula(sheet, run.area, run.content);
  }
}

/** An aspect that is the same all down the column is left alone, so that a change to it meanwhile holds. */
function* formatWrites(
  document: Document,
  { sheet, area }: Region,
  aspect: FormatAspect,
  order: Order,
): Generator<Write> {
  const joined = new Runs<string>();
  for (const run of formatsIn(document, sheet, area, [aspect])) joined.add(run.area, run.value);
  const runs = [...joined];
  if (!runs[0] || height(runs[0].area) === height(area)) return;
  // Clearing skips the cells that were never written, where another sort may be putting something.
  yield (transaction) => transaction.setFormat(sheet, area, aspect, runs[0]!.content);
  yield (transaction) => transaction.setFormat(sheet, area, aspect, null);
  for (const run of gatherRuns(runs, area, order, Object.is))
    yield (transaction) => transaction.setFormat(sheet, run.area, aspect, run.content);
}

function* writesFor(workbook: Workbook, { sheet, area }: Region, order: Order): Steps<Write[]> {
  const writes: Write[] = [(transaction) => transaction.noteSortedRows(sheet, area.top, area.bottom)];
  for (let left = area.left; left <= area.right; left++) {
    const column = { sheet, area: { ...area, left, right: left } };
    const formats = RECORD_ASPECTS.map((aspect) => formatWrites(workbook.document, column, aspect, order));
    for (const write of [contentWrites(workbook, column, order), ...formats].values().flatMap((each) => each)) {
      if (writes.push(write) > MAX_SORTED_RUNS) {
        throw new Refusal(
          `Sorting would scatter too many different formulas or formats. Make those of column ${columnName(left)} alike first.`,
        );
      }
      yield (left - area.left) / width(area);
    }
  }
  return writes;
}

export function* planSort(
  workbook: Workbook,
  { sheet, area: selected }: Region,
  { hasHeader, keys }: { hasHeader: boolean; keys: readonly SortKey[] },
): Steps<Plan> {
  const stray = keys.find(({ column }) => column < selected.left || column > selected.right);
  if (stray) throw new Refusal(`Column ${columnName(stray.column)} is not part of ${areaName(selected)}.`);
  const filled = trimmed(workbook, { sheet, area: { ...selected, top: selected.top + Number(hasHeader) } });
  if (!filled) return { writes: [], region: undefined };
  // Blank columns at the edge are part of the records too, unless whole rows were selected.
  const lastUsed = workbook.model.extent(sheet)!.right;
  const region = { sheet, area: { ...filled, right: Math.min(selected.right, lastUsed) } };
  checkSortable(workbook, region);
  const order = yield* asShare(orderOf(workbook, region, keys), 0, 2);
  if (order.every((from, to) => from === to)) return { writes: [], region };
  return { writes: yield* asShare(writesFor(workbook, region, order), 1, 2), region };
}
