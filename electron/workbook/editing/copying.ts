/** Copy and paste, and filling. Each writes its result as plain cells, so it merges like any other write. */
import { cellArea, cellCount, height, sameArea, width, type Area } from '../../api/grid.ts';
import { LineSet } from '../../api/line-set.ts';
import { Refusal } from '../../api/refusal.ts';
import type { PasteOptions } from '../../api/workbook.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { mergesIn } from '../document/merges.ts';
import type { Piece } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { clearLook, writeLook } from '../formatting/carrying.ts';
import { mapReferences } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import type { Workbook } from '../workbook.ts';
import { clipOf, copyClip, transposed, valuesClip, type Clip } from './clips.ts';
import { checkFits } from './entry.ts';
import { filteredRowCount, shownParts } from './shown-rows.ts';

const MAX_PASTED_PIECES = 2 ** 20;

export function checkRepeats(pieces: number): void {
  if (pieces > MAX_PASTED_PIECES)
    throw new Refusal('That would repeat the copied cells too many times; choose a smaller area.');
}

export const shifted = (area: Area, down: number, across: number): Area => ({
  top: area.top + down,
  left: area.left + across,
  bottom: area.bottom + down,
  right: area.right + across,
});

export function writePiece(transaction: Transaction, sheet: number, area: Area, piece: Piece): void {
  if (piece.kind === 'formula') {
    transaction.setFormula(sheet, area, piece.formula);
  } else if (piece.kind === 'scalar' || piece.values.length === 1) {
    transaction.setScalar(sheet, area, piece.kind === 'scalar' ? piece.value : piece.values.get(0));
  } else {
    for (let column = area.left; column <= area.right; column++)
      transaction.setValues(sheet, area.top, column, piece.values);
  }
}

/** Repeats the clip over the selection where that is a multiple of it. Returns the area written. */
function pasteClip(
  transaction: Transaction,
  { area: from, contents, look }: Clip,
  { sheet, area: selected }: Region,
): Area {
  const [rows, columns] = [height(from), width(from)];
  const repeatsDown = height(selected) % rows === 0 ? height(selected) / rows : 1;
  const repeatsAcross = width(selected) % columns === 0 ? width(selected) / columns : 1;
  const target = {
    ...selected,
    bottom: selected.top + rows * repeatsDown - 1,
    right: selected.left + columns * repeatsAcross - 1,
  };

  const copies = function* (source: Area, down: number, across: number): Generator<Area> {
    for (let i = 0; i < down; i++) {
      for (let j = 0; j < across; j++)
        yield shifted(source, target.top - from.top + i * rows, target.left - from.left + j * columns);
    }
  };
  // A source one line thick is stretched rather than repeated, so a fill of any length is one write.
  const [tilesDown, tilesAcross] = [rows === 1 ? 1 : repeatsDown, columns === 1 ? 1 : repeatsAcross];
  const placements = (source: Area): Iterable<Area> =>
    copies(source, tilesDown, tilesAcross).map((area) => ({
      ...area,
      bottom: rows === 1 ? target.bottom : area.bottom,
      right: columns === 1 ? target.right : area.right,
    }));

  const [pieces, { formats = [], merges = [] }] = [contents ?? [], look ?? {}];
  const repeats = repeatsDown * repeatsAcross;
  checkFits(target, pieces.reduce((cells, piece) => cells + cellCount(piece.area), 0) * repeats);
  if (tilesDown * tilesAcross > 1) checkRepeats((pieces.length + formats.length) * tilesDown * tilesAcross);
  if (repeats > 1) checkRepeats(merges.length * repeats);

  if (contents) transaction.setScalar(sheet, target, null);
  for (const piece of pieces) {
    const formula =
      piece.kind === 'formula' &&
      mapReferences(piece.formula, (reference) => (reference.qualified ? reference : { ...reference, sheet }));
    for (const area of placements(piece.area))
      writePiece(transaction, sheet, area, formula ? { ...piece, formula } : piece);
  }
  if (!look) return target;
  // One cell goes into a merged area as into a cell, and leaves it merged.
  if (cellCount(target) === 1) transaction.clearFormats(sheet, target);
  else clearLook(transaction, { sheet, area: target });
  writeLook(transaction, sheet, look, placements, (merged) => copies(merged, repeatsDown, repeatsAcross));
  return target;
}

/** One row that is repeated down a filtered list goes only into the rows that show. */
function pasteInShownRows(transaction: Transaction, clip: Clip, to: Region): Area {
  if (height(clip.area) > 1 || filteredRowCount(transaction.document, to) === 0)
    return pasteClip(transaction, clip, to);
  const written = shownParts(transaction.document, to).map((area) => pasteClip(transaction, clip, { ...to, area }));
  return { ...to.area, right: (written[0] ?? to.area).right };
}

/** Of a filtered list it takes the rows that show, as values. Returns the area written. */
export function pasteCells(
  transaction: Transaction,
  workbook: Workbook,
  from: Region,
  to: Region,
  { only, transpose }: PasteOptions,
): Area {
  const { document } = workbook;
  const hidden = filteredRowCount(document, from);
  if (hidden === height(from.area)) throw new Refusal('All the copied rows are hidden by a filter.');
  const { area, contents, look } =
    only === 'values' || hidden > 0 ? valuesClip(workbook, from) : copyClip(workbook, from);
  const clip = only === undefined ? { area, contents, look } : only === 'formats' ? { area, look } : { area, contents };
  const isMerge = mergesIn(document, to.sheet, to.area).some((merged) => sameArea(merged, to.area));
  const target = isMerge && cellCount(area) === 1 ? { ...to, area: cellArea(to.area.top, to.area.left) } : to;
  return pasteInShownRows(transaction, transpose ? transposed(document, clip) : clip, target);
}

/** Copies one line of the area over the rest of it, in the rows that show. */
export function repeatLine(transaction: Transaction, sheet: number, line: Area, rest: Area): void {
  const { document } = transaction;
  if (line.top !== rest.top) {
    pasteInShownRows(transaction, clipOf(document, { sheet, area: line }), { sheet, area: rest });
    return;
  }
  for (const area of shownParts(document, { sheet, area: rest })) {
    const clip = clipOf(document, { sheet, area: { ...line, top: area.top, bottom: area.bottom } });
    pasteClip(transaction, clip, { sheet, area });
  }
}

export function fill(transaction: Transaction, { sheet, area }: Region, direction: 'down' | 'right'): void {
  const [start, end] = direction === 'down' ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const hidden = direction === 'down' ? hiddenLines(transaction.document, sheet, 'rows', 'filter') : LineSet.EMPTY;
  const rank = area[start] - hidden.countBefore(area[start]) - Number(area[start] === area[end]);
  const source = rank < 0 ? Infinity : hidden.nthOutside(rank);
  if (source >= area[end]) return;
  const rest = { ...area, [start]: Math.max(source + 1, area[start]) };
  repeatLine(transaction, sheet, { ...area, [start]: source, [end]: source }, rest);
}
