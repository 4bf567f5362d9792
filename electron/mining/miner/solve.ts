/** `--solve`: one problem in, as JSON with coefficients in units, and its reads out. */
import { z } from 'zod';
import { messageOf } from '../../api/refusal.ts';
import { clamp } from '../../ising/numbers.ts';
import { quoted } from '../../platform/file-faults.ts';
import { TooLarge, type Driver, type Model } from '../driver/driver.ts';
import { exactMilli, isInt32 } from '../wire/coefficients.ts';
import { unpackSpins } from '../wire/spins.ts';
import { effortExcess, faultyEdge, fieldExcess, sizeExcess, type Identity } from './capabilities.ts';
import { ExitCode, MinerExit } from './exit.ts';

const SEED_RULE = 'expected a whole number from 0 to 2^64 - 1';
const position = z.uint32();
const beta = z.number().min(0);

const solveRequest = z.strictObject({
  h: z.array(z.number()),
  j: z.array(z.number()),
  edges: z.array(z.tuple([position, position])),
  num_reads: z.int().min(1),
  num_sweeps: z.int().min(0),
  sweeps_per_beta: z.int().min(1),
  beta_range: z.tuple([beta, beta]).nullable().default(null),
  beta_schedule_type: z.enum(['geometric', 'linear']).default('geometric'),
  seed: z.bigint(SEED_RULE).lt(2n ** 64n, SEED_RULE),
});
type Request = z.infer<typeof solveRequest>;

const malformed = (clause: string) => new MinerExit(ExitCode.usage, `The problem is malformed: ${clause}.`);
const beyond = (clause: string) =>
  new MinerExit(ExitCode.beyondSolver, `The problem is beyond this solver: ${clause}.`);

/** A seed has more digits than a double holds, so it is read from its text. */
const keepSeed = (key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown =>
  key === 'seed' && /^\d{1,20}$/.test(source) ? BigInt(source) : value;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''), keepSeed);
  } catch (error) {
    throw malformed(`it is not JSON (${messageOf(error)})`);
  }
}

function readRequest(text: string): Request {
  const { data: request, error } = solveRequest.safeParse(parseJson(text));
  if (error) {
    const { path, message } = error.issues[0]!;
    const clause = message.replace(/^(Invalid input: )?(.)/, (_, __, first: string) => first.toLowerCase());
    throw malformed(path.length === 0 ? clause : `at ${quoted(z.core.toDotPath(path))}, ${clause}`);
  }
  const { j, edges, beta_range, beta_schedule_type } = request;
  if (j.length !== edges.length) throw malformed(`it has ${j.length} couplings for ${edges.length} edges`);
  if (beta_schedule_type === 'geometric' && beta_range?.includes(0))
    throw malformed('a geometric schedule cannot reach a beta of 0');
  return request;
}

const inMilli = (key: string, values: readonly number[]): Int32Array =>
  Int32Array.from(values, (units, i) => {
    const milli = exactMilli(units);
    if (isInt32(milli)) return milli;
    throw beyond(`${key}[${i}] is ${units}, which is not a whole number of thousandths in 32 bits`);
  });

function modelOf({ h, j, edges, num_reads, num_sweeps }: Request, identity: Identity): Model {
  const ends = (side: 0 | 1): Uint32Array => Uint32Array.from(edges, (edge) => edge[side]);
  const graph = { nodes: h.length, heads: ends(0), tails: ends(1) };
  const faulty = faultyEdge(graph);
  if (faulty >= 0) throw malformed(`edges[${faulty}] does not join two different positions of h`);
  const model = { graph, fields: inMilli('h', h), couplings: inMilli('j', j) };
  const excess =
    effortExcess({ reads: num_reads, sweeps: num_sweeps }) ?? sizeExcess(graph, identity) ?? fieldExcess(model);
  if (excess !== undefined) throw beyond(excess);
  return model;
}

/** A linear schedule may begin at 0, which the kernels divide by, and a huge beta would overflow when it is scaled. */
const workable = (value: number): number => clamp(value, 1e-12, 1e12);

/** Returns the answer in pieces, since all the reads of a large model may not fit in one string. */
export async function solve(driver: Driver, identity: Identity, text: string): Promise<Iterable<string>> {
  const started = performance.now();
  const request = readRequest(text);
  const model = modelOf(request, identity);
  const { num_reads, num_sweeps, sweeps_per_beta, beta_range, beta_schedule_type, seed } = request;
  const effort = { reads: num_reads, sweeps: num_sweeps, sweepsPerBeta: sweeps_per_beta };
  const betaRange = beta_range ? ([workable(beta_range[0]), workable(beta_range[1])] as const) : undefined;
  const anneal = { ...effort, seed, betaRange, schedule: beta_schedule_type };

  const sampling = performance.now();
  const { reads } = await driver.sample(model, anneal, new AbortController().signal).catch((error: unknown) => {
    throw error instanceof TooLarge ? new MinerExit(ExitCode.beyondSolver, error.message) : error;
  });
  const ended = performance.now();

  const microseconds = (since: number): number => Math.round(1000 * (ended - since));
  const timing = JSON.stringify({ sample_us: microseconds(sampling), total_us: microseconds(started) });
  const { backend, algorithm } = identity;
  const echo = { backend, algorithm, num_reads, num_sweeps, sweeps_per_beta, beta_range, beta_schedule_type };
  const shared = `"timing":${timing},"sampler":${JSON.stringify(echo).slice(0, -1)},"seed":${seed}}`;
  return reads.values().map(({ spins, energy }, i) => {
    const read = `{"spins":[${unpackSpins(spins, model.graph.nodes).join()}],"energy_milli":${energy},${shared}}`;
    return `${i === 0 ? '[' : ','}${read}${i === reads.length - 1 ? ']\n' : ''}`;
  });
}
