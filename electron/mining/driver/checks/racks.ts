/** Racks against the solvers' sampler on the CPU, and probes against solves. Each must agree bit for bit. */
import assert from 'node:assert/strict';
import { addon } from '../../../addon/addon.ts';
import type { Batch, Method } from '../../../addon/ising.ts';
import {
  SLOT_READS,
  SLOT_WORDS,
  type Graph,
  type NativeRack,
  type Order,
  type RackKind,
} from '../../../addon/mining.ts';
import type { ComputeOptions } from '../../../api/devices.ts';
import { LANES, resourcesOf } from '../../../ising/footprint.ts';
import { UNIT, randomBatch, randomGraph, regularGraph, type Coefficients } from '../../../ising/generated.ts';
import { Sampler } from '../../../ising/sampler.ts';
import { finish } from '../../../platform/work.ts';
import { Random } from '../../../workbook/numeric/random.ts';
import { drawModel } from '../../rules/draw.ts';
import { energyOf } from '../../rules/energy.ts';
import type { Model } from '../driver.ts';
import { NONCE_WORDS } from '../recipe.ts';
import { rackKindOf, surveyOf } from '../survey.ts';

const SLOTS = 3;

/** Too many for the shared memory of any GPU. */
const OFF_CHIP_SPINS = 15_001;

/** One for each width of the kernels' sums. */
const COEFFICIENTS: readonly Coefficients[] = [
  UNIT,
  { ...UNIT, largestField: 1 },
  { ...UNIT, largestField: 40 },
  { precision: 'int8', largestCoupling: 5, largestField: 3 },
  { precision: 'int8', largestCoupling: 127, largestField: 100 },
  { precision: 'int32', largestCoupling: 50_000, largestField: 9 },
];

export const modelOfBatch = ({ variables, heads, tails, fields, couplings }: Batch): Model => ({
  graph: { nodes: variables, heads, tails },
  fields: Int32Array.from(fields),
  couplings: Int32Array.from(couplings),
});

function openRack(graph: Graph, kind: RackKind, compute: ComputeOptions): NativeRack & Disposable {
  const { backend, device } = resourcesOf(compute);
  const rack = new (addon().MiningRack)(graph, { ...kind, backend, device, slots: SLOTS });
  return Object.assign(rack, { [Symbol.dispose]: () => rack.close() });
}

/** Each beta is a power of two, which the rack and the sampler round alike. */
function doublingOrder(seed: number, reads: number, largestCoupling: number): { order: Order; betas: Float64Array } {
  const [rungs, sweepsPerBeta] = [6, 2];
  const hot = 2 ** -Math.ceil(Math.log2(16 * largestCoupling));
  const [cold, sweeps] = [hot * 2 ** (rungs - 1), rungs * sweepsPerBeta];
  return {
    order: {
      seed: BigInt(seed),
      reads,
      firstWord: 0,
      hot,
      cold,
      schedule: 'geometric',
      sweepsPerBeta,
      sweeps,
      swept: 0,
    },
    betas: Float64Array.from({ length: sweeps }, (_, sweep) => hot * 2 ** Math.floor(sweep / sweepsPerBeta)),
  };
}

function spinsOf(rack: NativeRack, slot: number, nodes: number): Uint32Array {
  const words = new Uint32Array(SLOT_WORDS * nodes);
  rack.readSpins(slot, words);
  return words;
}

/** Two sweeps in one slot, cut off by slices of no time, and the rest in another. Returns the spins. */
async function annealWithMove(
  rack: NativeRack,
  nodes: number,
  order: Order,
  load: (slot: number, order: Order) => void,
): Promise<Uint32Array> {
  const progress = new Uint32Array(SLOTS);
  load(0, order);
  await rack.advance(0);
  await rack.advance(0);
  rack.readProgress(progress);
  assert.equal(progress[0], 2, 'A slice of no time makes one sweep.');
  load(2, { ...order, swept: 2 });
  rack.writeSpins(2, spinsOf(rack, 0, nodes));
  rack.clear(0);
  do {
    await rack.advance(10_000);
    rack.readProgress(progress);
  } while (progress[2]! < order.sweeps);
  return spinsOf(rack, 2, nodes);
}

export async function checkRackParity(method: Method, compute: ComputeOptions): Promise<string> {
  const random = new Random(5);
  const cases = [
    ...COEFFICIENTS.map((coefficients, index) => ({
      batch: randomBatch(randomGraph(900, 0.012, random), coefficients, random),
      reads: [128, 7, 40, 70][index % 4]!,
      largest: coefficients.largestCoupling,
    })),
    { batch: randomBatch(regularGraph(OFF_CHIP_SPINS, 4, random), UNIT, random), reads: 128, largest: 1 },
  ];
  for (const [seed, { batch, reads, largest }] of cases.entries()) {
    const { order, betas } = doublingOrder(seed, reads, largest);
    using sampler = new Sampler(batch, { backend: 'cpu', device: 0, threads: 1, method, tier: 'spill', reads, seed });
    finish(sampler.anneal(betas));
    const expected = sampler.spins();

    const model = modelOfBatch(batch);
    using rack = openRack(model.graph, rackKindOf(surveyOf(model), method)!, compute);
    const spins = await annealWithMove(rack, batch.variables, order, (slot, from) =>
      rack.loadModel(slot, from, model.fields, model.couplings),
    );
    const differing = expected.findIndex((word, entry) => word !== spins[entry]);
    assert.equal(differing, -1, `In case ${seed}, entry ${differing} differs from the sampler's.`);
  }
  return `${cases.length} models, moved between slots, equal the sampler's reads`;
}

function packRead(words: Uint32Array, nodes: number, read: number): Uint8Array {
  const packed = new Uint8Array(Math.ceil(nodes / 8));
  for (let node = 0; node < nodes; node++)
    packed[node >> 3]! |= ((words[Math.floor(read / LANES) * nodes + node]! >>> (read % LANES)) & 1) << (node % 8);
  return packed;
}

/** The solves are of couplings that a library's ChaCha8 drew. */
export async function checkProbes(compute: ComputeOptions): Promise<string> {
  const random = new Random(6);
  const cases = [
    { method: 'msa', shape: randomGraph(333, 0.03, random), salts: 32, table: [-1, 1] },
    { method: 'gibbs', shape: regularGraph(1001, 20, random), salts: 4, table: [1, 1, -1] },
    { method: 'msa', shape: regularGraph(OFF_CHIP_SPINS, 2, random), salts: 8, table: [1, -1] },
  ] as const;
  const unit = { precision: 'binary', bound: 31, unit: true } as const;
  for (const [seed, { method, shape, salts, table }] of cases.entries()) {
    const graph = { ...shape, nodes: shape.variables };
    const { nodes } = graph;
    const { order } = doublingOrder(seed, SLOT_READS, 1);
    const couplingTable = Int32Array.from(table);
    const nonces = Uint32Array.from({ length: salts * NONCE_WORDS }, () => random.between(0, 2 ** 32 - 1));
    using probes = openRack(graph, { ...unit, method }, compute);
    const probed = await annealWithMove(probes, nodes, order, (slot, from) =>
      probes.loadProbe(slot, from, nonces, couplingTable),
    );
    const energies = new Int32Array(SLOT_READS);
    probes.readEnergies(2, energies);

    using solves = openRack(graph, { ...unit, method: 'msa' }, { ...compute, backend: 'cpu' });
    for (let salt = 0; salt < salts; salt++) {
      const nonce = new Uint8Array(nonces.slice(salt * NONCE_WORDS, (salt + 1) * NONCE_WORDS).buffer);
      const model = drawModel({ graph, fieldTable: Int32Array.of(0), couplingTable }, nonce);
      const solved = await annealWithMove(solves, nodes, order, (slot, from) =>
        solves.loadModel(slot, from, model.fields, model.couplings),
      );
      for (let read = salt; read < SLOT_READS; read += salts) {
        const spins = packRead(probed, nodes, read);
        const place = `In case ${seed}, read ${read}`;
        assert.ok(Buffer.from(spins).equals(packRead(solved, nodes, read)), `${place} differs from the solve's.`);
        assert.equal(BigInt(energies[read]!), energyOf(model, spins), `${place} has the wrong energy.`);
      }
    }
  }
  return `${cases.length * SLOT_READS} reads of probes equal those of solves, with exact energies`;
}
