import type { ComputeOptions } from '../api/devices.ts';
import { messageOf } from '../api/refusal.ts';
import { SEARCH_SELF_TESTS } from '../covering/checks/search.ts';
import { FIELD_SELF_TESTS } from '../covering/checks/selftest.ts';
import { settleBackend } from '../devices/inventory.ts';
import { ISING_SELF_TESTS } from '../ising/checks/selftest.ts';
import { CONFORMANCE_SELF_TESTS } from '../mining/checks/conformance.ts';
import { DRIVER_SELF_TESTS } from '../mining/driver/checks/selftest.ts';
import { POPULATION_SELF_TESTS } from '../optimize/population/selftest.ts';
import { ANNEALING_SELF_TESTS } from '../optimize/anneal/selftest.ts';
import { SHEET_SELF_TESTS } from '../workbook/checks/selftest.ts';
import { FAULT_SELF_TESTS } from './faults/selftest.ts';
import { report, type OutputOptions } from './output.ts';
import { selectByPrefix } from './selection.ts';
import { YIELD_SELF_TESTS } from './yielding/selftest.ts';

/** Releasing the GPU comes first, while no engine can be holding it. */
const SELF_TESTS = {
  ...YIELD_SELF_TESTS,
  ...SHEET_SELF_TESTS,
  ...ISING_SELF_TESTS,
  ...ANNEALING_SELF_TESTS,
  ...FIELD_SELF_TESTS,
  ...SEARCH_SELF_TESTS,
  ...POPULATION_SELF_TESTS,
  ...DRIVER_SELF_TESTS,
  ...CONFORMANCE_SELF_TESTS,
  ...FAULT_SELF_TESTS,
};

interface Outcome {
  readonly name: string;
  readonly outcome: 'passed' | 'failed' | 'skipped';
  readonly detail: string;
}

export async function selftest(prefix: string | undefined, options: ComputeOptions & OutputOptions): Promise<void> {
  // Left to choose, the engine would keep work as small as this on the CPU.
  const backend = settleBackend(options).backend === 'cpu' ? 'cpu' : 'cuda';
  const checks: Outcome[] = [];
  for (const [name, test] of selectByPrefix('self-test', SELF_TESTS, prefix)) {
    let outcome: Outcome;
    try {
      const result = await test({ backend, device: options.device });
      outcome =
        typeof result === 'string'
          ? { name, outcome: 'passed', detail: result }
          : { name, outcome: 'skipped', detail: result.skipped };
    } catch (error) {
      outcome = { name, outcome: 'failed', detail: messageOf(error) };
    }
    console.error(`${outcome.outcome.padEnd(8)}${name}: ${outcome.detail}`);
    checks.push(outcome);
  }

  const count = (outcome: Outcome['outcome']): number => checks.filter((check) => check.outcome === outcome).length;
  const [passed, failed, skipped] = [count('passed'), count('failed'), count('skipped')];
  report(options, { backend, passed, failed, skipped, checks }, () => [
    `${backend}: ${passed} passed, ${failed} failed, ${skipped} skipped`,
  ]);
  if (failed > 0) process.exitCode = 1;
}
