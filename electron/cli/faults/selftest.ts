/** What follows a fault or a lack of memory on the real GPU. The faults are injected into child processes. */
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import { EARLY_TRAP, footballPool, jobFallsBack, jobResumes, maxCut, type Posing } from './jobs.ts';
import { sheetFallsBack, sheetRefuses, sheetRestarts } from './sheet.ts';

/** The scenes mostly wait for processes to start, so they run side by side. Each has cleared up before any failure is thrown. */
const together =
  (finding: string, scenes: (device: number) => Promise<void>[]): SelfTest =>
  async ({ backend, device }) => {
    if (backend === 'cpu') return { skipped: 'it needs a GPU' };
    const playing = scenes(device);
    await Promise.allSettled(playing);
    await Promise.all(playing);
    return finding;
  };

const ofJob = (pose: Posing): SelfTest =>
  together(
    'with auto a job goes on with the CPU and says why, and with cuda it fails and resumes; its best is kept',
    (device) => [
      jobFallsBack(pose, device, EARLY_TRAP, /^The GPU failed while .* last checkpoint on the CPU/),
      jobFallsBack(pose, device, 'allocation:2', /out of memory/),
      jobResumes(pose, device),
    ],
  );

export const FAULT_SELF_TESTS = {
  'faults.sheet': together(
    'a poisoned engine restarts with every edit; auto moves to the CPU and says why, and cuda does not',
    (device) => [
      sheetRestarts(device),
      sheetFallsBack(device, 'trap:10', /^The engine failed repeatedly \(The GPU/),
      sheetFallsBack(device, 'allocation:2', /out of memory/),
      sheetRefuses(device),
    ],
  ),
  'faults.ising': ofJob(maxCut),
  'faults.covering': ofJob(footballPool),
};
