/** Mining with no network and no reward: a miner and our own coordinator in one process, over a real socket. */
import type { Backend, ComputeOptions } from '../api/devices.ts';
import type { MinerAlgorithm, MinerStatus } from '../api/mining.ts';
import { settleBackend } from '../devices/inventory.ts';
import { zephyrGraph } from '../ising/generated.ts';
import { counted } from '../platform/file-faults.ts';
import { Random } from '../workbook/numeric/random.ts';
import { Coordinator, type Plan } from './coordinator/coordinator.ts';
import { spinGlassOn } from './coordinator/work-source.ts';
import { sizeExcess } from './miner/capabilities.ts';
import { withDriver } from './miner/device.ts';
import { ExitCode, MinerExit, refusingWith } from './miner/exit.ts';
import { stderrLog, type Log } from './miner/log.ts';
import { runMiner, type MinerOptions } from './miner/miner.ts';
import { estimatedEnergy } from './rules/adaptive.ts';
import { MILLI } from './wire/coefficients.ts';

const ROUND_MS = 30_000;
const PROGRESS_MS = 5000;

interface Course {
  readonly size: number;
  readonly nodes: number;
  readonly reads: number;
  readonly sweeps: number;
  /** Of the target, as `estimatedEnergy` takes it. A few problems in a hundred or in a thousand reach it. */
  readonly depth: number;
}

/** With msa, a GPU gets problems of the network's size and effort. */
function courseFor(backend: Backend, algorithm: MinerAlgorithm): Course {
  if (backend === 'cpu') return { size: 3, nodes: 320, reads: 32, sweeps: 512, depth: 0.75 };
  return { size: 12, nodes: 4577, reads: 128, sweeps: algorithm === 'msa' ? 29_568 : 1024, depth: 0.7447 };
}

export function practicePlan(backend: Backend, algorithm: MinerAlgorithm): Plan {
  const { size, nodes, reads, sweeps, depth } = courseFor(backend, algorithm);
  const landscape = spinGlassOn(zephyrGraph(size, nodes, new Random(1)));
  const energy = estimatedEnergy({ nodes, edges: landscape.graph.heads.length, ...landscape }, depth);
  return { landscape, work: 'leases', target: BigInt(MILLI * Math.round(energy)), reads, sweeps };
}

export interface PracticeOptions extends Omit<MinerOptions, keyof ComputeOptions | 'label' | 'log'> {
  /** Unlike a real miner's, `auto` falls back to the CPU. */
  readonly compute: ComputeOptions;
  readonly label?: string | undefined;
  readonly log?: Log;
  /** By default it goes on until the signal. */
  readonly seconds?: number | undefined;
}

/** Here `jobs` and `hits` are those that the coordinator verified. */
export type PracticeResult = MinerStatus & { readonly cpuReason: string | null };

export async function minePractice(options: PracticeOptions, signal: AbortSignal): Promise<PracticeResult> {
  const { algorithm, compute, seconds, log = stderrLog('warn') } = options;
  const { cpuReason } = refusingWith(ExitCode.noDevice, () => settleBackend(compute));
  const backend = cpuReason === null ? 'cuda' : 'cpu';
  if (cpuReason !== null) log('info', `Practice is on the CPU, with a small graph. ${cpuReason}`);
  const miner = { ...options, backend, device: compute.device, label: options.label ?? 'practice', log } as const;
  const plan = practicePlan(backend, algorithm);
  const excess = sizeExcess(plan.landscape.graph, miner);
  if (excess !== undefined) throw new MinerExit(ExitCode.usage, `The practice graph is too large: ${excess}.`);

  return withDriver(miner, async (driver) => {
    await using coordinator = await Coordinator.listen(plan);
    const over = new AbortController();
    coordinator.on('violation', (clause) => over.abort(new Error(`the miner broke the contract: ${clause}`)));
    using _limit = seconds === undefined ? undefined : setTimeout(() => over.abort(null), 1000 * seconds);
    // These fail only once the miner has gone, and it is the miner that says why.
    using _rounds = setInterval(() => void coordinator.newRound().catch(() => {}), ROUND_MS);
    const narrate = async (): Promise<void> => {
      const { jobsDone } = await coordinator.ping();
      const { results, hits, best } = coordinator.counts();
      const done = `${counted(Number(jobsDone))} salts, ${counted(results)} solved, ${counted(hits)} hits`;
      log('info', `Practice: ${done}; the best energy is ${best ?? 'unknown'}, for a target of ${plan.target}.`);
    };
    using _progress = setInterval(() => void narrate().catch(() => {}), PROGRESS_MS);

    const connection = { address: coordinator.address, token: coordinator.token, isPractice: true };
    const status = await runMiner(driver, connection, miner, AbortSignal.any([signal, over.signal]));
    if (over.signal.reason instanceof Error) throw over.signal.reason;
    const { results, hits } = coordinator.counts();
    return { ...status, jobs: results, hits, cpuReason };
  });
}
