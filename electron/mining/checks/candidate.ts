/** The executable that is being graded. */
import { isDeepStrictEqual, inspect } from 'node:util';
import type { MinerAlgorithm } from '../../api/mining.ts';
import type { MinerProcess } from '../coordinator/miner-process.ts';

export interface Candidate {
  readonly algorithm: MinerAlgorithm;
  start(args: readonly string[], input?: string): MinerProcess;
}

/** Throws if it fails. */
export type Case = (candidate: Candidate) => Promise<unknown>;

export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  const shown = (value: unknown): string => inspect(value, { breakLength: Infinity, compact: true });
  if (!isDeepStrictEqual(actual, expected)) throw new Error(`${what}: ${shown(actual)}, not ${shown(expected)}`);
}

export async function expectExit(miner: MinerProcess, expected: number): Promise<string> {
  const { code, stdout, stderr } = await miner.exited;
  if (code !== expected) throw new Error(`it exited with ${code ?? 'a signal'}, not ${expected}: ${stderr.trim()}`);
  return stdout;
}
