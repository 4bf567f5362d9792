/**
 * Translates formulas between positions, which people write, and keys, which the document stores. In both a filled
 * formula is one set of offsets, so a fill is cut only where a structural edit lies between its cells or their targets.
 */
import type { Axis } from '../../api/grid.ts';
import {
  lineAt,
  sameReference,
  spanOf,
  takesAll,
  type Edge,
  type Formula,
  type Reference,
  type Span,
} from '../formula/formula.ts';
import type { BoundFormula } from './changes.ts';
import type { Location, Sequence, Stretch } from './sequence.ts';
import { uneditedLines } from './sheet.ts';

/** Undefined for a sheet that is gone. */
export type FindLines = (sheet: number, axis: Axis) => Sequence | undefined;

/** A span in the other terms, null if it is lost, and for how many of the formula's own lines that holds. */
type Translated = { span: Span | null; count: number };
type TranslateSpan = (span: Span, lines: Sequence, own: Stretch) => Translated;

const edgeTo = (edge: Edge, target: number, own: number): Edge => ({ base: target - edge.step * own, step: edge.step });
const lasting = (span: Span, from: Location, to: Location): number =>
  Math.min(span[0].step ? from.count : Infinity, span[1].step ? to.count : Infinity);

/** A reference filled off the grid is lost. */
const bindSpan: TranslateSpan = (span, lines, own) => {
  const from = lines.at(lineAt(span[0], own.position));
  const to = lines.at(lineAt(span[1], own.position));
  const count = lasting(span, from, to);
  if (!from.present || !to.present) return { span: null, count };
  return { span: spanOf(edgeTo(span[0], from.index, own.key), edgeTo(span[1], to.index, own.key)), count };
};

/** A range whose end was deleted shrinks to the lines that remain, and is lost when none does. */
const projectSpan: TranslateSpan = (span, lines, own) => {
  const from = lines.locate(lineAt(span[0], own.key));
  const to = lines.locate(lineAt(span[1], own.key));
  let count = lasting(span, from, to);
  if (!from.present && !to.present && from.index === to.index) return { span: null, count };

  const settle = (edge: Edge, end: Location, other: Location): Edge => {
    if (end.present) return edgeTo(edge, end.index, own.position);
    const closes = other.index < end.index;
    // A moving edge now stands still, so each line has its own offset. A fixed one changes sides when it is passed.
    count = Math.min(count, edge.step ? 1 : closes ? end.index - other.index : Infinity);
    return edgeTo(edge, closes ? end.index - 1 : end.index, own.position);
  };
  const settled = spanOf(settle(span[0], from, to), settle(span[1], to, from));
  return { span: settled, count };
};

/** A name stands in no cell, so its moving edges are offsets that no insert or delete changes. */
const keepingOffsets =
  (translate: TranslateSpan): TranslateSpan =>
  ([from, to], lines, own) => {
    if (from.step === 0 && to.step === 0) return translate([from, to], lines, own);
    const [first, last] = [from, to].map((edge) => (edge.step ? edge : translate([edge, edge], lines, own).span?.[0]));
    return { span: first && last ? spanOf(first, last) : null, count: 1 };
  };

/** A run of sheets goes by position, as in Excel: lines inserted in one of its sheets are not in the others. */
const UNEDITED = uneditedLines();

interface AxisPart {
  readonly own: Stretch;
  readonly spans: readonly (Span | null)[];
}

function translateAxis(
  formula: Formula,
  axis: Axis,
  whole: Stretch,
  findLines: FindLines,
  translate: TranslateSpan,
): AxisPart[] {
  const parts: AxisPart[] = [];
  for (let done = 0; done < whole.count;) {
    const own = { key: whole.key + done, position: whole.position + done, count: whole.count - done };
    const spans = formula.references.map((reference) => {
      const lines = reference && (reference.through === undefined ? findLines(reference.sheet, axis) : UNEDITED[axis]);
      if (!lines) return null;
      if (takesAll(reference, axis)) return reference[axis];
      const { span, count } = translate(reference[axis], lines, own);
      own.count = Math.min(own.count, count);
      return span;
    });
    parts.push({ own, spans });
    done += own.count;
  }
  return parts;
}

export interface Placed<F> {
  readonly rows: Stretch;
  readonly columns: Stretch;
  readonly formula: F;
}

function translate(
  formula: Formula,
  rows: Stretch,
  columns: Stretch,
  findLines: FindLines,
  how: TranslateSpan,
): Placed<Formula>[] {
  const columnParts = translateAxis(formula, 'columns', columns, findLines, how);
  return translateAxis(formula, 'rows', rows, findLines, how).flatMap((down) =>
    columnParts.map((across) => {
      const references = formula.references.map((reference, slot): Reference | null => {
        const [rowSpan, columnSpan] = [down.spans[slot], across.spans[slot]];
        if (!reference || !rowSpan || !columnSpan) return null;
        if (reference.through !== undefined) return { ...reference, rows: rowSpan, columns: columnSpan };
        const { sheet, qualified, form } = reference;
        const translated = { sheet, qualified, form, rows: rowSpan, columns: columnSpan };
        // Until lines are inserted or deleted, keys are positions, and both layers can share one reference.
        return sameReference(reference, translated) ? reference : translated;
      });
      return { rows: down.own, columns: across.own, formula: { template: formula.template, references } };
    }),
  );
}

export function bind(formula: Formula, rows: Stretch, columns: Stretch, findLines: FindLines): Placed<BoundFormula>[] {
  return translate(formula, rows, columns, findLines, bindSpan).map(
    ({ rows, columns, formula: { template, references } }) => ({
      rows,
      columns,
      formula: { template, references, bound: true },
    }),
  );
}

export function project(
  formula: BoundFormula,
  rows: Stretch,
  columns: Stretch,
  findLines: FindLines,
): Placed<Formula>[] {
  return translate(formula, rows, columns, findLines, projectSpan);
}

/** Where a defined name's formula is taken to stand. */
const NAME_PLACE: Stretch = { key: 0, position: 0, count: 1 };

export function bindName(formula: Formula, findLines: FindLines): BoundFormula {
  return {
    ...translate(formula, NAME_PLACE, NAME_PLACE, findLines, keepingOffsets(bindSpan))[0]!.formula,
    bound: true,
  };
}

export const unbindName = (formula: BoundFormula, findLines: FindLines): Formula =>
  translate(formula, NAME_PLACE, NAME_PLACE, findLines, keepingOffsets(projectSpan))[0]!.formula;
