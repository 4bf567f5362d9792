/** Adds up the coefficients of products of variables: in a map while they are few, and then in a matrix. */
import type { Polynomial, SparseProducts } from '../programme.ts';
import { MAX_TERMS, tooLarge } from './tape.ts';

const MOST_SPARSE = 2 ** 22;
/** A map entry takes about as long as this many cells of a matrix. */
const CELLS_PER_ENTRY = 64;
/** A matrix that is emptier than this is listed in the end. */
const DENSE_SHARE = 1 / 4;

export class ProductSum {
  readonly #variables: Int32Array;
  readonly #entries = new Map<number, number>();
  /** A pair may have a share on each side of the diagonal. */
  #matrix: Float64Array | undefined;

  /** The variables ascend. They are known here by their places among these. */
  constructor(variables: Int32Array) {
    this.#variables = variables;
  }

  /** Adds `factor * x[i]` times the sum of the first `count` terms. */
  addRow(i: number, factor: number, places: Int32Array, weights: Float64Array, count: number): void {
    const { length } = this.#variables;
    const matrix = this.#matrix;
    if (matrix) {
      for (let k = 0; k < count; k++) matrix[i * length + places[k]!]! += factor * weights[k]!;
      return;
    }
    for (let k = 0; k < count; k++) {
      const key = Math.min(i, places[k]!) * length + Math.max(i, places[k]!);
      this.#entries.set(key, (this.#entries.get(key) ?? 0) + factor * weights[k]!);
    }
    if (this.#entries.size > MOST_SPARSE) throw tooLarge(MOST_SPARSE, 'scattered products of decisions');
    if (length ** 2 > Math.min(this.#entries.size * CELLS_PER_ENTRY, MAX_TERMS)) return;
    this.#matrix = new Float64Array(length ** 2);
    for (const [key, weight] of this.#entries) this.#matrix[key] = weight;
    this.#entries.clear();
  }

  /** Returns the coefficient of the square of a variable, and leaves none. */
  takeSquare(i: number): number {
    const key = i * (this.#variables.length + 1);
    const weight = this.#matrix?.[key] ?? this.#entries.get(key) ?? 0;
    if (this.#matrix) this.#matrix[key] = 0;
    this.#entries.delete(key);
    return weight;
  }

  /** The last call. */
  result(): Polynomial['products'] {
    const [matrix, variables] = [this.#matrix, this.#variables];
    if (!matrix) {
      const keys = Float64Array.from(this.#entries.keys()).filter((key) => this.#entries.get(key) !== 0);
      return this.#listed(keys.sort(), (key) => this.#entries.get(key)!);
    }
    const { length } = variables;
    const keys: number[] = [];
    const most = (DENSE_SHARE * length ** 2) / 2;
    for (let i = 0; i < length; i++) {
      for (let j = i; j < length; j++) {
        const half = (matrix[i * length + j]! + matrix[j * length + i]!) / 2;
        matrix[i * length + j] = matrix[j * length + i] = half;
        if (half !== 0 && keys.length <= most) keys.push(i * length + j);
      }
    }
    if (keys.length > most) return { layout: 'dense', variables, weights: matrix };
    return this.#listed(Float64Array.from(keys), (key) => matrix[key]! * (key % (length + 1) === 0 ? 1 : 2));
  }

  #listed(keys: Float64Array, weightOf: (key: number) => number): SparseProducts | null {
    const variables = this.#variables;
    if (keys.length === 0) return null;
    return {
      layout: 'sparse',
      first: Int32Array.from(keys, (key) => variables[Math.floor(key / variables.length)]!),
      second: Int32Array.from(keys, (key) => variables[key % variables.length]!),
      weights: keys.map(weightOf),
    };
  }
}
