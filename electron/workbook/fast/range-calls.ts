/** Bytecode for the functions that take ranges. Each throws an Obstacle for a call that it cannot match exactly. */
import type { Axis } from '../../api/grid.ts';
import type { Expression } from '../formula/expression.ts';
import { constantLength, sameShape, type Reference, type Span } from '../formula/formula.ts';
import { isPattern, readCriterion } from '../functions/criteria.ts';
import { STATISTICS, emptySummary, type Statistic } from '../reference/fold.ts';
import { RELATIONS, toNumber } from '../values/coercion.ts';
import { NA, VALUE, isError, type Scalar } from '../values/scalar.ts';
import { FoldOperand, MAX_CRITERIA, Search, Written } from './bytecode.ts';
import type { Compiler, Emit } from './compiler.ts';
import { REASONS, demand } from './obstacles.ts';

type Operands = readonly Expression[];

/** Beyond this a lone SUMPRODUCT is worth spreading over threads. */
const SHORTEST_STAGED = 512;

/** An option that must be written out as a whole number or a boolean. */
function option(expression: Expression | undefined, ifAbsent: number, ifEmpty: number): number {
  if (!expression) return ifAbsent;
  if (expression.type === 'missing') return ifEmpty;
  if (expression.type === 'call' && expression.operands.length === 0 && ['FALSE', 'TRUE'].includes(expression.name)) {
    return expression.name === 'TRUE' ? 1 : 0;
  }
  demand(expression.type === 'literal' && typeof expression.value !== 'string', REASONS.computedMode);
  const number = toNumber(expression.value);
  demand(!isError(number) && Number.isInteger(number), REASONS.computedMode);
  return number;
}

export function fold(compiler: Compiler, statistic: Statistic, operands: Operands): void {
  const code = STATISTICS.indexOf(statistic);
  compiler.out.constant(emptySummary(statistic));
  for (const operand of operands) {
    const reference = operand.type === 'reference' ? compiler.reference(operand) : undefined;
    if (reference && reference.form !== 'cell') {
      compiler.out.emit('FoldRange', 1, code, compiler.out.range(reference));
      continue;
    }
    const isValue =
      operand.type === 'literal' ||
      operand.type === 'missing' ||
      (operand.type === 'binary' && operand.operator !== ' ');
    compiler.value(operand);
    compiler.out.emit(
      'Fold',
      2,
      code,
      reference ? FoldOperand.Cell : isValue ? FoldOperand.Argument : FoldOperand.Either,
    );
  }
}

const folding =
  (statistic: Statistic, ifEmpty?: Scalar): Emit =>
  (compiler, operands) => {
    fold(compiler, statistic, operands);
    if (ifEmpty === undefined) return;
    compiler.out.constant(ifEmpty);
    compiler.out.emit('IfBlank', 2);
  };

const sumProduct: Emit = (compiler, operands) => {
  const [shape, ...others] = operands.map((operand) => compiler.rangeIn(operand));
  demand(shape && !others.includes(undefined), REASONS.productOperand);
  // The reference skips the empty part of a whole column, and this cannot.
  demand(shape.form === 'area', REASONS.productLines);
  const sum = STATISTICS.indexOf('sum');
  const emitTerm = (walked: boolean): void => {
    compiler.overElements(walked, () => {
      operands.forEach((operand, i) => {
        compiler.out.constant(0);
        compiler.value(operand);
        compiler.out.emit('Fold', 2, sum, FoldOperand.Cell);
        if (i > 0) compiler.out.emit('Multiply', 2);
      });
    });
  };

  const rows = constantLength(shape.rows) ?? 0;
  if (
    rows >= SHORTEST_STAGED &&
    constantLength(shape.columns) === 1 &&
    operands.every((operand) => compiler.canStage(operand))
  ) {
    const terms = compiler.stage(rows, () => {
      emitTerm(true);
    });
    compiler.out.constant(0);
    compiler.out.emit('FoldRange', 1, sum, compiler.out.range(terms));
  } else {
    compiler.out.scanned.push(shape);
    compiler.out.loop(compiler.out.range(shape), () => {
      emitTerm(false);
    });
  }
};

const isLine = (reference: Reference): boolean =>
  constantLength(reference.rows) === 1 || constantLength(reference.columns) === 1;

function match(compiler: Compiler, key: Expression | undefined, line: Reference, search: number): void {
  demand(isLine(line), REASONS.notALine);
  demand(key?.type !== 'missing', REASONS.emptyArgument);
  compiler.value(key);
  if (search >= Search.NextSmaller) compiler.out.scanned.push(line);
  compiler.out.emit('Match', 1, compiler.out.range(line, { wantsIndex: search <= Search.Pattern }), search);
}

/** The table's row or column at an offset. */
function lineOf(table: Reference, axis: Axis, offset: number): Reference {
  const [from, to] = table[axis];
  const edge = { base: Math.min(from.base, to.base) + offset, step: from.step };
  return { ...table, form: 'area', [axis]: [edge, edge] satisfies Span };
}

const tableLookup =
  (across: Axis): Emit =>
  (compiler, [key, source, index, sorted]) => {
    const table = compiler.reference(source);
    const size = constantLength(table[across]);
    demand(size !== undefined, REASONS.growingTable);
    match(compiler, key, lineOf(table, across, 0), option(sorted, 1, 0) === 0 ? Search.Pattern : Search.Ascending);
    const offset = index?.type === 'literal' && typeof index.value === 'number' ? Math.trunc(index.value) : 0;
    if (offset >= 1 && offset <= size) {
      // Then only two lines of the table need to be on the GPU.
      compiler.out.constant(NA);
      compiler.out.emit('Lookup', 2, compiler.out.range(lineOf(table, across, offset - 1)));
    } else {
      demand(across === 'columns', REASONS.computedRow);
      compiler.value(index);
      compiler.out.emit('TableLookup', 2, compiler.out.range(table));
    }
  };

const position: Emit = (compiler, [key, source, type]) => {
  const direction = option(type, 1, 0);
  match(
    compiler,
    key,
    compiler.reference(source),
    direction === 0 ? Search.Pattern : direction > 0 ? Search.Ascending : Search.Descending,
  );
  compiler.out.constant(NA);
  compiler.out.emit('IfBlank', 2);
};

/** By match mode and search mode. */
const XLOOKUP_SEARCHES = new Map([
  ['0 1', Search.First],
  ['0 -1', Search.Last],
  ['-1 1', Search.NextSmaller],
  ['1 1', Search.NextLarger],
]);

const xlookup: Emit = (compiler, [key, source, returned, fallback, matchMode, searchMode]) => {
  const [keys, results] = [compiler.reference(source), compiler.reference(returned)];
  const search = XLOOKUP_SEARCHES.get(`${option(matchMode, 0, 0)} ${option(searchMode, 1, 1)}`);
  demand(search !== undefined, REASONS.xlookupMode);
  demand(sameShape(keys, results), REASONS.xlookupShapes);
  match(compiler, key, keys, search);
  if (fallback && fallback.type !== 'missing') compiler.value(fallback);
  else compiler.out.constant(NA);
  compiler.out.emit('Lookup', 2, compiler.out.range(results));
};

const index: Emit = (compiler, [source, ...indexes]) => {
  const table = compiler.reference(source);
  demand(indexes.length <= 2, REASONS.indexArea);
  for (const operand of indexes) compiler.value(operand);
  compiler.out.emit('Index', indexes.length, compiler.out.range(table));
};

/** Leaves a relation and an operand on the stack, and returns whether the relation may be equality. */
function criterion(compiler: Compiler, expression: Expression): boolean {
  if (expression.type === 'literal') {
    const parsed = readCriterion(expression.value);
    demand(!isPattern(parsed), REASONS.pattern);
    compiler.out.constant(Written.Parsed + RELATIONS[parsed.relation]);
    compiler.out.constant(parsed.operand);
    return parsed.relation === '=';
  }
  const [prefix, operand] = expression.type === 'binary' && expression.operator === '&' ? expression.operands : [];
  const relation = prefix?.type === 'literal' && Object.entries(RELATIONS).find(([text]) => text === prefix.value);
  demand(operand?.type !== 'missing', REASONS.emptyArgument);
  compiler.out.constant(relation ? Written.Joined + relation[1] : Written.Bare + RELATIONS['=']);
  compiler.value(relation ? operand : expression);
  return !relation || relation[0] === '=';
}

/** `conditions` has a range and a criterion for each. */
export function conditional(compiler: Compiler, conditions: Operands, summed?: Expression): void {
  demand(conditions.length % 2 === 0 && conditions.length <= 2 * MAX_CRITERIA, REASONS.criteriaCount(MAX_CRITERIA));
  const ranges = conditions.filter((_, i) => i % 2 === 0).map((operand) => compiler.reference(operand));
  if (summed) ranges.push(compiler.reference(summed));
  demand(
    ranges.every((range) => sameShape(range, ranges[0]!)),
    REASONS.criteriaShapes,
  );
  const equalities = conditions.filter((_, i) => i % 2 === 1).map((operand) => criterion(compiler, operand));
  const [first] = ranges.map((range, i) => compiler.out.range(range, { wantsIndex: equalities[i] ?? false }));
  if (!equalities.includes(true)) compiler.out.scanned.push(ranges[0]!);
  compiler.out.emit('Conditional', conditions.length, first, summed ? 1 : 0);
}

export const RANGE_CALLS: ReadonlyMap<string, Emit> = new Map(
  Object.entries<Emit>({
    SUM: folding('sum'),
    COUNT: folding('count'),
    MIN: folding('min', 0),
    MAX: folding('max', 0),
    AND: folding('all', VALUE),
    OR: folding('any', VALUE),
    AVERAGE(compiler, operands) {
      fold(compiler, 'sum', operands);
      fold(compiler, 'count', operands);
      compiler.out.emit('Divide', 2);
    },
    SUMPRODUCT: sumProduct,
    VLOOKUP: tableLookup('columns'),
    HLOOKUP: tableLookup('rows'),
    MATCH: position,
    XLOOKUP: xlookup,
    INDEX: index,
    COUNTIF: conditional,
    COUNTIFS: conditional,
    SUMIF(compiler, operands) {
      conditional(compiler, operands.slice(0, 2), operands[2] ?? operands[0]);
    },
    SUMIFS(compiler, [summed, ...conditions]) {
      conditional(compiler, conditions, summed);
    },
  }),
);
