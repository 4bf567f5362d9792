/** Compiles a formula for a web, where a program reads single cells and is shared by all formulas of its shape. */
import type { NativeWebProgram } from '../../addon/sheet-engine.ts';
import type { Expression } from '../formula/expression.ts';
import { constantLength, type Reference } from '../formula/formula.ts';
import type { Calculation } from '../model/calculation.ts';
import { Boxes, type TextTable } from '../values/boxes.ts';
import { compile } from './compiler.ts';
import { isKnown } from './program.ts';

/** A cell of one of the formula's references, counted from its top left corner. */
export interface WebOperand {
  readonly slot: number;
  readonly down: number;
  readonly across: number;
}

export interface WebProgram extends NativeWebProgram {
  readonly operands: readonly WebOperand[];
}

/** These give the same for a short range as for its cells, row by row. */
const FOLDS: ReadonlySet<string> = new Set(['SUM', 'COUNT', 'MIN', 'MAX', 'AND', 'OR', 'AVERAGE']);
const MOST_LISTED_CELLS = 32;

/** The rows and columns of a range that is short enough to list from every cell. */
function sizeOf({ form, rows, columns }: Reference): [rows: number, columns: number] | undefined {
  const [down = Infinity, across = Infinity] = [constantLength(rows), constantLength(columns)];
  return form === 'area' && down * across <= MOST_LISTED_CELLS ? [down, across] : undefined;
}

function compileForWeb(calculation: Calculation, texts: TextTable): WebProgram | null {
  // Each cell gets a reference of its own, by which it is known again in the compiled program.
  const references = [...calculation.references];
  const operandOf = new Map<Reference, WebOperand>();
  const cellsOf = (slot: number, [rows, columns]: [number, number]): Expression[] =>
    Array.from({ length: rows * columns }, (_, i) => {
      const cell: Reference = { ...references[slot]!, form: 'cell' };
      operandOf.set(cell, { slot, down: Math.floor(i / columns), across: i % columns });
      return { type: 'reference', slot: references.push(cell) - 1 };
    });
  const listCells = (node: Expression, isFolded: boolean): Expression[] => {
    if ('operands' in node) {
      const folds = node.type === 'call' && FOLDS.has(node.name);
      return [{ ...node, operands: node.operands.flatMap((operand) => listCells(operand, folds)) } as Expression];
    }
    const reference = node.type === 'reference' && references[node.slot];
    if (!reference) return [node];
    const size = reference.form === 'cell' ? ([1, 1] satisfies [number, number]) : isFolded && sizeOf(reference);
    return size ? cellsOf(node.slot, size) : [node];
  };

  const expression = listCells(calculation.expression, false)[0]!;
  const { main, stages } = compile({ ...calculation, expression, references }, 'cell') ?? {};
  if (!main || stages?.length || main.readsRanges || !main.constants.every(isKnown)) return null;
  return {
    code: Uint8Array.from(main.code),
    constants: Boxes.of(texts, main.constants).doubles,
    operands: main.ranges.map(({ reference }) => operandOf.get(reference)!),
    operandCount: main.ranges.length,
  };
}

const isCell = (reference: Reference | null): boolean => reference?.form === 'cell';

const shapeOf = (references: Calculation['references']): string =>
  references.every(isCell)
    ? ''
    : references.map((reference) => (reference ? (sizeOf(reference) ?? reference.form) : 'lost')).join(' ');

export class WebPrograms {
  readonly #texts: TextTable;
  readonly #known = new WeakMap<Expression, Map<string, WebProgram | null>>();

  constructor(texts: TextTable) {
    this.#texts = texts;
  }

  /** Null for a formula that cannot be part of a web. */
  for(calculation: Calculation): WebProgram | null {
    if (calculation.findsPrecedents) return null;
    let shapes = this.#known.get(calculation.expression);
    if (!shapes) this.#known.set(calculation.expression, (shapes = new Map<string, WebProgram | null>()));
    const shape = shapeOf(calculation.references);
    let program = shapes.get(shape);
    if (program === undefined) shapes.set(shape, (program = compileForWeb(calculation, this.#texts)));
    return program;
  }
}
