/**
 * Which processes are Warpsheet's, whoever started them. The app, each job and each miner enrols in its home by holding
 * a lock that bears its process id, and all that descends from it counts as ours too.
 *
 * In a container NVML may name processes by other ids than we know. Other programs can then be told only by counting,
 * so native code leaves a note in the same folder for each CUDA context that it has.
 */
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isLocked, tryLock } from '../platform/file-lock.ts';
import { listFolder } from '../platform/folders.ts';
import { isRunning, parentOf } from '../platform/processes.ts';

const folderIn = (home: string): string => join(home, 'processes');

/** Comes before the process opens a GPU. One that cannot write to its home goes on as a stranger. */
export function enrol(home: string): Disposable {
  const folder = folderIn(home);
  const lock = join(folder, String(process.pid));
  const enrolment = new DisposableStack();
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder)) if (!isRunning(parseInt(name))) rmSync(join(folder, name), { force: true });
    enrolment.use(tryLock(lock, 100));
    process.env.WARPSHEET_CONTEXT_NOTES = folder;
  } catch {
    // It is then given way to like any other program.
  }
  return enrolment;
}

/** Our processes at one moment. */
export interface OwnProcesses {
  readonly includes: (pid: number) => boolean;
  /** Those that have a CUDA context on the GPU. */
  on(uuid: string): number[];
}

export function ownProcesses(home: string): OwnProcesses {
  const folder = folderIn(home);
  const names = listFolder(folder);
  const isEnrolled = (pid: number): boolean => names.includes(String(pid)) && isLocked(join(folder, String(pid)));
  const includes = (pid: number | undefined): boolean => !!pid && (isEnrolled(pid) || includes(parentOf(pid)));
  return {
    includes,
    on: (uuid) =>
      names
        .filter((name) => name.endsWith(`.${uuid}`))
        .map((name) => parseInt(name))
        .filter(includes),
  };
}
