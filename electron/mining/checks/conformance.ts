/** The network's conformance suite, rebuilt from its description and run against our real executables. */
import { mkdtempDisposableSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ComputeOptions } from '../../api/devices.ts';
import { MINER_ALGORITHMS, type MinerAlgorithm } from '../../api/mining.ts';
import { messageOf } from '../../api/refusal.ts';
import { MinerProcess } from '../coordinator/miner-process.ts';
import { TOKEN_VARIABLE } from '../wire/messages.ts';
import type { Candidate } from './candidate.ts';
import { CONVERSATIONS } from './conversation.ts';
import { TOKEN } from './script.ts';
import { readCapabilities, solveCases } from './solve-cases.ts';

const RUN_LIMIT_MS = 120_000;

/** Each holds a CUDA context, and a small card has room for few. */
const MAX_PROCESSES = 4;

/** Throws with every case that failed. */
export async function checkConformance(algorithm: MinerAlgorithm, compute: ComputeOptions): Promise<string> {
  // In the user's own home, these miners would be listed, and might be paused.
  using home = mkdtempDisposableSync(join(tmpdir(), 'warpsheet-conformance-'));
  const env = { WARPSHEET_HOME: home.path, WARPSHEET_BACKEND: compute.backend, [TOKEN_VARIABLE]: TOKEN };
  const device = compute.device === 0 ? [] : ['--device', String(compute.device)];
  const candidate: Candidate = {
    algorithm,
    start(args, input) {
      const miner = new MinerProcess(algorithm, [...args, ...device], env, input);
      setTimeout(() => miner.child.kill('SIGKILL'), RUN_LIMIT_MS).unref();
      return miner;
    },
  };

  const cases = Object.entries({ ...CONVERSATIONS, ...solveCases(await readCapabilities(candidate)) });
  const queue = cases.values();
  const failures: string[] = [];
  const work = async (): Promise<void> => {
    for (const [name, run] of queue)
      await run(candidate).catch((error: unknown) => failures.push(`${name}: ${messageOf(error)}`));
  };
  await Promise.all(Array.from({ length: Math.min(MAX_PROCESSES, availableParallelism()) }, work));
  if (failures.length > 0) throw new Error(failures.join('; '));
  return `${cases.length} cases, on warpsheet-miner-${algorithm}`;
}

export const CONFORMANCE_SELF_TESTS = Object.fromEntries(
  MINER_ALGORITHMS.map((algorithm) => [
    `mining.conformance.${algorithm}`,
    (compute: ComputeOptions) => checkConformance(algorithm, compute),
  ]),
);
