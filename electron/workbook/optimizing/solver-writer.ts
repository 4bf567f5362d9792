/** Writes a model as the names that Excel's Solver looks for. */
import { readyToSolve, type OptimizationModel } from '../../api/optimize.ts';
import type { Document } from '../document/document.ts';
import type { Formula } from '../formula/formula.ts';
import { formulaText } from '../inspection.ts';
import { ENTRY_KINDS, GOALS, NO, YES, type EntryKind } from './solver-names.ts';
import { partsOf, readText } from './texts.ts';

type Entry = readonly [left: string, kind: EntryKind, right: string];

const [GRG_NONLINEAR, EVOLUTIONARY] = [1, 3];
const MIRRORED = { '<=': '>=', '=': '=', '>=': '<=' } as const;

const isNumber = (text: string): boolean => text.trim() !== '' && Number.isFinite(Number(text));

/** By name. The options that the sheet came with are its own affair, and are not among them. */
export function solverNames(document: Document, sheet: number, model: OptimizationModel): Map<string, string> {
  const { objective, decisions, constraints, nonNegative } = readyToSolve(model);
  if (decisions.length === 0) return new Map();
  // Solver then reports an error in the model, where a constraint left out would give a wrong answer.
  const print = (formula: Formula): string =>
    formula.template.fault === undefined ? formulaText(document, formula, { sheet, row: 0, column: 0 }) : '#REF!';
  const whole = (text: string): string => print(readText(document, sheet, text));
  // A constraint of Solver's takes one area.
  const areas = (text: string): string[] => partsOf(document, readText(document, sheet, text)).map(print);

  const entries: Entry[] = [];
  for (const { cells, kind, lower, upper } of decisions) {
    for (const area of areas(cells)) {
      if (kind !== 'continuous') entries.push([area, kind, `"${kind}"`]);
      if (lower !== undefined) entries.push([area, '>=', String(lower)]);
      if (upper !== undefined) entries.push([area, '<=', String(upper)]);
    }
  }
  for (const constraint of constraints) {
    if (constraint.relation === 'allDifferent') {
      entries.push([whole(constraint.left), 'allDifferent', '"AllDifferent"']);
      continue;
    }
    const { left, relation, right } = constraint;
    const [cells, kind, limit] = isNumber(left) ? [right, MIRRORED[relation], left] : [left, relation, right];
    const isSingle = !/[:,]/.test(limit);
    for (const area of isSingle ? areas(cells) : [whole(cells)]) entries.push([area, kind, whole(limit)]);
  }

  const names = new Map<string, string | number>([
    ['adj', [...new Set(decisions.flatMap(({ cells }) => areas(cells)))].join()],
    ['neg', nonNegative ? YES : NO],
    ['num', entries.length],
    ['rlx', NO],
    ['typ', GOALS.indexOf(objective?.goal ?? 'max') + 1],
    ['val', objective?.goal === 'value' ? objective.value : 0],
  ]);
  if (objective) names.set('opt', whole(objective.cell));
  if (!document.findName(sheet, 'solver_eng'))
    names.set('eng', entries.some(([, kind]) => kind === 'allDifferent') ? EVOLUTIONARY : GRG_NONLINEAR);
  entries.forEach(([left, kind, right], i) => {
    names.set(`lhs${i + 1}`, left);
    names.set(`rel${i + 1}`, ENTRY_KINDS.indexOf(kind) + 1);
    names.set(`rhs${i + 1}`, right);
  });
  return new Map(Array.from(names, ([name, value]) => [`solver_${name}`, String(value)]));
}
