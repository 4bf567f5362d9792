/** SUMPRODUCT, SUMIFS and the like over ranges that vary: the sum of what they give for each element. */
import { height, width } from '../../api/grid.ts';
import { whyNotCompiled } from '../fast/compiler.ts';
import { Obstacle, demand } from '../fast/obstacles.ts';
import { literal, type Call, type Expression } from '../formula/expression.ts';
import type { Region } from '../model/area-index.ts';
import type { Draft } from './draft.ts';
import { summarise } from './totals.ts';

const MOST_ELEMENTS = 2 ** 16;

/** Tells the ranges among the arguments of a conditional sum or count from the criteria. */
const CONDITIONALS = new Map<string, (place: number) => boolean>([
  ['COUNTIF', (place) => place === 0],
  ['COUNTIFS', (place) => place % 2 === 0],
  ['SUMIF', (place) => place !== 1],
  ['SUMIFS', (place) => place === 0 || place % 2 === 1],
]);

export const isSumOfElements = (name: string): boolean => name === 'SUMPRODUCT' || CONDITIONALS.has(name);

function rangesIn(draft: Draft, node: Expression): Region[] {
  if ('operands' in node) return node.operands.flatMap((operand) => rangesIn(draft, operand));
  return (draft.referenceOf(node)?.form ?? 'cell') === 'cell' ? [] : [draft.regionOf(node)!];
}

export function sumElements(draft: Draft, call: Call, rewrite: (node: Expression) => Expression): Expression {
  const { layout, variation } = draft.workshop;
  // What compiles has ranges of one shape, and takes them element by element.
  const obstacle = whyNotCompiled({ ...draft.calculation, expression: call }, 'cell');
  if (obstacle) throw new Obstacle(obstacle);
  const isRange = CONDITIONALS.get(call.name);
  const criteria = call.operands.map((operand, place) => (isRange?.(place) === false ? rewrite(operand) : undefined));
  const ranges = call.operands.flatMap((operand, place) => (criteria[place] ? [] : rangesIn(draft, operand)));

  const factorsAt = (down: number, across: number): Expression[] => {
    const element = (node: Expression): Expression => {
      if ('operands' in node) return { ...node, operands: node.operands.map(element) } as Expression;
      const region = draft.regionOf(node);
      if (!region) return node;
      const steps = draft.referenceOf(node)!.form === 'cell' ? 0 : 1;
      const { sheet, area } = region;
      const place = { sheet, row: area.top + steps * down, column: area.left + steps * across };
      return isRange ? draft.refer(layout.referenceTo(place)) : draft.cellAt(place);
    };
    const operands = call.operands.map((operand, place) => criteria[place] ?? element(operand));
    return isRange ? [{ ...call, operands }] : operands;
  };

  const [rows, columns] = [height(ranges[0]!.area), width(ranges[0]!.area)];
  const filled = isRange ? Math.max(...ranges.map((range) => height(variation.filledPart(range).area))) : rows;
  demand(filled * columns <= MOST_ELEMENTS, `${call.name} has no fast form over so long a range that varies.`);
  const area = { top: 0, left: 0, bottom: rows - 1, right: columns - 1 };
  const sum = draft.column(summarise(draft, { statistic: 'sum', area, factorsAt }, undefined, filled));
  if (filled === rows || call.name.startsWith('SUM')) return sum;
  // The rest is blank in every range, so one element stands for all of it.
  const blanks = [factorsAt(filled, 0)[0]!, literal((rows - filled) * columns)] as const;
  return { type: 'binary', operator: '+', operands: [sum, { type: 'binary', operator: '*', operands: blanks }] };
}
