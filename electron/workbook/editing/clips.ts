/** What a copy takes from its cells, and the ways in which a paste can change that. */
import type { FormatAspect } from '../../api/formatting.ts';
import { cellCount, height, hull, width, type Area } from '../../api/grid.ts';
import { lastFilledRow } from '../data/current-region.ts';
import { tableText } from '../document/data-tables.ts';
import type { Document } from '../document/document.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { piecesIn, type Piece } from '../document/reading.ts';
import { lookOf, type Look } from '../formatting/carrying.ts';
import { mapReferences, type Reference } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import { Boxes } from '../values/boxes.ts';
import type { Workbook } from '../workbook.ts';
import { MAX_PASTED_CELLS, checkFits } from './entry.ts';

/** All its areas lie within `area`. A paste leaves alone the target's contents, or its look, if the clip has none. */
export interface Clip {
  readonly area: Area;
  readonly contents?: readonly Piece[];
  readonly look?: Look;
}

export const clipOf = (document: Document, { sheet, area }: Region): Clip => ({
  area,
  contents: [...piecesIn(document, sheet, area)],
  look: lookOf(document, { sheet, area }),
});

/** The results of a data table are copied as values, as in Excel. */
export function copyClip({ document, values }: Workbook, from: Region): Clip {
  const clip = clipOf(document, from);
  const settle = (piece: Piece): Piece =>
    piece.kind === 'formula' && tableText(document, from.sheet, piece.formula)
      ? { kind: 'values', area: piece.area, values: values.read(from.sheet, piece.area).copyFor(document.texts) }
      : piece;
  return { ...clip, contents: clip.contents?.map(settle) };
}

function withAreas({ area, look }: Clip, change: (area: Area) => Area): Clip {
  const isLeft = (each: Area): boolean => height(each) > 0;
  return {
    area: change(area),
    look: look && {
      formats: look.formats.map((run) => ({ ...run, area: change(run.area) })).filter((run) => isLeft(run.area)),
      merges: look.merges.map(change).filter((merged) => isLeft(merged) && cellCount(merged) > 1),
    },
  };
}

/** Results take the place of formulas, and the rows that a filter hides are left out. */
export function valuesClip(workbook: Workbook, from: Region): Clip {
  const { document, model, values } = workbook;
  const { sheet, area } = from;
  const hidden = hiddenLines(document, sheet, 'rows', 'filter');
  const closedUp = (part: Area): Area => ({
    ...part,
    top: part.top - hidden.countWithin(area.top, part.top - 1),
    bottom: part.bottom - hidden.countWithin(area.top, part.bottom),
  });
  const contents: Piece[] = [];
  for (let left = area.left; left <= Math.min(area.right, model.extent(sheet)?.right ?? -1); left++) {
    const column = { ...area, left, right: left, bottom: lastFilledRow(workbook, sheet, { ...area, left }) };
    const places = new Uint32Array(height(closedUp(column)));
    for (let place = 0, shown = 0; shown < places.length; place++)
      if (!hidden.has(area.top + place)) places[shown++] = place;
    if (places.length === 0) continue;
    // The copy makes the texts that formulas gave the document's own.
    const shown = values.read(sheet, column).gathered(places).copyFor(document.texts);
    contents.push({ kind: 'values', area: closedUp(column), values: shown });
  }
  return { ...withAreas(clipOf(document, from), closedUp), contents };
}

const TURNED_BORDERS: Partial<Record<FormatAspect, FormatAspect>> = {
  borderTop: 'borderLeft',
  borderLeft: 'borderTop',
  borderBottom: 'borderRight',
  borderRight: 'borderBottom',
};

/** A reference with no `$` turns with its formula, as in Excel. */
const turnedReference = (reference: Reference): Reference =>
  [...reference.rows, ...reference.columns].every(({ step }) => step === 1)
    ? { ...reference, rows: reference.columns, columns: reference.rows }
    : reference;

/** Each row of the stored values becomes one column. They come first, since they have blanks where the rest goes. */
function turnedContents({ texts }: Document, pieces: readonly Piece[], turned: (area: Area) => Area): Piece[] {
  const stored = pieces.filter((piece) => piece.kind === 'values');
  const rest = pieces.flatMap((piece): Piece[] => {
    if (piece.kind === 'values') return [];
    const area = turned(piece.area);
    return [
      piece.kind === 'formula'
        ? { ...piece, area, formula: mapReferences(piece.formula, turnedReference) }
        : { ...piece, area },
    ];
  });
  if (stored.length === 0) return rest;
  const bounds = stored.map(({ area }) => area).reduce(hull);
  checkFits(bounds, cellCount(bounds), MAX_PASTED_CELLS);
  const blanks = Array<null>(width(bounds)).fill(null);
  const rows = Array.from({ length: height(bounds) }, () => Boxes.of(texts, blanks));
  for (const { area, values } of stored)
    for (let i = 0; i < values.length; i++)
      rows[area.top - bounds.top + i]!.set(area.left - bounds.left, values.get(i));
  const columns = rows.map((values, i): Piece => ({
    kind: 'values',
    values,
    area: turned({ ...bounds, top: bounds.top + i, bottom: bounds.top + i }),
  }));
  return [...columns, ...rest];
}

export function transposed(document: Document, clip: Clip): Clip {
  const turned = ({ top, left, bottom, right }: Area): Area => ({ top: left, left: top, bottom: right, right: bottom });
  checkFits({ top: 0, left: 0, bottom: width(clip.area) - 1, right: height(clip.area) - 1 }, 0);
  const { area, look } = withAreas(clip, turned);
  return {
    area,
    contents: clip.contents && turnedContents(document, clip.contents, turned),
    look: look && {
      ...look,
      formats: look.formats.map((run) => ({ ...run, aspect: TURNED_BORDERS[run.aspect] ?? run.aspect })),
    },
  };
}
