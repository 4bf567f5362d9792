/** Reads a model from the names of Excel's Solver. They stay in the document, where they follow edits as any name does. */
import { subtract } from '../../api/grid.ts';
import { MAX_MODEL_ENTRIES, type Constraint, type Decision, type OptimizationModel } from '../../api/optimize.ts';
import type { Document } from '../document/document.ts';
import { projectName } from '../document/reading.ts';
import type { Formula } from '../formula/formula.ts';
import type { Region } from '../model/area-index.ts';
import { ENTRY_KINDS, GOALS, NO, YES } from './solver-names.ts';
import { partsOf, regionOf, writeText } from './texts.ts';

export interface SheetModel {
  readonly model: OptimizationModel;
  /** Sentences on what was wrong with Solver's names, and so is missing from the model. */
  readonly faults: readonly string[];
  readonly notes: readonly string[];
}

const RELAXED =
  "Excel's Solver was set to ignore integer constraints, so whole-number and binary cells take any value.";

/** Undefined unless it is nothing but references. */
const regionsOf = ({ template, references }: Formula): Region[] | undefined =>
  /^[(),\s]*$/.test(template.pieces.join('')) ? references.flatMap((it) => (it ? regionOf(it) : [])) : undefined;

function liesOutside(part: Formula, whole: Formula): boolean {
  const covering = regionsOf(whole);
  if (!covering) return false;
  return (regionsOf(part) ?? []).some(({ sheet, area }) => {
    const holes = covering.filter((region) => region.sheet === sheet);
    return holes.reduce((rest, hole) => rest.flatMap((piece) => subtract(piece, hole.area)), [area]).length > 0;
  });
}

/** Solver's names are local to their sheet. Some programs write them for the whole workbook. */
function scopeOf(document: Document, sheet: number): number | null | undefined {
  if (document.findName(sheet, 'solver_adj')) return sheet;
  const shared = document.findName(null, 'solver_adj');
  const home =
    shared && (projectName(document, shared).references[0]?.sheet ?? document.sheetNames.keys().next().value);
  return home === sheet ? null : undefined;
}

/** Undefined for a sheet with no decision cells, whatever other names it has. */
export function solverModel(document: Document, sheet: number): SheetModel | undefined {
  const scope = scopeOf(document, sheet);
  if (scope === undefined) return undefined;
  const faults: string[] = [];
  const find = (name: string): Formula | undefined => {
    const bound = document.findName(scope, `solver_${name}`);
    return bound ? projectName(document, bound) : undefined;
  };
  const write = (formula: Formula): string => writeText(document, sheet, formula);
  const complain = (name: string): void => {
    const formula = find(name);
    faults.push(`The name solver_${name} of Excel's Solver ${formula ? `cannot be ${write(formula)}` : 'is missing'}.`);
  };
  // Solver keeps what was typed into its dialog as a text now and then: "5", or "=5".
  const textOf = (name: string): string | undefined => {
    const formula = find(name);
    return formula && write(formula).replace(/^"=?([-+.\dE]+%?)"$/i, '$1');
  };
  const numberOf = (name: string, absent: number): number => Number(textOf(name) ?? absent);

  const adjustable = find('adj')!;
  const isRelaxed = numberOf('rlx', NO) === YES;
  const decisions: Decision[] = partsOf(document, adjustable).map((it) => ({ cells: write(it), kind: 'continuous' }));
  const constraints: Constraint[] = [];
  let hasIntegers = false;

  // Deleting a constraint leaves its names behind, past this count.
  const count = numberOf('num', 0);
  const isCount = Number.isInteger(count) && count >= 0 && count <= MAX_MODEL_ENTRIES;
  if (!isCount) complain('num');
  for (let n = 1; isCount && n <= count; n++) {
    const [cells, kind, right] = [find(`lhs${n}`), ENTRY_KINDS[numberOf(`rel${n}`, 0) - 1], textOf(`rhs${n}`)];
    if (!cells || !kind) {
      complain(cells ? `rel${n}` : `lhs${n}`);
      continue;
    }
    const left = write(cells);
    if (kind === 'allDifferent') {
      constraints.push({ left, relation: kind });
    } else if (kind !== 'integer' && kind !== 'binary') {
      if (right === undefined) complain(`rhs${n}`);
      else constraints.push({ left, relation: kind, right });
    } else if (liesOutside(cells, adjustable)) {
      faults.push(`Excel's Solver has ${left} as ${kind}, but those are not all decision cells.`);
    } else {
      hasIntegers = true;
      if (isRelaxed && kind === 'integer') continue;
      const plain = decisions.findIndex((decision) => decision.cells === left && decision.kind === 'continuous');
      decisions[plain < 0 ? decisions.length : plain] = isRelaxed
        ? { cells: left, kind: 'continuous', lower: 0, upper: 1 }
        : { cells: left, kind };
    }
  }

  const [cell, goal, value] = [textOf('opt'), GOALS[numberOf('typ', 1) - 1], numberOf('val', 0)];
  let objective: OptimizationModel['objective'] = null;
  if (cell !== undefined) {
    if (!goal || (goal === 'value' && !Number.isFinite(value))) complain(goal ? 'val' : 'typ');
    else objective = goal === 'value' ? { goal, cell, value } : { goal, cell };
  }
  const model = { objective, decisions, constraints, nonNegative: numberOf('neg', YES) !== NO };
  return { model, faults, notes: isRelaxed && hasIntegers ? [RELAXED] : [] };
}
