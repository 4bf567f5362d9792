/** Lets a kind of job run as a campaign, whenever its compute options ask for that. */
import { checkedQueue } from '../../api/cluster.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import type { NewJob, Plan, Sense } from '../../api/jobs.ts';
import { Refusal } from '../../api/refusal.ts';
import type { JobKind, Problem, Search, Settings, Start } from '../../jobs/kind.ts';
import { serverOf } from '../../jobs/queue-passwords.ts';
import { Campaign } from '../campaign.ts';
import type { Division } from '../division.ts';
import { isLedger } from '../ledger.ts';
import { MAX_PARCEL_BYTES } from '../queue/layout.ts';
import { QueueTransport } from '../queue/queue-transport.ts';
import { LocalTransport } from '../slots/local-transport.ts';
import { placesFor } from '../slots/places.ts';

export interface Divisible {
  readonly title: string;
  readonly input: Uint8Array;
  readonly division: Division;
  /** Refuses what cannot be sent to other machines. */
  senseOnQueue(settings: Settings): Sense;
  /** For one task on a device of this machine. */
  planHere(settings: Settings, compute: ComputeOptions): Plan;
}

export function planCampaign(problem: Divisible, settings: Settings, compute: ComputeOptions): Plan {
  const { queue, allGpus, slots } = compute.spread ?? {};
  if (queue === undefined) {
    const places = placesFor(compute);
    const plan = problem.planHere(settings, places[0]!.compute);
    return { ...plan, facts: { ...plan.facts, slots: places.length }, isCampaign: true };
  }
  if (allGpus === true || slots !== undefined) {
    throw new Refusal('On a queue the workers choose their own devices and slots, so start one on this machine too.');
  }
  if (problem.input.length > MAX_PARCEL_BYTES) {
    throw new Refusal(`A queue takes files of up to ${MAX_PARCEL_BYTES / 2 ** 20} MiB.`);
  }
  const backend = compute.backend === 'cuda' ? 'cuda' : 'cpu';
  const facts = { queue: checkedQueue(queue).address };
  return { sense: problem.senseOnQueue(settings), backend, cpuReason: null, facts, isCampaign: true };
}

export function startCampaign(problem: Divisible, settings: Settings, compute: ComputeOptions, start: Start): Search {
  const { title, input, division } = problem;
  const plan = planCampaign(problem, settings, compute);
  const queue = compute.spread?.queue;
  const transport =
    queue === undefined
      ? new LocalTransport(placesFor(compute), input)
      : new QueueTransport(serverOf(queue), compute.backend, input);
  return new Campaign({ title, division, settings, compute, plan, start, transport });
}

export type Divider = (problem: Problem, reading: NewJob['reading']) => Pick<Divisible, 'division' | 'senseOnQueue'>;

export const spreading = (kind: JobKind, divide: Divider): JobKind => ({
  ...kind,
  parse(input, title, reading, onProgress): Problem {
    const problem = kind.parse(input, title, reading, onProgress);
    const divisible = { title, input, ...divide(problem, reading), planHere: problem.plan.bind(problem) };
    return {
      facts: problem.facts,
      notes: problem.notes,
      settle: problem.settle.bind(problem),
      inspect: problem.inspect.bind(problem),
      compare: problem.compare.bind(problem),
      write: problem.write.bind(problem),
      rows: problem.rows.bind(problem),
      plan: (settings, compute) =>
        compute.spread ? planCampaign(divisible, settings, compute) : problem.plan(settings, compute),
      start(settings, compute, start) {
        if (compute.spread) return startCampaign(divisible, settings, compute, start);
        // A campaign that is resumed on one device goes on from its best.
        return problem.start(settings, compute, isLedger(start.state) ? { ...start, state: undefined } : start);
      },
    };
  },
});
