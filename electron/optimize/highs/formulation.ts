/** A task as the columns and rows that HiGHS takes. The task's variables are the first columns. */
import type { Relation } from '../../api/optimize.ts';
import { eachProduct, type Polynomial, type Programme } from '../programme.ts';
import type { Task, Variable } from '../task.ts';

export type Column = Pick<Variable, 'isInteger' | 'lower' | 'upper'>;

export interface Row extends Polynomial {
  /** Of the polynomial to 0. */
  readonly relation: Relation;
}

export interface Formulation {
  readonly columns: readonly Column[];
  readonly objective: Polynomial;
  readonly rows: readonly Row[];
}

type Term = readonly [column: number, weight: number];

export const isBinary = ({ isInteger, lower, upper }: Column): boolean => isInteger && lower >= 0 && upper <= 1;

function linear(terms: readonly Term[], constant: number): Polynomial {
  const sums = new Map<number, number>();
  for (const [column, weight] of terms) sums.set(column, (sums.get(column) ?? 0) + weight);
  const variables = Int32Array.from(sums.keys())
    .filter((column) => sums.get(column) !== 0)
    .sort();
  return {
    constant,
    linear: { variables, weights: Float64Array.from(variables, (column) => sums.get(column)!) },
    products: null,
  };
}

const row = (terms: readonly Term[], relation: Relation, right: number): Row => ({
  ...linear(terms, -right),
  relation,
});

/** A permutation of n cells becomes n by n binary columns, which say whether a cell has a value. */
export function formulate(task: Task, { objective, rows: sides }: Programme<Polynomial>): Formulation {
  const columns: Column[] = [...task.variables];
  const rows = sides.map((side, i): Row => ({ ...side, relation: task.rows[i]!.relation }));
  for (const cells of task.permutations) {
    const has = cells.map(() => cells.map(() => columns.push({ isInteger: true, lower: 0, upper: 1 }) - 1));
    cells.forEach((cell, i) => {
      const oneValue = has[i]!.map((column): Term => [column, 1]);
      const oneCell = has.map((values): Term => [values[i]!, 1]);
      const value = has[i]!.map((column, k): Term => [column, k + 1]);
      rows.push(row(oneValue, '=', 1), row(oneCell, '=', 1), row([...value, [cell, -1]], '=', 0));
    });
  }
  return { columns, objective, rows };
}

/** Gives each product a column, which McCormick's four rows hold to it exactly. One factor must be binary, and the other bounded. */
export function linearise(formulation: Formulation): Formulation {
  const columns = [...formulation.columns];
  const ties: Row[] = [];
  const known = new Map<string, number>();
  const columnOf = (first: number, second: number): number => {
    const key = `${first} ${second}`;
    const held = known.get(key);
    if (held !== undefined) return held;
    const [binary, other] = isBinary(columns[first]!) ? [first, second] : [second, first];
    const { lower, upper } = columns[other]!;
    const product = columns.push({ isInteger: false, lower: Math.min(lower, 0), upper: Math.max(upper, 0) }) - 1;
    const tie = (off: number, on: number, relation: Relation): void => {
      const whileOff: Term[] = [
        [product, 1],
        [binary, -off],
      ];
      const whileOn: Term[] = [
        [product, 1],
        [other, -1],
        [binary, -on],
      ];
      ties.push(row(whileOff, relation, 0), row(whileOn, relation, -on));
    };
    tie(upper, lower, '<=');
    tie(lower, upper, '>=');
    known.set(key, product);
    return product;
  };
  const flattened = <T extends Polynomial>(polynomial: T): T => {
    if (!polynomial.products) return polynomial;
    const { variables, weights } = polynomial.linear;
    const terms = Array.from(variables, (column, k): Term => [column, weights[k]!]);
    eachProduct(polynomial, (first, second, weight) => terms.push([columnOf(first, second), weight]));
    return { ...polynomial, ...linear(terms, polynomial.constant) };
  };
  const objective = flattened(formulation.objective);
  return { columns, objective, rows: formulation.rows.map(flattened).concat(ties) };
}
