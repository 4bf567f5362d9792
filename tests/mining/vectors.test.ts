/** The network's own test vectors. */
import { readFileSync } from 'node:fs';
import { ScalarType, create, fromBinary, toBinary, type DescEnum, type DescMessage } from '@bufbuild/protobuf';
import { blake3 } from '@noble/hashes/blake3.js';
import { expect, it } from 'vitest';
import { modelOf } from '../../electron/mining/checks/script.ts';
import type { Model } from '../../electron/mining/driver/driver.ts';
import { cacheTopology } from '../../electron/mining/miner/topology.ts';
import { adaptiveEffort, difficulty, estimatedEnergy } from '../../electron/mining/rules/adaptive.ts';
import { drawModel, nonceOf, saltOf, wordStream } from '../../electron/mining/rules/draw.ts';
import { energiesOf, energyOf } from '../../electron/mining/rules/energy.ts';
import { chooseDiverse, distance, diversityMilli, judgeProof } from '../../electron/mining/rules/target.ts';
import { topologyHash } from '../../electron/mining/rules/topology-hash.ts';
import { bytesOf } from '../../electron/mining/wire/messages.ts';
import { TopologySchema, file_miner } from '../../electron/mining/wire/miner_pb.ts';
import { packSpins } from '../../electron/mining/wire/spins.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';

const vectors = (name: string) => JSON.parse(readFileSync(sharedPath('quip', 'data', `${name}.json`), 'utf8'));

function cases(file: string, section: string) {
  const found = vectors(file)[section];
  expect(found.length).toBeGreaterThan(0);
  return found;
}

const bytes = (text: string) => Buffer.from(text, 'hex');
const hex = (view: ArrayBufferView) => bytesOf(view).toString('hex');
const endsOf = (edges: number[][]) => ({ u: edges.map(([u]) => u!), v: edges.map(([, v]) => v!) });

const partsOf = (nodes: number[], edges: number[][], allowedHMilli: number[] = [], allowedJMilli: number[] = []) => ({
  nodes,
  edges: endsOf(edges),
  allowedHMilli,
  allowedJMilli,
});

/** As a miner reads it from the wire. */
function landscapeOf(...parts: Parameters<typeof partsOf>) {
  const { graph, ...tables } = cacheTopology(create(TopologySchema, partsOf(...parts)));
  return { graph: graph!, ...tables };
}

function expectEnergy(model: Model, spins: number[], expected: number) {
  const values = new Set([...model.fields, ...model.couplings]);
  expect(energyOf(model, packSpins(spins))).toBe(BigInt(expected));
  expect(energiesOf(model, [packSpins(spins)], values)).toEqual([BigInt(expected)]);
}

/** The vectors write bytes as hex, and 64-bit integers as text. */
function initOf(schema: DescMessage, value: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(value).map(([name, given]) => {
    const field = schema.fields.find((known) => known.name === name)!;
    const convert = (item: unknown): unknown => {
      if (field.message) return initOf(field.message, item as Record<string, unknown>);
      if (field.scalar === ScalarType.BYTES) return new Uint8Array(bytes(item as string));
      return field.scalar === ScalarType.INT64 || field.scalar === ScalarType.UINT64 ? BigInt(item as string) : item;
    };
    const converted = Array.isArray(given) ? given.map(convert) : convert(given);
    return field.oneof
      ? [field.oneof.localName, { case: field.localName, value: converted }]
      : [field.localName, converted];
  });
  return Object.fromEntries(entries);
}

describeWithShared('quip', 'the vectors of quip.network', () => {
  it('encodes and decodes each message to the byte', () => {
    for (const { type, hex: expected, value } of cases('golden_wire', 'messages')) {
      const schema = file_miner.messages.find(({ name }) => name === type)!;
      const message = create(schema, initOf(schema, value));
      expect(hex(toBinary(schema, message)), type).toBe(expected);
      expect(fromBinary(schema, new Uint8Array(bytes(expected))), type).toEqual(message);
    }
  });

  it('numbers every enum alike', () => {
    const numbers = ({ values }: DescEnum) => Object.fromEntries(values.map(({ name, number }) => [name, number]));
    const ours = Object.fromEntries(file_miner.enums.map((known) => [known.name, numbers(known)]));
    expect(ours).toEqual(vectors('golden_wire').enums);
  });

  it('derives nonces and word streams', () => {
    for (const one of cases('golden_vectors', 'chacha8'))
      expect([...wordStream(bytes(one.seed_hex), one.n_words)]).toEqual(one.words);
    for (const one of cases('golden_vectors', 'derive_nonce'))
      expect(hex(nonceOf(bytes(one.last_proof_hex), bytes(one.miner_hex), bytes(one.salt_hex)))).toBe(one.nonce_hex);
    for (const one of cases('chain_parity', 'derive_nonce_cases')) {
      const nonce = nonceOf(bytes(one.last_proof_block_hash_hex), bytes(one.miner_hex), bytes(one.salt_hex));
      expect(hex(nonce)).toBe(one.expected_nonce_hex);
    }
  });

  it('draws problems', () => {
    const drawn = (one: { nodes: number[]; edges: number[][]; nonce_hex: string }, h: number[], j: number[]) => {
      const { fields, couplings } = drawModel(landscapeOf(one.nodes, one.edges, h, j), bytes(one.nonce_hex));
      return [[...fields], [...couplings]];
    };
    for (const one of cases('golden_vectors', 'ising'))
      expect(drawn(one, one.allowed_h_milli, one.allowed_j_milli)).toEqual([one.h_milli, one.j_milli]);
    for (const one of cases('chain_parity', 'ising_model_cases'))
      expect(drawn(one, one.allowed_h.Set, one.allowed_j.Set)).toEqual([one.expected_h_milli, one.expected_j_milli]);
  });

  it('goes from a lease to its problems and their energies', () => {
    const aglais = vectors('topology_aglais');
    const cube = '01 12 23 34 45 56 67 07 04 15 26 37'.split(' ').map((pair) => [...pair].map(Number));
    const landscapes = {
      aglais: landscapeOf(aglais.nodes, aglais.edges, aglais.allowed_h_milli, aglais.allowed_j_milli),
      'conformance-lease': landscapeOf([0, 1, 2, 3, 4, 5, 6, 7], cube, [-1000, 0, 1000], [-1000, 1000]),
    };
    for (const one of cases('derived_lease', 'cases')) {
      const salt = saltOf(bytes(one.base_salt), BigInt(one.salt_start) + BigInt(one.index));
      const nonce = nonceOf(bytes(one.last_proof_block_hash), bytes(one.miner_account), salt);
      expect([hex(salt), hex(nonce)]).toEqual([one.salt, one.nonce]);
      const model = drawModel(landscapes[one.topology as keyof typeof landscapes], nonce);
      const digests = [model.fields, model.couplings].map((values) => hex(blake3(bytesOf(values))));
      expect(digests).toEqual([one.h_blake3, one.j_blake3]);
      expectEnergy(model, Array(model.graph.nodes).fill(1), one.energy_all_up_milli);
      const thirds = Array.from(model.fields, (_, node) => (node % 3 === 0 ? -1 : 1));
      expectEnergy(model, thirds, one.energy_every_third_down_milli);
    }
  });

  it('scores reads', () => {
    for (const { h_milli, j_milli, edges, spins, energy_milli } of cases('golden_vectors', 'energy'))
      expectEnergy(modelOf(h_milli, j_milli, endsOf(edges).u, endsOf(edges).v), spins, energy_milli);
    for (const { nodes, edges, h, j, solution, expected_milli } of cases('chain_parity', 'energy_cases')) {
      const model = { ...modelOf(h, j, [], []), graph: landscapeOf(nodes, edges).graph };
      expectEnergy(model, solution, expected_milli);
    }
  });

  it('measures and chooses diversity', () => {
    const diversity = (reads: number[][]) => diversityMilli(reads.map(packSpins), reads[0]?.length ?? 0);
    for (const { a, b, expected } of cases('chain_parity', 'hamming_cases'))
      expect(distance(packSpins(a), packSpins(b), a.length)).toBe(expected);
    for (const one of cases('chain_parity', 'diversity_cases'))
      expect(diversity(one.solutions)).toBe(one.expected_milli);
    for (const one of cases('golden_target', 'diversity')) expect(diversity(one.solutions)).toBe(one.diversity_milli);
    for (const one of cases('golden_vectors', 'diversity'))
      expect(diversity(one.solutions)).toBe(Math.round(1000 * one.diversity));
    for (const { solutions, target_count, indices } of cases('golden_target', 'select_diverse'))
      expect(chooseDiverse(solutions.map(packSpins), solutions[0].length, target_count)).toEqual(indices);
  });

  it('judges proofs', () => {
    for (const one of cases('golden_target', 'validate_proof')) {
      const reads = one.set.map((read: { spins: number[]; energy_milli: number }) => ({
        spins: packSpins(read.spins),
        energy: BigInt(read.energy_milli),
      }));
      const verdict = judgeProof(reads, one.set[0].spins.length, {
        maxEnergyMilli: BigInt(one.max_energy_milli),
        minSolutions: one.min_solutions,
        minDiversityMilli: one.min_diversity_milli,
        maxProofSolutions: 32,
      });
      const proof = one.outcome === 'ok' && {
        best: BigInt(one.best_energy_milli),
        diversityMilli: one.diversity_milli,
        qualifying: one.valid_solution_count,
      };
      expect(verdict).toEqual({ outcome: one.outcome, ...proof });
    }
  });

  it('adapts reads and sweeps to the target', () => {
    const outline = (one: { num_nodes: number; num_edges: number; allowed_h_milli?: number[] }) => ({
      nodes: one.num_nodes,
      edges: one.num_edges,
      fieldTable: one.allowed_h_milli ?? [],
    });
    for (const one of cases('golden_adapt', 'energy_to_difficulty')) {
      expect(difficulty(outline(one), BigInt(one.target_milli))).toBeCloseTo(one.difficulty, 9);
      expect(estimatedEnergy(outline(one), 0.75)).toBeCloseTo(one.gse_c75, 9);
    }
    for (const one of cases('chain_parity', 'expected_gse_cases'))
      expect(Math.round(1000 * estimatedEnergy(outline(one), 0.75))).toBe(one.expected_milli);
    const cpuSa = { sweeps: [64, 4096], reads: [64, 512], readsPerSolution: [4, 8] } as const;
    for (const one of cases('golden_adapt', 'adapt_params_cpu_sa')) {
      const target = { maxEnergyMilli: BigInt(one.target_milli), minSolutions: one.min_solutions };
      expect(adaptiveEffort(outline(one), target, cpuSa)).toEqual({ reads: one.num_reads, sweeps: one.num_sweeps });
    }
  });

  it('names topologies as the chain does', () => {
    for (const one of [...cases('topology_hash', 'cases'), vectors('topology_aglais')])
      expect(hex(topologyHash(partsOf(one.nodes, one.edges, one.allowed_h_milli, one.allowed_j_milli)))).toBe(one.hash);
  });
});
