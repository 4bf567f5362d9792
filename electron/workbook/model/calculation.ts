/** A formula made ready to evaluate: defined names are replaced by what they stand for. */
import type { Document } from '../document/document.ts';
import { projectName } from '../document/reading.ts';
import type { ArrayMode } from '../files/exchange.ts';
import { depthOf, literal, mapLeaves, someNode, type Expression } from '../formula/expression.ts';
import { sameFormula, type Formula, type Reference, type Template } from '../formula/formula.ts';
import { unquoteSheet } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { NAME } from '../values/scalar.ts';

export interface Calculation {
  readonly expression: Expression;
  readonly references: readonly (Reference | null)[];
  readonly mode: ArrayMode;
  readonly depth: number;
  readonly usesNames: boolean;
  /** Whether it may read cells that `references` do not cover, as OFFSET does. */
  readonly findsPrecedents: boolean;
}

/** Names that stand for names can multiply without end. */
const MAX_EXPANSIONS = 256;

function lookUpName(document: Document, sheet: number, written: string): Formula | undefined {
  const bang = written.lastIndexOf('!');
  const scope = bang < 0 ? sheet : document.findSheet(unquoteSheet(written.slice(0, bang)));
  const name = written.slice(bang + 1);
  const bound = scope === undefined ? null : (document.findName(scope, name) ?? document.findName(null, name));
  return bound ? projectName(document, bound) : undefined;
}

const isFixed = (reference: Reference | null): boolean =>
  !reference || [...reference.rows, ...reference.columns].every((edge) => edge.step === 0);

function expandNames(
  document: Document,
  sheet: number,
  formula: Formula,
): Pick<Calculation, 'expression' | 'references'> {
  const references: (Reference | null)[] = [];
  let expansions = 0;
  const expand = (inner: Formula): Expression => {
    const firstSlot = references.length;
    references.push(...inner.references);
    return mapLeaves(inner.template.expression, (leaf) => {
      if (leaf.type === 'reference') return { type: 'reference', slot: firstSlot + leaf.slot };
      if (leaf.type !== 'name') return leaf;
      const meaning = ++expansions <= MAX_EXPANSIONS ? lookUpName(document, sheet, leaf.name) : undefined;
      return meaning?.references.every(isFixed) ? expand(meaning) : literal(NAME);
    });
  };
  return { expression: expand(formula), references };
}

export function prepare(document: Document, sheet: number, formula: Formula): Calculation {
  const { template } = formula;
  const usesNames = someNode(template.expression, (node) => node.type === 'name');
  const { expression, references } = usesNames
    ? expandNames(document, sheet, formula)
    : { expression: template.expression, references: formula.references };
  const findsPrecedents = someNode(expression, (node) =>
    node.type === 'call'
      ? (FUNCTIONS.get(node.name)?.findsPrecedents?.(node.operands, references) ?? false)
      : node.type === 'binary' && node.operator === ':',
  );
  return { expression, references, mode: template.mode, depth: depthOf(expression), usesNames, findsPrecedents };
}

const RECENT_PER_TEMPLATE = 8;

/** Lets equal formulas share one calculation, and so one compiled program, as the parts of a fill that was cut do. */
export class Calculations {
  readonly #document: Document;
  readonly #recent = new Map<Template, { formula: Formula; calculation: Calculation }[]>();

  constructor(document: Document) {
    this.#document = document;
  }

  for(sheet: number, formula: Formula): Calculation {
    const recent = this.#recent.get(formula.template) ?? [];
    const known = recent.find((entry) => sameFormula(entry.formula, formula));
    if (known) return known.calculation;
    const calculation = prepare(this.#document, sheet, formula);
    // What a name stands for can change.
    if (!calculation.usesNames)
      this.#recent.set(formula.template, [{ formula, calculation }, ...recent.slice(0, RECENT_PER_TEMPLATE - 1)]);
    return calculation;
  }
}
