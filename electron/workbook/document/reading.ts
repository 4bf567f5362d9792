/** Reads a document by position, as people see it. */
import { cellArea, type Area } from '../../api/grid.ts';
import { mapReferences, withTemplate, type Formula } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import { project, unbindName } from './binding.ts';
import type { BoundFormula, Content } from './changes.ts';
import type { Document } from './document.ts';
import { formatsIn, lineSizes } from './formats.ts';
import type { CellRegisters, Written } from './registers.ts';
import type { Stretch } from './sequence.ts';

/** Cells of one column that hold something. Only `values` may have blanks among them. */
export type Piece = { readonly area: Area } & (
  | { readonly kind: 'scalar'; readonly value: Scalar }
  | { readonly kind: 'values'; readonly values: Boxes }
  | { readonly kind: 'formula'; readonly formula: Formula; readonly source: BoundFormula }
);

export const areaOf = (rows: Stretch, columns: Stretch): Area => ({
  top: rows.position,
  left: columns.position,
  bottom: rows.position + rows.count - 1,
  right: columns.position + columns.count - 1,
});

/** The written runs in the area, column by column and from the top. */
export function* runsIn<T>(
  document: Document,
  sheet: number,
  registers: CellRegisters<T>,
  area: Area,
): Generator<{ rows: Stretch; columns: Stretch; content: T }> {
  const { lines } = document.sheet(sheet);
  const rowStretches = lines.rows.stretchesAt(area.top, area.bottom);
  for (const across of lines.columns.stretchesAt(area.left, area.right)) {
    for (const key of registers.columns(across.key, across.count)) {
      const columns = { key, position: across.position + key - across.key, count: 1 };
      for (const down of rowStretches) {
        for (const { start, end, value } of registers.within(columns.key, down.key, down.key + down.count)) {
          yield {
            rows: { key: start, position: down.position + start - down.key, count: end - start },
            columns,
            content: value.content,
          };
        }
      }
    }
  }
}

/** A run of sheets whose end was deleted shrinks to those that remain. */
function settleRuns(document: Document, formula: Formula): Formula {
  if (formula.references.every((reference) => reference?.through === undefined)) return formula;
  return mapReferences(formula, (reference) => {
    if (reference.through === undefined) return reference;
    const sheets = document.sheetsFrom(reference.sheet, reference.through);
    return sheets.length > 0 ? { ...reference, sheet: sheets[0]!, through: sheets.at(-1)! } : null;
  });
}

const asShown = (document: Document, sheet: number, formula: BoundFormula): BoundFormula =>
  withTemplate(formula, document.shownTemplate(formula.template, sheet));

function piecesOf(document: Document, sheet: number, rows: Stretch, columns: Stretch, content: Content): Piece[] {
  const area = areaOf(rows, columns);
  if (content.kind === 'scalar') return content.value === null ? [] : [{ area, ...content }];
  if (content.kind === 'values') {
    const start = rows.key - content.origin;
    return [{ area, kind: 'values', values: content.values.view(start, start + rows.count) }];
  }
  return project(asShown(document, sheet, content.formula), rows, columns, document.findLines).map((part) => ({
    area: areaOf(part.rows, part.columns),
    kind: 'formula',
    formula: settleRuns(document, part.formula),
    source: content.formula,
  }));
}

/** Column by column and from the top. */
export function* piecesIn(document: Document, sheet: number, area: Area): Generator<Piece> {
  for (const { rows, columns, content } of runsIn(document, sheet, document.sheet(sheet).cells, area)) {
    yield* piecesOf(document, sheet, rows, columns, content);
  }
}

export function formulaAt(document: Document, { sheet, row, column }: Place): Formula | undefined {
  const [piece] = piecesIn(document, sheet, cellArea(row, column));
  return piece?.kind === 'formula' ? piece.formula : undefined;
}

/** The formula as it reads in that cell, whether or not the cell holds it. */
export function formulaIn(document: Document, { sheet, row, column }: Place, bound: BoundFormula): Formula {
  const { rows, columns } = document.sheet(sheet).lines;
  const [part] = project(
    asShown(document, sheet, bound),
    rows.stretchesAt(row, row)[0]!,
    columns.stretchesAt(column, column)[0]!,
    document.findLines,
  );
  return settleRuns(document, part!.formula);
}

export function holdsAnything(document: Document, sheet: number, area: Area): boolean {
  return piecesIn(document, sheet, area).some(
    (piece) => piece.kind !== 'values' || piece.values.doubles.some((_, index) => !piece.values.isBlank(index)),
  );
}

export function* numberFormatsIn(
  document: Document,
  sheet: number,
  area: Area,
): Generator<{ area: Area; format: string }> {
  for (const run of formatsIn(document, sheet, area, ['number'])) {
    for (let left = run.area.left; left <= run.area.right; left++)
      yield { area: { ...run.area, left, right: left }, format: run.value };
  }
}

export function writtenAt(document: Document, { sheet, row, column }: Place): Written<Content> | undefined {
  const { lines, cells } = document.sheet(sheet);
  return cells.writtenAt(lines.columns.at(column).index, lines.rows.at(row).index);
}

export function numberFormatAt(document: Document, sheet: number, row: number, column: number): string | null {
  const { lines, formats } = document.sheet(sheet);
  return formats.number.get(lines.columns.at(column).index, lines.rows.at(row).index) ?? null;
}

export function columnWidths(document: Document, sheet: number): { left: number; right: number; pixels: number }[] {
  return lineSizes(document, sheet, 'columns').map(({ first, last, pixels }) => ({ left: first, right: last, pixels }));
}

export const projectName = (document: Document, formula: BoundFormula): Formula =>
  settleRuns(document, unbindName(formula, document.findLines));
