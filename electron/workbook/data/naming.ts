/** Gives a name to a table or a defined name, whether that is new or is being renamed. */
import type { Definition } from '../document/namespace.ts';
import type { Document } from '../document/document.ts';
import { rewriteFormulas } from '../document/rewriting.ts';
import type { Transaction } from '../document/transaction.ts';
import { foldCase } from '../values/coercion.ts';

/** Spares most namings a search of all the cells. */
const mayBeInUse = ({ namespace, templates }: Document, name: string): boolean =>
  namespace.all.some((each) => foldCase(each.name) === foldCase(name)) || templates.mention(name);

/** The formulas that have the name already are bound to it, so that they do not come to read another replica's. */
export function giveName(transaction: Transaction, named: Pick<Definition, 'id' | 'name' | 'scope'>): void {
  const { document } = transaction;
  if (mayBeInUse(document, named.name)) {
    rewriteFormulas(transaction, undefined, (formula, { sheet }) => {
      const template = document.spelling.adopting(formula.template, sheet, named);
      return template && { ...formula, template };
    });
  }
  transaction.apply({ kind: 'label', id: named.id, label: named.name });
}
