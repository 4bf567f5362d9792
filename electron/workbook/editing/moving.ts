/**
 * Cut and paste. It is one operation that rewrites the source, the target and every formula that refers to them, so
 * it merges cell by cell like any other write.
 */
import { WHOLE_SHEET, cellArea, contains, intersection, subtract, type Area } from '../../api/grid.ts';
import { filtersOn, removeFilter, setFilter } from '../data/filters.ts';
import { piecesIn, projectName } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { clearLook, lookOf, writeLook } from '../formatting/carrying.ts';
import { mapReferences, reach, takesAll, type Formula, type Reference, type Span } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { checkSettled } from '../merging/settling.ts';
import type { Region } from '../model/area-index.ts';
import type { Graph } from '../model/graph.ts';
import { rewriteModels } from '../optimizing/stored-model.ts';
import { shifted, writePiece } from './copying.ts';
import { checkFits } from './entry.ts';

/** The cells of `own` whose reference lies wholly inside the region. */
function cellsPointingInto(reference: Reference | null, own: Area, { sheet, area }: Region): Area | undefined {
  if (reference?.sheet !== sheet || reference.through !== undefined) return undefined;
  const lines = (span: Span, first: number, last: number): [number, number] => [
    Math.max(...span.map(({ base, step }) => (step ? first - base : base >= first ? -Infinity : Infinity))),
    Math.min(...span.map(({ base, step }) => (step ? last - base : base <= last ? Infinity : -Infinity))),
  ];
  const [top, bottom] = lines(reference.rows, area.top, area.bottom);
  const [left, right] = lines(reference.columns, area.left, area.right);
  return top <= bottom && left <= right ? intersection(own, { top, left, bottom, right }) : undefined;
}

const isFixed = (reference: Reference | null): boolean =>
  !reference || [...reference.rows, ...reference.columns].every((edge) => edge.step === 0);

class Move {
  readonly from: Region;
  readonly to: Region;
  readonly down: number;
  readonly across: number;

  constructor(from: Region, corner: Place) {
    this.from = from;
    this.down = corner.row - from.area.top;
    this.across = corner.column - from.area.left;
    this.to = { sheet: corner.sheet, area: shifted(from.area, this.down, this.across) };
  }

  /** Cuts the area into parts within which the move treats each reference alike. */
  split(formula: Formula, area: Area): Area[] {
    let parts = [area];
    for (const reference of formula.references) {
      for (const region of [this.from, this.to]) {
        parts = parts.flatMap((part) => {
          const inside = cellsPointingInto(reference, part, region);
          return inside ? [inside, ...subtract(part, inside)] : [part];
        });
      }
    }
    return parts;
  }

  affects(formula: Formula, part: Area): boolean {
    return formula.references.some((reference) =>
      [this.from, this.to].some((region) => cellsPointingInto(reference, part, region)),
    );
  }

  /** References follow moved cells and lose overwritten ones. The others keep their cells, even if the formula moves. */
  rewrite(formula: Formula, { sheet: ownSheet, area: part }: Region, moves: boolean): Formula {
    return mapReferences(formula, (reference) => {
      const inside = (region: Region): boolean =>
        reference.through === undefined &&
        reference.sheet === region.sheet &&
        contains(region.area, reach(reference, part));
      const follows = inside(this.from);
      if (!follows && inside(this.to)) return null;
      const slide = (axis: 'rows' | 'columns', distance: number): Span => {
        const [a, b] = reference[axis].map(({ base, step }) => ({
          base: base + distance * (Number(follows) - (moves ? step : 0)),
          step,
        }));
        return takesAll(reference, axis) ? reference[axis] : [a!, b!];
      };
      const sheet = follows ? this.to.sheet : reference.sheet;
      const qualified = reference.qualified || sheet !== (moves ? this.to.sheet : ownSheet);
      return {
        ...reference,
        sheet,
        qualified,
        rows: slide('rows', this.down),
        columns: slide('columns', this.across),
      };
    });
  }
}

/** Returns the area written. */
export function moveCells(transaction: Transaction, graph: Graph, from: Region, corner: Place): Area {
  const { document } = transaction;
  const move = new Move(from, corner);
  const { to, down, across } = move;
  checkFits(to.area, 0);
  checkSettled(document, from, 'moving');
  const pieces = [...piecesIn(document, from.sheet, from.area)];
  const look = lookOf(document, from);

  // Every formula is looked at, since some, such as ROW(A1), name a cell without reading it. Those inside the source
  // or the target are rewritten too, and then overwritten.
  for (const group of document.sheetNames.keys().flatMap((sheet) => graph.groupsIn(sheet, WHOLE_SHEET))) {
    if (!move.affects(group.formula, group.area)) continue;
    for (const area of move.split(group.formula, group.area)) {
      if (move.affects(group.formula, area))
        transaction.setFormula(group.sheet, area, move.rewrite(group.formula, { sheet: group.sheet, area }, false));
    }
  }
  for (const { scope, name, formula: bound } of document.definedNames) {
    const formula = bound && projectName(document, bound);
    const place = { sheet: 0, area: cellArea(0, 0) };
    // A name's relative references are to wherever it is used.
    if (formula?.references.every(isFixed) && move.affects(formula, place.area))
      transaction.defineName(scope, name, move.rewrite(formula, place, false));
  }
  rewriteModels(transaction, (formula, sheet) => {
    const area = cellArea(0, 0);
    return move.affects(formula, area) ? move.rewrite(formula, { sheet, area }, false) : undefined;
  });

  // Hidden rows do not move, so a filter arrives with no conditions.
  for (const filter of filtersOn(document, from.sheet).filter(({ area }) => contains(from.area, area))) {
    removeFilter(transaction, filter);
    const isTaken = filtersOn(document, to.sheet).some(({ key }) => key === filter.key);
    const area = shifted(filter.area, down, across);
    if (!isTaken) setFilter(transaction, { key: filter.key, sheet: to.sheet, area, conditions: new Map() });
  }
  for (const table of document.tables.values()) {
    if (table.sheet === from.sheet && contains(from.area, table.area))
      transaction.defineTable({ ...table, sheet: to.sheet, area: shifted(table.area, down, across) });
  }

  for (const { sheet, area } of [from, to]) {
    transaction.setScalar(sheet, area, null);
    clearLook(transaction, { sheet, area });
  }
  for (const piece of pieces) {
    for (const area of piece.kind === 'formula' ? move.split(piece.formula, piece.area) : [piece.area]) {
      const formula = piece.kind === 'formula' && move.rewrite(piece.formula, { sheet: from.sheet, area }, true);
      writePiece(transaction, to.sheet, shifted(area, down, across), formula ? { ...piece, formula } : piece);
    }
  }
  writeLook(transaction, to.sheet, look, (area) => [shifted(area, down, across)]);
  return to.area;
}
