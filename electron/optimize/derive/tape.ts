/**
 * The arithmetic that leads from the decisions to a cell, as a graph in flat arrays. Nothing is multiplied out here, so
 * a step costs the same however many decisions lie behind it.
 */
import { Refusal } from '../../api/refusal.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Variable } from '../task.ts';

/** Of the operands of all steps, and also of the coefficients of a programme. */
export const MAX_TERMS = 2 ** 25;

export const tooLarge = (most: number, what: string): Refusal =>
  new Refusal(`The model is too large to derive: its formulas make more than ${counted(most)} ${what}.`);

const Kind = { Linear: 0, Quadratic: 1, Product: 2 } as const;

/** A function of two binary cells is written in far fewer steps. */
const MOST_STEPS_OF_CASES = 256;

function doubled<T extends Uint8Array | Int32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

/** The first nodes are the variables, and then comes the number 1. Each other is a weighted sum or product of earlier ones. */
export class Tape {
  readonly one: number;
  length: number;
  /** The operands of a node lie from its start up to the next node's. */
  starts: Int32Array;
  operands = new Int32Array(1024);
  weights = new Float64Array(1024);
  #kinds: Uint8Array;
  #end = 0;
  readonly #isBinary: readonly boolean[];

  constructor(variables: readonly Variable[]) {
    this.one = variables.length;
    this.length = this.one + 1;
    this.starts = new Int32Array(this.length + 1024);
    this.#kinds = new Uint8Array(this.starts.length);
    this.#isBinary = variables.map(({ isInteger, lower, upper }) => isInteger && lower >= 0 && upper <= 1);
  }

  isBinary(node: number): boolean {
    return node < this.one && this.#isBinary[node]!;
  }

  isLinear(node: number): boolean {
    return this.#kinds[node] === Kind.Linear;
  }

  isProduct(node: number): boolean {
    return this.#kinds[node] === Kind.Product;
  }

  sum(nodes: readonly number[], weights: readonly number[]): number {
    let isLinear = true;
    for (let i = 0; i < nodes.length; i++) {
      this.#push(nodes[i]!, weights[i]!);
      isLinear &&= this.isLinear(nodes[i]!);
    }
    return this.#close(isLinear ? Kind.Linear : Kind.Quadratic);
  }

  scaled(node: number, weight: number): number {
    this.#push(node, weight);
    return this.#close(this.isLinear(node) ? Kind.Linear : Kind.Quadratic);
  }

  /** Both must be linear. */
  product(left: number, right: number): number {
    this.#push(left, 1);
    this.#push(right, 1);
    const at = this.#end - 2;
    if (this.operands[at] !== this.operands[at + 1] || !this.isBinary(this.operands[at]!))
      return this.#close(Kind.Product);
    this.weights[at]! *= this.weights[--this.#end]!;
    return this.#close(Kind.Linear);
  }

  /** The variables behind the nodes, if they are no more than two and binary. */
  fewBinariesOf(nodes: readonly number[]): number[] | undefined {
    const found: number[] = [];
    const pending = [...nodes];
    for (const node of pending) {
      if (node < this.one && !found.includes(node) && (!this.isBinary(node) || found.push(node) > 2)) return undefined;
      const [start, end] = [this.starts[node]!, this.starts[node + 1]!];
      if (pending.length + end - start > MOST_STEPS_OF_CASES) return undefined;
      for (let at = start; at < end; at++) pending.push(this.operands[at]!);
    }
    return found;
  }

  /** With the listed variables at 1 and the others at 0. It recurses, so it is for nodes that have few binaries. */
  valueAt(node: number, ones: readonly number[]): number {
    if (node <= this.one) return node === this.one || ones.includes(node) ? 1 : 0;
    const isProduct = this.isProduct(node);
    let value = isProduct ? 1 : 0;
    for (let at = this.starts[node]!; at < this.starts[node + 1]!; at++) {
      const term = this.weights[at]! * this.valueAt(this.operands[at]!, ones);
      value = isProduct ? value * term : value + term;
    }
    return value + 0;
  }

  /** A mere multiple of another node is replaced by that node. */
  #push(node: number, weight: number): void {
    if (this.#end === this.operands.length) {
      if (this.#end >= MAX_TERMS) throw tooLarge(MAX_TERMS, 'terms');
      this.operands = doubled(this.operands);
      this.weights = doubled(this.weights);
    }
    const start = this.starts[node]!;
    const isMultiple = this.starts[node + 1] === start + 1;
    this.operands[this.#end] = isMultiple ? this.operands[start]! : node;
    this.weights[this.#end++] = isMultiple ? weight * this.weights[start]! : weight;
  }

  #close(kind: number): number {
    if (this.length + 1 === this.starts.length) {
      this.starts = doubled(this.starts);
      this.#kinds = doubled(this.#kinds);
    }
    this.#kinds[this.length] = kind;
    this.starts[this.length + 1] = this.#end;
    return this.length++;
  }
}
