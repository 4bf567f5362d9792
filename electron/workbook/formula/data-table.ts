/**
 * A data table as Excel lays it out: results, with trial values or formulas in the row above them and the column to
 * their left. It is kept as a fill of what-if formulas, and known again by their references.
 */
import { cellName, type Area, type Position } from '../../api/grid.ts';
import { fixed, sameReference, spanOf, type Edge, type Formula, type Reference } from './formula.ts';
import type { Templates } from './template.ts';
import { WHAT_IF, whatIfOf } from './what-if.ts';

export interface TableInputs {
  /** Takes the values in the row above. */
  readonly rowInput?: Position;
  /** Takes the values in the column to the left. */
  readonly columnInput?: Position;
}

export interface DataTable extends TableInputs {
  /** The results. */
  readonly area: Area;
}

const OWN_LINE: Edge = { base: 0, step: 1 };

/** `first` is the top left result. */
function referencesOf(sheet: number, first: Position, { rowInput, columnInput }: TableInputs): Reference[] {
  const cell = (row: Edge, column: Edge): Reference => ({
    sheet,
    qualified: false,
    form: 'cell',
    rows: spanOf(row, row),
    columns: spanOf(column, column),
  });
  const [top, left] = [fixed(first.row - 1), fixed(first.column - 1)];
  const [above, beside] = [cell(top, OWN_LINE), cell(OWN_LINE, left)];
  const pair = (input: Position | undefined, trial: Reference): Reference[] =>
    input ? [cell(fixed(input.row), fixed(input.column)), trial] : [];
  const formula = rowInput && columnInput ? cell(top, left) : rowInput ? beside : above;
  return [formula, ...pair(rowInput, above), ...pair(columnInput, beside)];
}

export function formulaOfTable(templates: Templates, sheet: number, table: DataTable): Formula {
  const references = referencesOf(sheet, { row: table.area.top, column: table.area.left }, table);
  const pieces = [`${WHAT_IF}(`, ...references.slice(1).map(() => ','), ')'];
  return { template: templates.get(pieces, 'dynamic'), references };
}

/** If the formula is that of a data table on the sheet: its inputs, and where its results start. */
export function tableShapeOf(formula: Formula, sheet: number): (TableInputs & { first: Position }) | undefined {
  const whatIf = whatIfOf(formula.template.expression, formula.references);
  if (!whatIf) return undefined;
  const inputs = whatIf.inputs.map(({ rows, columns }) => ({ row: rows[0].base, column: columns[0].base }));
  const takesRow = whatIf.trials[0]!.rows[0].step === 0;
  const [above, beside] = takesRow ? [whatIf.trials[0]!, whatIf.formula] : [whatIf.formula, whatIf.trials[0]!];
  const shape = {
    first: { row: above.rows[0].base + 1, column: beside.columns[0].base + 1 },
    ...(takesRow ? { rowInput: inputs[0], columnInput: inputs[1] } : { columnInput: inputs[0] }),
  };
  const expected = referencesOf(sheet, shape.first, shape);
  const fits = formula.references.every((reference, slot) => sameReference(reference, expected[slot] ?? null));
  return fits ? shape : undefined;
}

/** As Excel shows it. */
export const printTable = ({ rowInput, columnInput }: TableInputs): string =>
  `{=TABLE(${[rowInput, columnInput].map((input) => (input ? cellName(input.row, input.column) : '')).join(',')})}`;
