/** A sheet's model as one item of the document, so that replicas never hold half of one edit and half of another. */
import { z } from 'zod';
import { mapFields, optimizationModel, type OptimizationModel } from '../../api/optimize.ts';
import type { Document } from '../document/document.ts';
import { itemKind } from '../document/items.ts';
import type { Transaction } from '../document/transaction.ts';
import type { Formula } from '../formula/formula.ts';
import { meanings } from '../storage/schema.ts';
import { readText, referenceTo, regionOf, writeText } from './texts.ts';

/** The model's own texts are empty. Each has an entry in `texts`, and a region between each two of its pieces. */
const stored = z.object({
  model: optimizationModel,
  texts: z.array(
    z.object({
      pieces: z.array(z.string()).min(1),
      forms: z.array(z.enum(['cell', 'area', 'rows', 'columns'])),
      meanings,
    }),
  ),
});
const MODEL = itemKind('optimisation model', stored);

function load(document: Document, sheet: number): { model: OptimizationModel; formulas: Formula[] } | undefined {
  const item = document.items.find(MODEL, sheet, '');
  if (!item) return undefined;
  const { templates } = document;
  const regions = item.regions.values();
  const formulas = item.data.texts.map(({ pieces, forms, meanings }) => ({
    template: document.shownTemplate(templates.meaning(templates.get(pieces, 'dynamic'), meanings), sheet),
    references: forms.map((form) => {
      const region = regions.next().value;
      return region ? referenceTo(region, form) : null;
    }),
  }));
  return { model: item.data.model, formulas };
}

function store(transaction: Transaction, sheet: number, model: OptimizationModel, formulas: readonly Formula[]): void {
  const texts = formulas.map(({ template, references }) => ({
    pieces: [...template.pieces],
    meanings: transaction.document.storedTemplate(template, sheet).meanings,
    forms: references.map((reference) => reference?.form ?? 'cell'),
  }));
  const regions = formulas.flatMap(({ references }) => references.map((it) => it && regionOf(it)));
  transaction.setItem(MODEL, sheet, '', { data: { model, texts }, regions });
}

/** An empty model is stored too, since it stands in front of any that came from Excel's Solver. */
export function storeModel(transaction: Transaction, sheet: number, model: OptimizationModel): void {
  const formulas: Formula[] = [];
  const outline = mapFields({ ...model, sheet: undefined }, (text) => {
    formulas.push(readText(transaction.document, sheet, text));
    return '';
  });
  store(transaction, sheet, outline, formulas);
}

export function storedModel(document: Document, sheet: number): OptimizationModel | undefined {
  const loaded = load(document, sheet);
  const texts = loaded?.formulas.map((formula) => writeText(document, sheet, formula)).values();
  return loaded && mapFields(loaded.model, () => texts?.next().value ?? '');
}

/** For when cells are moved, or columns of tables renamed. `rewrite` gives undefined to leave a text alone. */
export function rewriteModels(
  transaction: Transaction,
  rewrite: (formula: Formula, sheet: number) => Formula | undefined,
): void {
  for (const sheet of transaction.document.sheetNames.keys()) {
    const loaded = load(transaction.document, sheet);
    const formulas = loaded?.formulas.map((formula) => rewrite(formula, sheet) ?? formula);
    if (loaded && formulas?.some((formula, i) => formula !== loaded.formulas[i]))
      store(transaction, sheet, loaded.model, formulas);
  }
}
