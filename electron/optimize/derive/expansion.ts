/**
 * Multiplies out a node of a finished tape. Weights flow from the node down to the variables, as in reverse-mode
 * differentiation, so each node behind it is visited once however many paths lead there.
 */
import type { Work } from '../../platform/work.ts';
import type { LinearTerms, Polynomial } from '../programme.ts';
import { ProductSum } from './products.ts';
import type { Tape } from './tape.ts';

const STEPS_BETWEEN_PAUSES = 2 ** 18;

/** A constant and a weighted sum of variables and products, in buffers that are used again. */
class Leaves {
  readonly nodes: Int32Array;
  readonly weights: Float64Array;
  count = 0;
  constant = 0;

  constructor(most: number) {
    this.nodes = new Int32Array(most);
    this.weights = new Float64Array(most);
  }

  add(node: number, weight: number): this {
    this.nodes[this.count] = node;
    this.weights[this.count++] = weight;
    return this;
  }
}

export class Expansion {
  readonly #tape: Tape;
  /** By node, and all zero between uses: the weight that has come down, and how many readers have yet to send theirs. */
  readonly #flows: Float64Array;
  readonly #readers: Int32Array;
  readonly #stack: Int32Array;
  /** By variable: its coefficient, and its place among those in products. */
  readonly #coefficients: Float64Array;
  readonly #places: Int32Array;
  readonly #whole: Leaves;
  readonly #factors: readonly [Leaves, Leaves];
  #steps = 0;

  constructor(tape: Tape) {
    this.#tape = tape;
    this.#flows = new Float64Array(tape.length);
    this.#readers = new Int32Array(tape.length);
    this.#stack = new Int32Array(tape.length);
    this.#coefficients = new Float64Array(tape.one);
    this.#places = new Int32Array(tape.one);
    this.#whole = new Leaves(tape.length);
    this.#factors = [new Leaves(tape.one), new Leaves(tape.one)];
  }

  *polynomialOf(root: number): Work<Polynomial> {
    const tape = this.#tape;
    this.#sweep(root, 1, this.#whole);
    const singles = this.#moveSingles();
    const { nodes, count } = this.#whole;
    if (this.#isDue()) yield;
    if (tape.isLinear(root))
      return { constant: this.#whole.constant, linear: this.#takeLinear(singles), products: null };

    const variables = this.#variablesBehind(nodes.subarray(0, count));
    variables.forEach((variable, place) => (this.#places[variable] = place));
    const sum = new ProductSum(variables);
    for (let done = 0; done < count;) {
      done = this.#addProducts(sum, done);
      if (this.#isDue()) yield;
    }
    variables.forEach((variable, place) => {
      if (tape.isBinary(variable)) this.#coefficients[variable]! += sum.takeSquare(place);
    });
    const linear = this.#takeLinear(Int32Array.from([...singles, ...variables]));
    return { constant: this.#whole.constant, linear, products: sum.result() };
  }

  #isDue(): boolean {
    if (this.#steps < STEPS_BETWEEN_PAUSES) return false;
    this.#steps = 0;
    return true;
  }

  /** Moves the variables of the whole to the coefficients, which leaves its products. Returns those variables. */
  #moveSingles(): Int32Array {
    const { nodes, weights, count } = this.#whole;
    let singles = 0;
    for (let k = 0; k < count; k++) {
      const node = nodes[k]!;
      if (node < this.#tape.one) {
        this.#coefficients[node] = weights[k]!;
        this.#stack[singles++] = node;
      } else {
        nodes[k - singles] = node;
        weights[k - singles] = weights[k]!;
      }
    }
    this.#whole.count -= singles;
    return this.#stack.slice(0, singles);
  }

  /** Those of the whole from `first` on, until it is time for a pause. Returns where it stopped. */
  #addProducts(sum: ProductSum, first: number): number {
    const { nodes, weights, count } = this.#whole;
    let k = first;
    for (; k < count && this.#steps < STEPS_BETWEEN_PAUSES; k++) this.#addProduct(sum, nodes[k]!, weights[k]!);
    return k;
  }

  #addProduct(sum: ProductSum, node: number, weight: number): void {
    const { starts, operands, weights } = this.#tape;
    const at = starts[node]!;
    const left = this.#sweep(operands[at]!, weight * weights[at]!, this.#factors[0]);
    const right = this.#sweep(operands[at + 1]!, weights[at + 1]!, this.#factors[1]);
    this.#whole.constant += left.constant * right.constant;
    this.#distribute(left, right.constant);
    this.#distribute(right, left.constant);
    const few = left.count < right.count ? left : right;
    const many = few === left ? right : left;
    for (let k = 0; k < few.count; k++)
      sum.addRow(few.nodes[k]!, few.weights[k]!, many.nodes, many.weights, many.count);
    this.#steps += few.count * many.count;
  }

  /** Adds a factor's terms times the other's constant, and renames its variables to their places. */
  #distribute({ nodes, weights, count }: Leaves, constant: number): void {
    for (let k = 0; k < count; k++) {
      this.#coefficients[nodes[k]!]! += constant * weights[k]!;
      nodes[k] = this.#places[nodes[k]!]!;
    }
  }

  /** Writes a multiple of the node as a sum of variables and products. */
  #sweep(root: number, weight: number, leaves: Leaves): Leaves {
    const tape = this.#tape;
    const { starts, operands, weights, one } = tape;
    leaves.count = leaves.constant = 0;
    if (root < one) return leaves.add(root, weight);
    const [flows, readers, stack] = [this.#flows, this.#readers, this.#stack];
    let height = 0;
    for (stack[height++] = root; height > 0;) {
      const node = stack[--height]!;
      if (tape.isProduct(node)) continue;
      for (let at = starts[node]!; at < starts[node + 1]!; at++)
        if (readers[operands[at]!]!++ === 0) stack[height++] = operands[at]!;
    }

    flows[root] = weight;
    for (stack[height++] = root; height > 0; this.#steps++) {
      const node = stack[--height]!;
      const flow = flows[node]!;
      flows[node] = 0;
      if (node === one) {
        leaves.constant = flow;
      } else if (node > one && !tape.isProduct(node)) {
        for (let at = starts[node]!; at < starts[node + 1]!; at++) {
          const operand = operands[at]!;
          flows[operand]! += flow * weights[at]!;
          if (--readers[operand]! === 0) stack[height++] = operand;
        }
      } else if (flow !== 0) {
        leaves.add(node, flow);
      }
    }
    return leaves;
  }

  #variablesBehind(roots: Int32Array): Int32Array {
    const { starts, operands, one } = this.#tape;
    const [isSeen, queue] = [this.#readers, this.#stack];
    let end = roots.length;
    queue.set(roots);
    for (let next = 0; next < end; next++) {
      for (let at = starts[queue[next]!]!; at < starts[queue[next]! + 1]!; at++)
        if (isSeen[operands[at]!]!++ === 0) queue[end++] = operands[at]!;
    }
    const found = queue.subarray(roots.length, end);
    for (const node of found) isSeen[node] = 0;
    return found.filter((node) => node < one).sort();
  }

  /** The candidates may repeat. */
  #takeLinear(candidates: Int32Array): LinearTerms {
    const coefficients = this.#coefficients;
    const variables = new Int32Array(candidates.length);
    const weights = new Float64Array(candidates.length);
    // Going through all the variables is quicker than sorting a good part of them.
    const sorted = 16 * candidates.length < coefficients.length ? candidates.sort() : undefined;
    let count = 0;
    for (let k = 0; k < (sorted ?? coefficients).length; k++) {
      const variable = sorted ? sorted[k]! : k;
      if (coefficients[variable] === 0) continue;
      variables[count] = variable;
      weights[count++] = coefficients[variable]!;
      coefficients[variable] = 0;
    }
    return { variables: variables.subarray(0, count), weights: weights.subarray(0, count) };
  }
}
