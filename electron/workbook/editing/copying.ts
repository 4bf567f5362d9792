/** Copy and paste, and filling. Each writes its result as plain cells, so it merges like any other write. */
import { height, width, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { numberFormatsIn, piecesIn, type Piece } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { mapReferences } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import { checkFits } from './entry.ts';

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

/** Repeats the source over the target where that is a multiple of it. Returns the area written. */
export function pasteCells(transaction: Transaction, from: Region, { sheet, area: selected }: Region): Area {
  const { document } = transaction;
  const [rows, columns] = [height(from.area), width(from.area)];
  const repeatsDown = height(selected) % rows === 0 ? height(selected) / rows : 1;
  const repeatsAcross = width(selected) % columns === 0 ? width(selected) / columns : 1;
  const target = {
    ...selected,
    bottom: selected.top + rows * repeatsDown - 1,
    right: selected.left + columns * repeatsAcross - 1,
  };

  // A source one line thick is stretched rather than repeated, so a fill of any length is one write.
  const [tilesDown, tilesAcross] = [rows === 1 ? 1 : repeatsDown, columns === 1 ? 1 : repeatsAcross];
  const placements = function* (source: Area): Generator<Area> {
    for (let i = 0; i < tilesDown; i++) {
      for (let j = 0; j < tilesAcross; j++) {
        const area = shifted(source, target.top - from.area.top + i * rows, target.left - from.area.left + j * columns);
        yield {
          ...area,
          bottom: rows === 1 ? target.bottom : area.bottom,
          right: columns === 1 ? target.right : area.right,
        };
      }
    }
  };

  const pieces = [...piecesIn(document, from.sheet, from.area)];
  const formats = [...numberFormatsIn(document, from.sheet, from.area)];
  const filled = pieces.reduce((cells, piece) => cells + height(piece.area), 0) * repeatsDown * repeatsAcross;
  checkFits(target, filled);
  if (tilesDown * tilesAcross > 1) checkRepeats((pieces.length + formats.length) * tilesDown * tilesAcross);

  transaction.setScalar(sheet, target, null);
  transaction.setNumberFormat(sheet, target, null);
  for (const piece of pieces) {
    const formula =
      piece.kind === 'formula' &&
      mapReferences(piece.formula, (reference) => (reference.qualified ? reference : { ...reference, sheet }));
    for (const area of placements(piece.area))
      writePiece(transaction, sheet, area, formula ? { ...piece, formula } : piece);
  }
  for (const { area: source, format } of formats) {
    for (const area of placements(source)) transaction.setNumberFormat(sheet, area, format);
  }
  return target;
}

export function fill(transaction: Transaction, { sheet, area }: Region, direction: 'down' | 'right'): void {
  const [start, end] = direction === 'down' ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const source = area[start] === area[end] ? area[start] - 1 : area[start];
  if (source < 0) return;
  pasteCells(
    transaction,
    { sheet, area: { ...area, [start]: source, [end]: source } },
    { sheet, area: { ...area, [start]: source + 1 } },
  );
}
