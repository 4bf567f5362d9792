/** The texts of a model as formulas. They stand in no cell, so every reference in them is fixed. */
import type { Document } from '../document/document.ts';
import { fixed, reach, type Formula, type Reference } from '../formula/formula.ts';
import { printFormula } from '../formula/printer.ts';
import { scanFormula } from '../formula/scanner.ts';
import type { Region } from '../model/area-index.ts';

const CORNER = { row: 0, column: 0 };
const CORNER_AREA = { top: 0, left: 0, bottom: 0, right: 0 };

export const regionOf = (reference: Reference): Region => ({
  sheet: reference.sheet,
  area: reach(reference, CORNER_AREA),
});

export const referenceTo = ({ sheet, area }: Region, form: Reference['form']): Reference => ({
  sheet,
  qualified: true,
  form,
  rows: [fixed(area.top), fixed(area.bottom)],
  columns: [fixed(area.left), fixed(area.right)],
});

/** A text that cannot be read is kept as it was typed, with a fault in its template. */
export function readText(document: Document, sheet: number, typed: string): Formula {
  const text = typed.trim().replace(/^=/, '');
  const { pieces, references } = scanFormula(text, { sheet, ...CORNER }, document.findSheet);
  // A run of sheets goes by position, and so has nothing to follow.
  if (references.some(({ through }) => through !== undefined))
    return { template: document.templates.get([text], 'dynamic'), references: [] };
  return {
    template: document.templates.get(pieces, 'dynamic'),
    references: references.map((reference) => referenceTo(regionOf(reference), reference.form)),
  };
}

/** As short as it can be on the sheet: with no dollars, and the names of other sheets only. */
export function writeText(document: Document, sheet: number, { template, references }: Formula): string {
  const moving = (span: Reference['rows']): Reference['rows'] => [
    { ...span[0], step: 1 },
    { ...span[1], step: 1 },
  ];
  const plain = references.map(
    (it) => it && { ...it, qualified: it.sheet !== sheet, rows: moving(it.rows), columns: moving(it.columns) },
  );
  return printFormula({ template, references: plain }, { sheet, ...CORNER }, (key) => document.sheetNames.get(key)!);
}

/** The areas and names of a list such as `A1:A3,Picks`, each as a formula. Anything else is one part. */
export function partsOf(document: Document, formula: Formula): Formula[] {
  const list = formula.template.pieces.join('\0').replace(/^\((.*)\)$/, '$1');
  if (/[()[{"']/.test(list)) return [formula];
  const references = [...formula.references];
  return list.split(',').map((part) => {
    const pieces = part.trim().split('\0');
    return { template: document.templates.get(pieces, 'dynamic'), references: references.splice(0, pieces.length - 1) };
  });
}
