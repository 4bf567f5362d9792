/** The cases by which the network grades `--capabilities` and `--solve`. */
import { z } from 'zod';
import { MILLI } from '../wire/coefficients.ts';
import { expectEqual, expectExit, type Candidate, type Case } from './candidate.ts';

const advertised = z.object({
  backend: z.string(),
  algorithm: z.string(),
  features: z.array(z.string()),
  maxDegree: z.int().default(0),
  maxLocalFieldMilli: z.int().default(0),
  exactResolutionMilli: z.int().default(0),
});
export type Advertised = z.infer<typeof advertised>;

const answer = z.array(
  z.object({
    spins: z.array(z.literal([-1, 1])),
    energy_milli: z.int(),
    timing: z.object({ sample_us: z.int(), total_us: z.int() }),
    sampler: z.unknown(),
  }),
);

const RING = Array.from({ length: 8 }, (_, node) => node);
const BASE = {
  h: RING.map((node): number => (node === 0 ? 1 : 0)),
  j: RING.map((edge): number => (edge % 2 === 0 ? 1 : -1)),
  edges: RING.map((node) => [node, (node + 1) % RING.length]),
  num_reads: 4,
  num_sweeps: 64,
  sweeps_per_beta: 1,
  beta_range: null,
  seed: 281474976723001,
};
type Changes = Partial<typeof BASE> & { beta_schedule_type?: string };

export async function readCapabilities(candidate: Candidate): Promise<Advertised> {
  return advertised.parse(JSON.parse(await expectExit(candidate.start(['--capabilities']), 0)));
}

async function solved(candidate: Candidate, { backend, algorithm }: Advertised, changes: Changes): Promise<unknown> {
  const request = { ...BASE, ...changes };
  const { h, j, edges, ...sampler } = request;
  const reads = answer.parse(JSON.parse(await expectExit(candidate.start(['--solve'], JSON.stringify(request)), 0)));
  expectEqual('the number of reads', reads.length, request.num_reads);
  for (const { spins, energy_milli, timing, sampler: echo } of reads) {
    const terms = [
      ...h.map((field, node) => Math.round(MILLI * field) * spins[node]!),
      ...edges.map(([u, v], edge) => Math.round(MILLI * j[edge]!) * spins[u!]! * spins[v!]!),
    ];
    expectEqual('the number of spins', spins.length, h.length);
    expectEqual(
      'an energy',
      energy_milli,
      terms.reduce((sum, term) => sum + term, 0),
    );
    expectEqual('whether sampling fits in the whole time', timing.sample_us <= timing.total_us, true);
    expectEqual('the sampler', echo, { backend, algorithm, beta_schedule_type: 'geometric', ...sampler });
  }
  return reads.map(({ spins, energy_milli }) => [spins, energy_milli]);
}

function refuses(code: number, input: string | object): Case {
  const text = typeof input === 'string' ? input : JSON.stringify({ ...BASE, ...input });
  return async (candidate) => expectEqual('its output', await expectExit(candidate.start(['--solve'], text), code), '');
}

const star = (leaves: number): Changes => ({
  h: Array<number>(leaves + 1).fill(0),
  j: Array<number>(leaves).fill(1),
  edges: Array.from({ length: leaves }, (_, leaf) => [0, leaf + 1]),
});

/** A limit that is not advertised has no cases. */
export function solveCases(capabilities: Advertised): Record<string, Case> {
  const { features, maxDegree, maxLocalFieldMilli, exactResolutionMilli } = capabilities;
  const solves =
    (changes: Changes): Case =>
    (candidate) =>
      solved(candidate, capabilities, changes);
  const limit = (name: string, inside: Changes, outside: Changes) => ({
    [`${name}-limit-inside`]: solves(inside),
    [`${name}-limit-outside`]: refuses(65, outside),
  });

  const step = exactResolutionMilli || 1;
  const pair = (fieldMilli: number): Changes => ({ h: [fieldMilli / MILLI, 0], j: [step / MILLI], edges: [[0, 1]] });
  const field = maxLocalFieldMilli - (maxLocalFieldMilli % step);
  const isExact = features.includes('exact-coefficients') && exactResolutionMilli > 0;
  const linear = { beta_schedule_type: 'linear' };
  return {
    'solve, and same-seed': async (candidate) => {
      const first = await solved(candidate, capabilities, {});
      expectEqual('the reads of a second process', await solved(candidate, capabilities, {}), first);
    },
    'malformed-json': refuses(64, 'not json'),
    'unknown-key': refuses(64, { num_sweep: 64 }),
    'missing-key': refuses(64, { seed: undefined }),
    'self-loop': refuses(64, {
      j: [1, 1],
      edges: [
        [0, 1],
        [1, 1],
      ],
    }),
    'endpoint-out-of-range': refuses(64, { j: [1], edges: [[0, 8]] }),
    'couplings-mismatch': refuses(64, { j: [1] }),
    'zero-reads': refuses(64, { num_reads: 0 }),
    'zero-sweeps-per-beta': refuses(64, { sweeps_per_beta: 0 }),
    'unknown-schedule': refuses(64, { beta_schedule_type: 'cosine' }),
    'linear-schedule': features.includes('linear-schedule') ? solves(linear) : refuses(64, linear),
    ...(maxDegree > 0 && limit('degree', star(maxDegree), star(maxDegree + 1))),
    ...(field > 0 && field < 2 ** 31 && limit('field', pair(field - step), pair(field))),
    ...(isExact && limit('resolution', pair(step), pair(step === 1 ? 1.5 : step + 1))),
  };
}
