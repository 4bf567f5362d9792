/** Defining, renaming and listing names. */
import type { DefinedName } from '../../api/definitions.ts';
import { parseCellName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Command } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { projectName } from '../document/reading.ts';
import type { Transaction } from '../document/transaction.ts';
import { readFormula } from '../editing/entry.ts';
import { mapReferences, withTemplate } from '../formula/formula.ts';
import { formulaText } from '../inspection.ts';
import { isSolverName } from '../optimizing/solver-names.ts';
import { sheetById } from '../sheet-names.ts';
import { compareFolded, foldCase } from '../values/coercion.ts';
import { giveName } from './naming.ts';

/** By Excel's rules, which hold for tables too. */
export function checkSpelling(name: string): void {
  if (!/^[\p{L}_\\][\p{L}\p{N}_.\\]*$/u.test(name))
    throw new Refusal('A name begins with a letter or _, and goes on with letters, digits, _ and full stops.');
  if (parseCellName(name) || /^(?:(?:R\d*)?(?:C\d*)?|TRUE|FALSE)$/i.test(name))
    throw new Refusal(`"${name}" cannot be a name, because a formula would read it as a cell or a value.`);
}

export const scopeById = (document: Document, id: string | null): number | null =>
  id === null ? null : sheetById(document, id);

export function deleteName(transaction: Transaction, scope: number | null, name: string): void {
  if (!transaction.document.findName(scope, name)) throw new Refusal(`The name ${name} is no longer defined.`);
  transaction.defineName(scope, name, null);
}

export function defineName(transaction: Transaction, command: Command & { type: 'defineName' }): void {
  const { document } = transaction;
  const { namespace, definitions } = document;
  const { name, replaces } = command;
  const scope = scopeById(document, command.scope);
  const old = replaces && namespace.called(definitions.idOfName(scopeById(document, replaces.scope), replaces.name));
  const keepsItsPlace = old?.scope === scope && foldCase(old.name) === foldCase(name);
  // A file may have brought a name that could not be typed.
  if (old?.name !== name) checkSpelling(name);
  if (isSolverName(name)) throw new Refusal(`The name ${name} is kept for Excel's Solver.`);
  if (document.tables.has(foldCase(name))) throw new Refusal(`There is already a table named ${name}.`);
  if (!keepsItsPlace && document.findName(scope, name)) throw new Refusal(`The name ${name} is already defined.`);

  const own = { sheet: sheetById(document, command.sheet), row: 0, column: 0 };
  const formula = readFormula(document, own, command.formula.trim().replace(/^=?/, '='));
  if ('fault' in formula) throw new Refusal(`What ${name} refers to cannot be read: ${formula.fault}.`);
  // A name stands on no sheet, so each of its references says which it means.
  const qualified = mapReferences(formula, (reference) => ({ ...reference, qualified: true }));
  if (old?.scope === scope) {
    transaction.defineName(scope, name, qualified, old.key);
    if (old.name !== name) giveName(transaction, { ...old, name });
    return;
  }
  // In another scope it is another name, which takes over the formulas that can see it.
  if (old) {
    transaction.apply({ kind: 'label', id: old.id, label: name });
    transaction.defineName(old.scope ?? null, name, null, old.key);
  }
  const key = transaction.newKey(name);
  const named = { id: definitions.idOfName(scope, key), name, scope };
  giveName(transaction, named);
  // A LAMBDA may call itself.
  const template = document.spelling.adopting(qualified.template, scope ?? 0, named) ?? qualified.template;
  transaction.defineName(scope, name, withTemplate(qualified, template), key);
}

export function listNames(document: Document): DefinedName[] {
  return document.definedNames
    .flatMap(({ scope, name, formula }) => {
      if (!formula || isSolverName(name) || (scope !== null && !document.sheetNames.has(scope))) return [];
      const text = formulaText(document, projectName(document, formula), { sheet: 0, row: 0, column: 0 });
      return { name, scope: scope === null ? null : document.identities.sheets.nameOf(scope), formula: `=${text}` };
    })
    .sort((a, b) => compareFolded(foldCase(a.name), foldCase(b.name)));
}
