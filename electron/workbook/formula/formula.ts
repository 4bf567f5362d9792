/** A formula apart from the cell it stands in: its text and syntax once, and its references as offsets. */
import { MAX_COLUMNS, MAX_ROWS, cellArea, height, type Area, type Axis } from '../../api/grid.ts';
import type { ArrayMode } from '../files/exchange.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Expression } from './expression.ts';

/** A line that is fixed (step 0), or that moves with the formula's own (step 1). */
export interface Edge {
  readonly base: number;
  readonly step: 0 | 1;
}

/** Two edges in the order written. Filling can carry one past the other. */
export type Span = readonly [Edge, Edge];

export interface Reference {
  readonly sheet: number;
  /** The last sheet of a run, as in Jan:Dec!A1. */
  readonly through?: number;
  /** Whether the sheet's name is written. If not, it is the formula's own sheet, in every copy too. */
  readonly qualified: boolean;
  /** A1, A1:B2, 1:2 or A:B. */
  readonly form: 'cell' | 'area' | 'rows' | 'columns';
  readonly rows: Span;
  readonly columns: Span;
}

export type SavedResult = readonly (readonly Scalar[])[];

export type Meanings = Readonly<Record<string, string>>;

/** All that formulas which differ only in their references have in common. */
export interface Template {
  /** The text around the references. */
  readonly pieces: readonly string[];
  readonly mode: ArrayMode;
  readonly expression: Expression;
  /** For a formula that refers to another workbook: the rows of the result that its file held, which it gives. */
  readonly saved?: SavedResult;
  /** Only as the document stores it: for some of its words, the id of the table or defined name that is meant. */
  readonly meanings?: Meanings;
  /** Why the text is not a formula. It then gives #NAME?. */
  readonly fault?: string;
}

export interface Formula {
  readonly template: Template;
  /** Null is a reference to cells that are gone. */
  readonly references: readonly (Reference | null)[];
}

export const LINE_LIMITS: Readonly<Record<Axis, number>> = { rows: MAX_ROWS, columns: MAX_COLUMNS };

export const fixed = (base: number): Edge => ({ base, step: 0 });

const recentLines = Array<Span | undefined>(2 ** 17);

/** Equal spans of one line are mostly one object, which more than halves the memory of formulas that all differ. */
export function spanOf(from: Edge, to: Edge): Span {
  if (from.base !== to.base || from.step !== to.step) return [from, to];
  const slot = (2 * from.base + from.step) & (recentLines.length - 1);
  const known = recentLines[slot];
  return known?.[0].base === from.base ? known : (recentLines[slot] = [from, from]);
}

export const ALL_LINES: Readonly<Record<Axis, Span>> = {
  rows: [fixed(0), fixed(MAX_ROWS - 1)],
  columns: [fixed(0), fixed(MAX_COLUMNS - 1)],
};

/** Whether the reference takes every line of the axis, as A:B does of the rows. */
export const takesAll = (reference: Reference, axis: Axis): boolean =>
  reference.form === (axis === 'rows' ? 'columns' : 'rows');

export const lineAt = (edge: Edge, own: number): number => edge.base + edge.step * own;

/** All that the reference covers from any cell of `own`. */
export function reach({ rows, columns }: Reference, own: Area): Area {
  return {
    top: Math.min(lineAt(rows[0], own.top), lineAt(rows[1], own.top)),
    left: Math.min(lineAt(columns[0], own.left), lineAt(columns[1], own.left)),
    bottom: Math.max(lineAt(rows[0], own.bottom), lineAt(rows[1], own.bottom)),
    right: Math.max(lineAt(columns[0], own.right), lineAt(columns[1], own.right)),
  };
}

/** The most rows that the reference covers from any one cell of the area. */
export function tallest(reference: Reference, own: Area): number {
  return Math.max(...[own.top, own.bottom].map((row) => height(reach(reference, cellArea(row, own.left)))));
}

/** How many lines the span has, if that is the same from every cell. */
export const constantLength = ([from, to]: Span): number | undefined =>
  from.step === to.step ? Math.abs(to.base - from.base) + 1 : undefined;

/** Whether the two have the same size from every cell. */
export function sameShape(a: Reference, b: Reference): boolean {
  const sameLength = (x: Span, y: Span): boolean =>
    [1, -1].some(
      (sign) =>
        x[1].base - x[0].base === sign * (y[1].base - y[0].base) &&
        x[1].step - x[0].step === sign * (y[1].step - y[0].step),
    );
  return sameLength(a.rows, b.rows) && sameLength(a.columns, b.columns);
}

const sameSpan = (a: Span, b: Span): boolean =>
  a[0].base === b[0].base && a[0].step === b[0].step && a[1].base === b[1].base && a[1].step === b[1].step;

export function sameReference(a: Reference | null, b: Reference | null): boolean {
  if (!a || !b) return a === b;
  return (
    a.sheet === b.sheet &&
    a.through === b.through &&
    a.qualified === b.qualified &&
    a.form === b.form &&
    sameSpan(a.rows, b.rows) &&
    sameSpan(a.columns, b.columns)
  );
}

/** Whether filling one gives the other. */
export function sameFormula(a: Formula, b: Formula): boolean {
  return (
    a === b ||
    (a.template === b.template && a.references.every((reference, i) => sameReference(reference, b.references[i]!)))
  );
}

export const withTemplate = <F extends Formula>(formula: F, template: Template): F =>
  template === formula.template ? formula : { ...formula, template };

export function mapReferences(formula: Formula, change: (reference: Reference) => Reference | null): Formula {
  return {
    template: formula.template,
    references: formula.references.map((reference) => reference && change(reference)),
  };
}
