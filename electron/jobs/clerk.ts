import type { Requester } from '../api/calls.ts';
import { WorkerProcess, type WorkerLauncher, type WorkerProtocol } from './worker-process.ts';

const IDLE_MS = 30_000;

/** A process for reading problems, which may take long and use much memory. It is there only while it is wanted. */
export class Clerk {
  readonly #start: () => WorkerProcess;
  #worker: WorkerProcess | undefined;
  #pending = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(launch: WorkerLauncher, onProgress?: (fraction: number) => void) {
    this.#start = () => new WorkerProcess(launch, onProgress);
  }

  readonly request: Requester<WorkerProtocol> = async (method, params) => {
    clearTimeout(this.#idleTimer);
    if (this.#worker?.isGone !== false) this.#worker = this.#start();
    this.#pending++;
    try {
      return await this.#worker.request(method, params);
    } finally {
      if (--this.#pending === 0) this.#idleTimer = setTimeout(() => void this.dismiss(), IDLE_MS).unref();
    }
  };

  /** Fails the requests that are under way. */
  async dismiss(): Promise<void> {
    await this.#worker?.kill();
  }
}
