/** A valid call of each export of the addon, and of each method that takes arguments. */
import { StripPacker } from '../../../electron/addon/strips.ts';

export interface Recipe {
  readonly args: unknown[];
  /** Puts a new object into a state in which each of its methods can be called. */
  prepare?(object): unknown;
  /** Brings out the effects of a call that only begins its work. */
  finish?(object): unknown;
  readonly methods?: Record<string, unknown[]>;
}

const doubles = (...values: number[]) => Float64Array.from(values);
const integers = (...values: number[]) => Int32Array.from(values);
const words = (...values: number[]) => Uint32Array.from(values);

const TRIANGLE = { heads: words(0, 1, 2), tails: words(1, 2, 0) };
const [FIELDS, COUPLINGS] = [integers(0, 0, 0), integers(1, -1, 1)];
const BATCH = { ...TRIANGLE, variables: 3, problems: 1, precision: 'int8', fields: FIELDS, couplings: COUPLINGS };
const CPU = { backend: 'cpu', device: 0 };

const CELL = { axes: [3, 3], radius: 1, plugin: 'hamming' };
const SAME = [0, 1, 2];
const SWAP = { coordinates: [1, 0], values: [SAME, SAME] };
const NEGATION = { coordinates: [0, 1], values: [0, 1].map(() => [0, 2, 1]) };
const EXHAUSTION = { seed: 1, generators: [SWAP], size: 4, path: [0], work: 10_000 };
const TRIAL = {
  generators: [],
  translations: {
    factors: [0, 1].map((axis) => ({ axis, order: 3, weight: 1 })),
    generators: [[1, 1]],
    scalars: [NEGATION],
    order: 3,
    tunings: 1,
    loose: [0],
  },
  seed: 1,
  dissolves: false,
  start: doubles(0, 4, 8),
  patience: 10,
  mostWork: 10_000,
  target: 3,
  longestList: 1000,
  bytes: 2 ** 20,
};

const ORDER = {
  seed: 1n,
  reads: 32,
  firstWord: 0,
  hot: 0.1,
  cold: 2,
  schedule: 'linear',
  sweepsPerBeta: 1,
  sweeps: 4,
  swept: 0,
};

/** The first range, or operand, plus the first constant. */
const PROGRAM = { code: Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 0, 11, 2, 0, 0), constants: doubles(1) };
const STRIP = { ...PROGRAM, sheet: 0, column: 1, top: 0, bottom: 3, ranges: integers(0, 0, 0, 1, 0, 1, 0, 0, 0, 0) };
const STRIPS = new StripPacker().pack([STRIP]).slice(0, 17);
const WEB = { programs: [{ ...PROGRAM, operandCount: 1 }], programOfNode: words(0), cells: integers(0, 2, 0, 0, 0, 0) };
/** A column and a row, a stamp, and the number 2. */
const UPDATE = new Float64Array(words(0, 1, 0x100, 0x80000001, 0, 0x40000000).buffer);

const FIRST_TASK = 2 ** 16;

const drain = (fields) => {
  while (fields.advance() === null);
};

export const RECIPES: Record<string, Recipe | undefined> = {
  freeGpuMemory: { args: [0] },
  releaseGpu: { args: [0] },
  occupyGpuMemory: { args: [0, 1] },
  sampleGpu: { args: ['GPU-absent', 0n] },
  describeSpace: { args: [CELL] },
  fieldFootprint: { args: [CELL] },
  annealPlainly: { args: [BATCH, doubles(0.5, 1), 1, doubles(0, 0)] },
  hashSalts: { args: [new Uint32Array(24), new Uint32Array(16)] },
  drawValues: { args: [new Uint32Array(8), 0, integers(1, -1), new Int32Array(20)] },
  SheetRig: { args: [0, 16] },
  SheetEngine: {
    args: ['cpu', 0, 1],
    prepare: (engine) => [engine.write(0, 0, 0, 3, doubles(1, 2, 3, 4)), engine.addWeb(WEB)],
    finish: (engine) => [engine.runWeb(engine.addWeb(WEB)), engine.run(STRIPS)],
    methods: {
      number: [0, 0, 0],
      read: [0, 0, 1, 0, 3, new Float64Array(8)],
      write: [0, 0, 0, 1, doubles(5, 6)],
      fill: [0, 0, 0, 3, doubles(7)],
      clearSheet: [0],
      filledEnd: [0, 0],
      merge: [integers(0, 0), UPDATE, words(0)],
      stamp: [0, 0, 0],
      setTextRanks: [words(1, 0)],
      learnConcatenations: [doubles(1, 2, 3)],
      run: [STRIPS, new Float64Array(3)],
      sweep: [STRIPS, false],
      addWeb: [WEB],
      isAcyclic: [0],
      readersInWeb: [0, 0, 0, 1, 0, 3, 10],
      runWeb: [0],
      removeWeb: [0],
      tune: [true, 1],
    },
  },
  TaskGraph: {
    args: [2, 8, true, 0n],
    prepare: (graph) => graph.submit(0, []),
    methods: {
      submit: [1, [{ producer: FIRST_TASK, waits: true, retains: false }]],
      release: [FIRST_TASK],
      complete: [FIRST_TASK],
      inspect: [FIRST_TASK],
    },
  },
  IsingSampler: {
    args: [BATCH, { ...CPU, threads: 1, method: 'sa', tier: 'shared', reads: 32, seed: 1 }],
    prepare: (sampler) => [sampler.scatter(0, 0, 3), sampler.prime(0, 3)],
    finish: (sampler) => [sampler.sweep(9, doubles(1), 0, 3), sampler.measure(0, 3)],
    methods: {
      scatter: [1, 0, 3],
      prime: [0, 3],
      sweep: [1, doubles(0.5, 1), 0, 3],
      measure: [0, 3],
      setLadder: [new Float64Array(32).fill(1)],
      readEnergies: [new Float64Array(32)],
      readBits: [0, 0, 0, 3, new Uint8Array(3)],
      readWords: [0, 0, new Uint32Array(3)],
      writeWords: [0, 0, new Uint32Array(3)],
    },
  },
  MiningRack: {
    args: [
      { ...TRIANGLE, nodes: 3 },
      { ...CPU, method: 'msa', precision: 'binary', bound: 2, unit: true, slots: 1 },
    ],
    prepare: (rack) => rack.loadModel(0, ORDER, FIELDS, COUPLINGS),
    finish: (rack) => rack.advance(100),
    methods: {
      loadModel: [0, ORDER, FIELDS, COUPLINGS],
      loadProbe: [0, ORDER, new Uint32Array(16), integers(1, -1)],
      clear: [0],
      readSpins: [0, new Uint32Array(12)],
      writeSpins: [0, new Uint32Array(12)],
      readProgress: [words(0)],
      readEnergies: [0, new Int32Array(128)],
      advance: [100],
    },
  },
  Rescorer: { args: [1], methods: { score: [TRIANGLE.heads, TRIANGLE.tails, FIELDS, COUPLINGS, words(1, 2, 3)] } },
  Verifier: { args: ['hamming', [3, 3], 1, doubles(0, 4, 8)], methods: { count: [0, 1, 1, 1, 9], covers: [0, 1, 1] } },
  CoveringFields: {
    args: [
      CELL,
      {
        ...CPU,
        threads: 1,
        goal: 'covering',
        multiplicity: 1,
        placement: { counts: 'host', map: 'host' },
        primes: [5, 7],
      },
    ],
    prepare: (fields) => [fields.add(doubles(0, 4)), drain(fields), fields.map('gain'), drain(fields)],
    finish: drain,
    methods: {
      holds: [0],
      add: [doubles(8)],
      remove: [doubles(4)],
      gather: ['gain', doubles(1, 2)],
      ownedLosses: [doubles(0)],
      drift: [doubles(0, 4)],
      map: ['loss'],
      histogram: ['counts', 0, 0, 4],
      extract: [{ value: 0, rankCut: 5, salt: 0 }, 4],
      read: ['counts', doubles(0, 1)],
    },
  },
  CoveringCrew: {
    args: [CELL, { multiplicity: 1, goal: 'covering', threads: 1 }],
    // With a task behind it, there is never a wait for nothing.
    finish: (crew) => [crew.exhaust(9, EXHAUSTION), crew.take(20, true)],
    methods: {
      attempt: [0, TRIAL],
      exhaust: [1, EXHAUSTION],
      take: [0, false],
    },
  },
};

/** The places, as the walk names them, that may be left undefined or null. */
export const OPTIONAL =
  /^(SheetEngine\.(run|tune) 1|CoveringFields 1\.primes|CoveringCrew\.attempt 1\.translations) = (undefined|null|missing)$/;
