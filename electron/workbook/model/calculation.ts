/** A formula made ready to evaluate: names and the like are replaced by what they stand for. */
import { WHOLE_SHEET, type Area } from '../../api/grid.ts';
import type { Document } from '../document/document.ts';
import type { ArrayMode } from '../files/exchange.ts';
import { depthOf, someNode, type Expression } from '../formula/expression.ts';
import { sameFormula, type Formula, type Reference, type Template } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { whatIfOf, type WhatIf } from '../formula/what-if.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { SEGMENT_DEPTH } from '../reference/calls.ts';
import { Expansion } from './expansion.ts';

export interface Calculation {
  readonly expression: Expression;
  readonly references: readonly (Reference | null)[];
  /** What the `defined` nodes stand for. */
  readonly definitions: readonly Expression[];
  readonly mode: ArrayMode;
  /** The most levels of it that are evaluated at once. */
  readonly depth: number;
  /** The cells in which the formula means this. `[@Price]` means something else outside its table. */
  readonly validIn: Area;
  /** Whether its meaning depends on the workbook's names, tables or sheets. */
  readonly readsStructure: boolean;
  /** Whether it may read cells that `references` do not cover, as OFFSET does. */
  readonly findsPrecedents: boolean;
  /** Whether every edit recalculates it. */
  readonly isVolatile: boolean;
  /** Set for the cells of a data table, which are evaluated as scenarios. */
  readonly whatIf: WhatIf | undefined;
}

const NO_DEFINITIONS: readonly Expression[] = [];

const needsExpansion = ({ template, references }: Formula): boolean =>
  references.some((reference) => reference?.through !== undefined) ||
  someNode(
    template.expression,
    (node) => node.type === 'name' || node.type === 'structured' || (node.type === 'call' && !FUNCTIONS.has(node.name)),
  );

export function prepare(document: Document, own: Place, formula: Formula): Calculation {
  const expansion = needsExpansion(formula) ? new Expansion(document, own) : undefined;
  const expression = expansion?.expand(formula) ?? formula.template.expression;
  const { references } = expansion ?? formula;
  const definitions = expansion?.definitions ?? NO_DEFINITIONS;

  let readsStructure = expansion !== undefined;
  let findsPrecedents = false;
  let isVolatile = false;
  let depth = depthOf(expression);
  const inspect = (node: Expression): boolean => {
    const definition = node.type === 'call' && FUNCTIONS.get(node.name);
    if (definition) {
      readsStructure ||= definition.readsStructure === true;
      isVolatile ||= definition.isVolatile === true;
      findsPrecedents ||= definition.findsPrecedents?.(node.operands, references) === true;
    }
    findsPrecedents ||= node.type === 'binary' && node.operator === ':';
    if (node.type === 'lambda') depth = Math.max(depth, SEGMENT_DEPTH);
    return false;
  };
  someNode(expression, inspect);
  for (const meaning of definitions) {
    someNode(meaning, inspect);
    depth = Math.max(depth, depthOf(meaning));
  }

  return {
    expression,
    references,
    definitions,
    mode: formula.template.mode,
    depth,
    validIn: expansion?.validIn ?? WHOLE_SHEET,
    readsStructure,
    findsPrecedents,
    isVolatile,
    whatIf: whatIfOf(expression, references),
  };
}

const RECENT_PER_TEMPLATE = 8;

/** Lets equal formulas share one calculation, and so one compiled program, as the parts of a fill that was cut do. */
export class Calculations {
  readonly #document: Document;
  readonly #recent = new Map<Template, { formula: Formula; calculation: Calculation }[]>();

  constructor(document: Document) {
    this.#document = document;
  }

  for(own: Place, formula: Formula): Calculation {
    const recent = this.#recent.get(formula.template) ?? [];
    const known = recent.find((entry) => sameFormula(entry.formula, formula));
    if (known) return known.calculation;
    const calculation = prepare(this.#document, own, formula);
    // What a name stands for can change.
    if (!calculation.readsStructure)
      this.#recent.set(formula.template, [{ formula, calculation }, ...recent.slice(0, RECENT_PER_TEMPLATE - 1)]);
    return calculation;
  }
}
