/** One cell's formula while it is being rewritten for a layout: the references that it has gained, and its parts. */
import { cellArea } from '../../api/grid.ts';
import { Compiler } from '../fast/compiler.ts';
import { REASONS, demand } from '../fast/obstacles.ts';
import { literal, someNode, type Expression } from '../formula/expression.ts';
import { reach, type Reference } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { isDraw } from '../functions/volatile.ts';
import type { Region } from '../model/area-index.ts';
import type { Calculation } from '../model/calculation.ts';
import { Evaluator } from '../reference/evaluator.ts';
import { Range } from '../reference/grid.ts';
import type { Term } from '../reference/terms.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import { pinned, type Layout } from './layout.ts';
import type { Origin } from './question.ts';
import type { Variation, VaryingCell } from './variation.ts';

export interface Workshop extends Origin {
  readonly variation: Variation;
  readonly layout: Layout;
  readonly redraws: boolean;
  /** The columns that hold the summary of the first cells of a range, by a name for those. */
  readonly summaries: Map<string, number>;
}

const isScalar = (term: Term): term is Scalar => typeof term !== 'object' || term === null || isError(term);

export class Draft {
  readonly workshop: Workshop;
  readonly cell: VaryingCell;
  readonly calculation: Calculation;
  /** The formula's own come first, so its expression can still be read. */
  readonly #references: (Reference | null)[];

  constructor(workshop: Workshop, cell: VaryingCell) {
    const { calculation } = cell.group;
    this.workshop = workshop;
    this.cell = cell;
    this.#references = [...calculation.references];
    // A Ctrl+Shift+Enter formula of one cell differs from an ordinary one only if it gives an array.
    const mode = calculation.mode === 'legacy' ? 'legacy' : 'dynamic';
    this.calculation = { ...calculation, references: this.#references, mode };
  }

  referenceOf(node: Expression | undefined): Reference | undefined {
    return (node?.type === 'reference' && this.#references[node.slot]) || undefined;
  }

  /** The cells that a reference of the original formula stands for. */
  regionOf(node: Expression | undefined): Region | undefined {
    const reference = this.referenceOf(node);
    return reference && { sheet: reference.sheet, area: reach(reference, cellArea(this.cell.row, this.cell.column)) };
  }

  varies(node: Expression): boolean {
    return someNode(node, (part) => {
      if (this.workshop.redraws && isDraw(part)) return true;
      const region = this.regionOf(part);
      return region !== undefined && this.workshop.variation.touches(region);
    });
  }

  refer(reference: Reference): Expression {
    return { type: 'reference', slot: this.#references.push(reference) - 1 };
  }

  column(column: number): Expression {
    return this.refer(this.workshop.layout.reference(column));
  }

  /** Only a number means the same written out as in a cell. */
  cellAt(place: Place): Expression {
    const { layout, store } = this.workshop;
    const value = layout.columnOf(place) === undefined && store.get(place.sheet, place.row, place.column);
    return typeof value === 'number' ? literal(value) : this.refer(layout.referenceTo(place));
  }

  /** What a part that does not vary comes to. */
  constant(node: Expression): Expression {
    const term = new Evaluator(this.workshop.runner.cells, this.cell.group.calculation, this.cell).term(node);
    if (isScalar(term)) return literal(term);
    demand(term instanceof Range, REASONS.arrayResult);
    const { sheet, area, rows, columns } = term;
    if (rows * columns === 1) return this.cellAt({ sheet, row: area.top, column: area.left });
    return this.refer(pinned(term, this.referenceOf(node)?.form ?? 'area'));
  }

  /** For a part that gives a number or an error. In a step of its own, its columns do not crowd the GPU's launch. */
  apart(node: Expression): Expression {
    return this.column(this.step((compiler) => compiler.value(node)));
  }

  /** Adds a step that leaves in a new column what `emit` compiles. `cell` is given if that is the whole formula. */
  step(emit: (compiler: Compiler) => void, cell?: VaryingCell): number {
    const { layout, runner } = this.workshop;
    const compiler = new Compiler(this.calculation, 'sweep');
    emit(compiler);
    const own = cellArea(this.cell.row, this.cell.column);
    const group = { ...this.cell.group, calculation: this.calculation };
    const strips = layout
      .program(compiler.out)
      .strips(layout.sheet, cellArea(0, layout.width), 0, (part) => runner.evaluatePart(group, own, part));
    demand(strips, REASONS.arrayResult);
    const column = layout.take();
    layout.steps.push({ column, strip: strips[0], cell });
    return column;
  }
}
