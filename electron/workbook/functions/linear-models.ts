/** Least squares with any number of variables, on the values or on their logarithms. */
import { exp, log } from '../numeric/elementary.ts';
import { deviations, dot, leastSquares, meanOf, squared, type LeastSquares, type Vector } from '../numeric/linear.ts';
import { Matrix, type Grid } from '../reference/grid.ts';
import type { Scope } from '../reference/scope.ts';
import { fromNumber, toBoolean } from '../values/coercion.ts';
import { NA, NUM, REF, isError, type CellError, type Scalar } from '../values/scalar.ts';
import type { Family, FunctionDefinition } from './definition.ts';
import { rowsOf, transposed } from './matrices.ts';
import { remembered } from './memory.ts';
import { anArray, readEach, strictlyNumber, tabular } from './readers.ts';

/** The scale on which the model is a straight line. */
interface Scale {
  readonly name: string;
  to(y: number): number;
  from(y: number): number;
}

const LINEAR: Scale = { name: 'linear', to: (y) => y, from: (y) => y };
const EXPONENTIAL: Scale = { name: 'exponential', to: log, from: (y) => exp(y) };

/** What holds one observation of the variables. */
type Layout = 'cell' | 'row' | 'column';

interface Model extends LeastSquares {
  readonly layout: Layout;
  readonly count: number;
  /** The point that the fit goes through: the means, or the origin. */
  readonly centre: Vector;
  readonly level: number;
}

function layoutOf(ys: Grid, xs: Grid): Layout | undefined {
  if (ys.rows === xs.rows && ys.columns === xs.columns) return 'cell';
  if (ys.columns === 1 && ys.rows === xs.rows) return 'row';
  return ys.rows === 1 && ys.columns === xs.columns ? 'column' : undefined;
}

function variablesOf(xs: Grid, layout: Layout): Vector[] | CellError {
  const rows = rowsOf(xs);
  if (isError(rows)) return rows;
  return layout === 'cell' ? [rows.flat()] : layout === 'row' ? transposed(rows) : rows;
}

/** 1, 2, 3 and so on, in the shape of a grid. */
const placesIn = ({ rows, columns }: Grid): Grid => ({
  rows,
  columns,
  distinctRows: rows,
  at: (i, j) => i * columns + j + 1,
});

function fit(scope: Scope, scale: Scale, ys: Grid, given: Grid | undefined, hasConstant: boolean): Model | CellError {
  return remembered(scope, `${scale.name} ${String(hasConstant)}`, given ? [ys, given] : [ys], () => {
    const xs = given ?? placesIn(ys);
    const layout = layoutOf(ys, xs);
    if (!layout) return REF;
    const observed = readEach(ys, strictlyNumber);
    if (isError(observed)) return observed;
    const variables = variablesOf(xs, layout);
    if (isError(variables)) return variables;
    const target = observed.map((y) => scale.to(y));
    if (target.some(Number.isNaN)) return NUM;
    const middleOf = (numbers: Vector): number => (hasConstant ? meanOf(numbers) : 0);
    const [centre, level] = [variables.map(middleOf), middleOf(target)];
    const solution = leastSquares(
      variables.map((variable, i) => deviations(variable, centre[i])),
      deviations(target, level),
    );
    return { ...solution, layout, count: target.length, centre, level };
  });
}

/** The four rows of LINEST under the coefficients. */
function statisticsOf({ basis, centre, count, explained, residual }: Model, hasConstant: boolean): Scalar[][] {
  const freedom = count - basis.length - (hasConstant ? 1 : 0);
  const unexplained = freedom > 0 ? residual : 0;
  const variance = freedom > 0 ? residual / freedom : 0;
  const errors = centre.map((_, i) => Math.sqrt(variance * squared(basis.map((weights) => weights[i]!))));
  const constantError = Math.sqrt(variance * (1 / count + squared(basis.map((weights) => dot(weights, centre)))));
  return [
    [...errors.reverse(), hasConstant ? constantError : NA],
    [unexplained === 0 ? 1 : explained / (explained + unexplained), Math.sqrt(variance)],
    [explained / basis.length / variance, freedom],
    [explained, unexplained],
  ];
}

const estimate = (scale: Scale): FunctionDefinition =>
  tabular([anArray, anArray, toBoolean, toBoolean], 1, (scope, ys, xs, hasConstant = true, inFull = false) => {
    const model = fit(scope, scale, ys, xs, hasConstant);
    if (isError(model)) return model;
    const { coefficients, centre, level } = model;
    const first = [...coefficients.toReversed(), level - dot(coefficients, centre)].map((y) => scale.from(y));
    const rows = [first, ...(inFull ? statisticsOf(model, hasConstant) : [])];
    return Matrix.build(rows.length, first.length, (i, j) => {
      const value = rows[i]![j] ?? NA;
      return typeof value === 'number' ? fromNumber(value) : value;
    });
  });

const predict = (scale: Scale): FunctionDefinition =>
  tabular([anArray, anArray, anArray, toBoolean], 1, (scope, ys, xs?: Grid, wanted?: Grid, hasConstant = true) => {
    const model = fit(scope, scale, ys, xs, hasConstant);
    if (isError(model)) return model;
    const { coefficients, centre, level, layout } = model;
    const points = wanted ?? xs ?? placesIn(ys);
    const variables = variablesOf(points, layout);
    if (isError(variables)) return variables;
    if (variables.length !== coefficients.length) return REF;
    const [rows, columns] = [layout === 'column' ? 1 : points.rows, layout === 'row' ? 1 : points.columns];
    return Matrix.build(rows, columns, (i, j) => {
      const offsets = variables.map((variable, k) => variable[i * columns + j]! - centre[k]!);
      return fromNumber(scale.from(level + dot(coefficients, offsets)));
    });
  });

export const linearModels: Family = {
  GROWTH: predict(EXPONENTIAL),
  LINEST: estimate(LINEAR),
  LOGEST: estimate(EXPONENTIAL),
  TREND: predict(LINEAR),
};
