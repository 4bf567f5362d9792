/** Writes a formula in A1 notation for the cell it stands in. */
import { columnName, parseCellName } from '../../api/grid.ts';
import { lineAt, type Edge, type Formula, type Reference } from './formula.ts';
import type { Place } from './scanner.ts';

const isPlainSheet = (name: string): boolean =>
  /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(name) && !parseCellName(name) && !/^(?:R\d*)?(?:C\d*)?$/i.test(name);

/** One sheet, or the two ends of a run. */
export function quoteSheet(...names: string[]): string {
  const text = names.join(':');
  return names.every(isPlainSheet) ? text : `'${text.replaceAll("'", "''")}'`;
}

function printReference(reference: Reference, own: Place, sheetName: (sheet: number) => string): string {
  const dollar = (edge: Edge): string => (edge.step === 0 ? '$' : '');
  // Filling can carry one edge past the other.
  const ordered = (edges: readonly Edge[], line: number): Edge[] =>
    edges.toSorted((a, b) => lineAt(a, line) - lineAt(b, line));
  const rows = ordered(reference.rows, own.row).map((edge) => `${dollar(edge)}${lineAt(edge, own.row) + 1}`);
  const columns = ordered(reference.columns, own.column).map(
    (edge) => dollar(edge) + columnName(lineAt(edge, own.column)),
  );
  const corner = (i: number): string =>
    (reference.form === 'rows' ? '' : columns[i]!) + (reference.form === 'columns' ? '' : rows[i]!);
  const { sheet, through } = reference;
  const sheets = through === undefined || through === sheet ? [sheet] : [sheet, through];
  const prefix = reference.qualified ? `${quoteSheet(...sheets.map(sheetName))}!` : '';
  return prefix + (reference.form === 'cell' ? corner(0) : `${corner(0)}:${corner(1)}`);
}

/** With no leading `=`. */
export function printFormula(
  { template, references }: Formula,
  own: Place,
  sheetName: (sheet: number) => string,
): string {
  return template.pieces.reduce((before, piece, index) => {
    const reference = references[index - 1];
    return before + (reference ? printReference(reference, own, sheetName) : '#REF!') + piece;
  });
}
