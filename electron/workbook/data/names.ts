/** Defining, renaming and listing names. */
import type { DefinedName } from '../../api/definitions.ts';
import { parseCellName } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Command } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { projectName } from '../document/reading.ts';
import { rewriteFormulas, withPieces } from '../document/rewriting.ts';
import type { Transaction } from '../document/transaction.ts';
import { readFormula } from '../editing/entry.ts';
import { mapReferences } from '../formula/formula.ts';
import { replaceWords } from '../formula/words.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { formulaText } from '../inspection.ts';
import { isSolverName } from '../optimizing/solver-names.ts';
import { sheetById } from '../sheet-names.ts';
import { compareFolded, foldCase } from '../values/coercion.ts';

/** By Excel's rules, which hold for tables too. */
export function checkSpelling(name: string): void {
  if (!/^[\p{L}_\\][\p{L}\p{N}_.\\]*$/u.test(name))
    throw new Refusal('A name begins with a letter or _, and goes on with letters, digits, _ and full stops.');
  if (parseCellName(name) || /^(?:(?:R\d*)?(?:C\d*)?|TRUE|FALSE)$/i.test(name))
    throw new Refusal(`"${name}" cannot be a name, because a formula would read it as a cell or a value.`);
}

export const scopeById = (document: Document, id: string | null): number | null =>
  id === null ? null : sheetById(document, id);

function renameUses(transaction: Transaction, scope: number | null, from: string, to: string): void {
  const { document } = transaction;
  rewriteFormulas(transaction, undefined, (formula, site) =>
    withPieces(document, formula, (piece) =>
      replaceWords(piece, ({ name, sheetName, isCalled }) => {
        if (foldCase(name) !== foldCase(from) || (isCalled && FUNCTIONS.has(name))) return undefined;
        const sheet = sheetName === undefined ? site.sheet : document.findSheet(sheetName);
        if (sheet === undefined || (document.findName(sheet, name) ? sheet : null) !== scope) return undefined;
        return isCalled ? to.toUpperCase() : to;
      }),
    ),
  );
}

export function deleteName(transaction: Transaction, scope: number | null, name: string): void {
  if (!transaction.document.findName(scope, name)) throw new Refusal(`The name ${name} is no longer defined.`);
  transaction.apply({ kind: 'defineName', scope, name, formula: null });
}

export function defineName(transaction: Transaction, command: Command & { type: 'defineName' }): void {
  const { document } = transaction;
  const { name, replaces } = command;
  const scope = scopeById(document, command.scope);
  const old = replaces && { name: replaces.name, scope: scopeById(document, replaces.scope) };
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
  transaction.defineName(
    scope,
    name,
    mapReferences(formula, (reference) => ({ ...reference, qualified: true })),
  );
  if (old && old.name !== name) renameUses(transaction, old.scope, old.name, name);
  if (old && !keepsItsPlace) deleteName(transaction, old.scope, old.name);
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
