/** Made-up graphs and problems, for probes, self-tests and benchmarks. */
import type { Batch, Graph } from '../addon/ising.ts';
import type { Precision } from '../api/ising.ts';
import type { Random } from '../workbook/numeric/random.ts';
import type { Model } from './model.ts';

export function graphOf(variables: number, pairs: readonly (readonly [number, number])[]): Graph {
  return {
    variables,
    heads: Uint32Array.from(pairs, ([head]) => head),
    tails: Uint32Array.from(pairs, ([, tail]) => tail),
  };
}

/** Each pair is joined with the same chance. */
export function randomGraph(variables: number, chance: number, random: Random): Graph {
  const pairs: [number, number][] = [];
  for (let head = 0; head < variables; head++)
    for (let tail = 0; tail < head; tail++) if (random.chance(chance)) pairs.push([head, tail]);
  return graphOf(variables, pairs);
}

function shuffled(count: number, random: Random): Uint32Array {
  const items = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const place = random.between(0, i);
    items[i] = items[place]!;
    items[place] = i;
  }
  return items;
}

/** A ring with chords of random lengths, numbered at random. The degree is even, and less than the size. */
export function regularGraph(variables: number, degree: number, random: Random): Graph {
  const chords = shuffled(Math.floor((variables - 1) / 2), random).subarray(0, degree / 2);
  const names = shuffled(variables, random);
  const heads = new Uint32Array(variables * chords.length);
  const tails = new Uint32Array(heads.length);
  for (let k = 0; k < heads.length; k++) {
    const place = Math.floor(k / chords.length);
    heads[k] = names[place]!;
    tails[k] = names[(place + 1 + chords[k % chords.length]!) % variables]!;
  }
  return { variables, heads, tails };
}

/** D-Wave's Zephyr graph of degree 20 on a grid of `size`, with all but `variables` of its qubits dropped at random. */
export function zephyrGraph(size: number, variables: number, random: Random): Graph {
  const lines = 2 * size + 1;
  const qubit = (u: number, w: number, k: number, j: number, z: number): number =>
    (((u * lines + w) * 4 + k) * 2 + j) * size + z;
  const pairs: [number, number][] = [];
  const qubits = qubit(2, 0, 0, 0, 0);
  for (let index = 0; index < qubits; index++) {
    const [z, j, w] = [index % size, Math.floor(index / size) % 2, Math.floor(index / size / 8)];
    if (z + 1 < size) pairs.push([index, index + 1]);
    if (j === 0) for (const back of z > 0 ? [0, 1] : [0]) pairs.push([index, index + size - back]);
    // A vertical qubit crosses two lines of horizontal ones, and on each line those that span its own.
    for (let crossing = 0; w < lines && crossing < 16; crossing++) {
      const [line, k, shift] = [2 * z + j + (crossing & 1), crossing >> 2, (crossing >> 1) & 1];
      const along = Math.floor((w - shift) / 2);
      if (along >= 0 && along < size) pairs.push([index, qubit(1, line, k, shift, along)]);
    }
  }
  const dropped = new Set(shuffled(qubits, random).subarray(variables));
  const kept = Array.from({ length: qubits }, (_, index) => index).filter((index) => !dropped.has(index));
  return subgraphOf(kept, pairs);
}

/** Numbers the nodes in the order given, and keeps the edges between them. */
export function subgraphOf(nodes: readonly number[], edges: readonly (readonly [number, number])[]): Graph {
  const places = new Map(nodes.map((node, place) => [node, place]));
  const within = edges.filter(([head, tail]) => places.has(head) && places.has(tail));
  return graphOf(
    nodes.length,
    within.map(([head, tail]) => [places.get(head)!, places.get(tail)!]),
  );
}

export interface Coefficients {
  readonly precision: Precision;
  /** No coupling is zero. */
  readonly largestCoupling: number;
  readonly largestField: number;
}

export const UNIT: Coefficients = { precision: 'binary', largestCoupling: 1, largestField: 0 };
export const INT8: Coefficients = { precision: 'int8', largestCoupling: 127, largestField: 0 };

export function randomBatch(graph: Graph, coefficients: Coefficients, random: Random, problems = 1): Batch {
  const { precision, largestCoupling, largestField } = coefficients;
  const Values = precision === 'float32' ? Float32Array : Int32Array;
  const fields = new Values(problems * graph.variables);
  const couplings = new Values(problems * graph.heads.length);
  for (let i = 0; i < fields.length; i++) fields[i] = random.between(-largestField, largestField);
  for (let k = 0; k < couplings.length; k++) {
    const drawn = random.between(-largestCoupling, largestCoupling - 1);
    couplings[k] = drawn < 0 ? drawn : drawn + 1;
  }
  return { ...graph, problems, precision, fields, couplings };
}

export function problemOf(batch: Batch, problem: number): Batch {
  const share = (values: Batch['fields'], length: number) => values.subarray(problem * length, (problem + 1) * length);
  const { fields, couplings, variables, heads } = batch;
  return { ...batch, problems: 1, fields: share(fields, variables), couplings: share(couplings, heads.length) };
}

/** The model whose objective is the energy of a batch of one. */
export const modelOf = ({ variables, heads, tails, fields, couplings }: Batch): Model => ({
  kind: 'ising',
  sense: 'min',
  names: Array.from({ length: variables }, (_, i) => String(i)),
  offset: 0,
  linear: Float64Array.from(fields),
  heads,
  tails,
  weights: Float64Array.from(couplings),
});
