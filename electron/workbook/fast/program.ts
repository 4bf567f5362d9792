/** A compiled formula, laid out as the addon takes it. */
import type { NativeStrip } from '../../addon/strips.ts';
import { cellArea, type Area } from '../../api/grid.ts';
import type { Expression } from '../formula/expression.ts';
import { fixed, reach, type Reference } from '../formula/formula.ts';
import type { Calculation } from '../model/calculation.ts';
import { Boxes, type TextTable } from '../values/boxes.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import { SCRATCH_SHEET, type Assembly, type Constant, type Fact, type RangeOperand } from './bytecode.ts';
import { compile, type Compiled, type Flavour } from './compiler.ts';

/** Undefined if the expression turns out not to be one value. */
export type EvaluateParameter = (part: Expression | Fact) => Scalar | undefined;

const isParameter = (constant: Constant): constant is Expression =>
  typeof constant === 'object' && constant !== null && !isError(constant);

export const isKnown = (constant: Constant): constant is Scalar =>
  typeof constant !== 'function' && !isParameter(constant);

function packRanges(ranges: readonly RangeOperand[]): Int32Array {
  const fields = ({ reference: { sheet, rows, columns }, wantsIndex }: RangeOperand): number[] => [
    sheet,
    Number(wantsIndex),
    ...[...rows, ...columns].flatMap(({ base, step }) => [base, step]),
  ];
  return Int32Array.from(ranges.flatMap(fields));
}

/** A stage runs in the scratch sheet, so its ranges are fixed to what they are from the formula's own cell. */
function pin(range: RangeOperand, own: Area): RangeOperand {
  const { top, left, bottom, right } = reach(range.reference, own);
  const walking = { base: top, step: 1 } as const;
  const rows: Reference['rows'] = range.walked ? [walking, walking] : [fixed(top), fixed(bottom)];
  return { ...range, reference: { ...range.reference, rows, columns: [fixed(left), fixed(right)] } };
}

function shiftScratch(range: RangeOperand, by: number): RangeOperand {
  if (range.reference.sheet !== SCRATCH_SHEET) return range;
  const column = fixed(range.reference.columns[0].base + by);
  return { ...range, reference: { ...range.reference, columns: [column, column] } };
}

export class Program {
  readonly assembly: Assembly;
  /** Whether the reference must work out some of its constants, from cells that must be current by then. */
  readonly hasParameters: boolean;
  readonly concatenates: boolean;
  readonly #stages: Compiled['stages'];
  readonly #texts: TextTable;
  readonly #code: Uint8Array;
  readonly #ranges: Int32Array;
  /** Absent if some differ from run to run. */
  readonly #constants: Float64Array | undefined;

  constructor({ main, stages }: Compiled, texts: TextTable) {
    this.assembly = main;
    const assemblies = [main, ...stages.map((stage) => stage.program)];
    this.hasParameters = assemblies.some(({ constants }) => constants.some(isParameter));
    this.concatenates = assemblies.some((assembly) => assembly.uses('Concatenate'));
    this.#stages = stages;
    this.#texts = texts;
    this.#code = Uint8Array.from(main.code);
    this.#ranges = packRanges(main.ranges);
    this.#constants = main.constants.every(isKnown) ? Boxes.of(texts, main.constants).doubles : undefined;
  }

  get scratchColumns(): number {
    return this.#stages.length;
  }

  /** The strips that evaluate one column's rows: its stages and then itself. Undefined if a parameter is an array. */
  strips(
    sheet: number,
    { top, bottom, left: column }: Area,
    firstScratch: number,
    evaluate: EvaluateParameter,
  ): NativeStrip[] | undefined {
    const strips: NativeStrip[] = [];
    for (const [scratch, { program, rows }] of this.#stages.entries()) {
      const constants = this.#box(program, evaluate);
      if (!constants) return undefined;
      const ranges = packRanges(program.ranges.map((range) => pin(range, cellArea(top, column))));
      strips.push({
        sheet: SCRATCH_SHEET,
        column: firstScratch + scratch,
        top: 0,
        bottom: rows - 1,
        code: Uint8Array.from(program.code),
        constants,
        ranges,
      });
    }
    const constants = this.#constants ?? this.#box(this.assembly, evaluate);
    const moved = firstScratch > 0 && strips.length > 0;
    const ranges = moved
      ? packRanges(this.assembly.ranges.map((range) => shiftScratch(range, firstScratch)))
      : this.#ranges;
    return constants && [...strips, { sheet, column, top, bottom, code: this.#code, constants, ranges }];
  }

  #box({ constants }: Assembly, evaluate: EvaluateParameter): Float64Array | undefined {
    const values = constants.map((constant) => (isKnown(constant) ? constant : evaluate(constant)));
    return values.every((value) => value !== undefined) ? Boxes.of(this.#texts, values).doubles : undefined;
  }
}

export class Programs {
  readonly #texts: TextTable;
  readonly #known = new WeakMap<Calculation, Partial<Record<Flavour, Program | null>>>();

  constructor(texts: TextTable) {
    this.#texts = texts;
  }

  /** Null for a formula that only the reference can evaluate. */
  for(calculation: Calculation, flavour: Flavour): Program | null {
    const flavours = this.#known.get(calculation) ?? {};
    if (flavours[flavour] === undefined) {
      const compiled = compile(calculation, flavour);
      flavours[flavour] = compiled ? new Program(compiled, this.#texts) : null;
      this.#known.set(calculation, flavours);
    }
    return flavours[flavour];
  }
}
