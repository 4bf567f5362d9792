import type { Reply } from '../api/calls.ts';
import type { PracticeRequest } from '../api/mining-desk.ts';
import type { ChildProcess, Launcher } from '../platform/processes.ts';

/** The process says who it is, and answers its one call when it has ended. */
export type PracticeMessage = Reply | { readonly pid: number };
export type PracticeLauncher = Launcher<PracticeMessage>;

const PATIENCE_MS = 3000;

/** The outside of a process that mines for practice. */
export class Practice {
  readonly #process: ChildProcess;
  readonly #ended = Promise.withResolvers<string | null>();
  #pid: number | undefined;
  #isWanted = true;

  constructor(launch: PracticeLauncher, request: PracticeRequest) {
    let failure: string | undefined;
    this.#process = launch({
      onMessage: (message) => {
        if ('pid' in message) return void (this.#pid = message.pid);
        failure = 'error' in message ? message.error.message : 'Practice mining was ended from outside the app.';
        this.#process.kill();
      },
      onExit: (how) => this.#ended.resolve(this.#isWanted ? (failure ?? `The practice miner's process ${how}.`) : null),
    });
    this.#process.send({ id: 1, method: 'practise', params: request });
  }

  get pid(): number | undefined {
    return this.#pid;
  }

  /** Resolves once the process is gone: with a sentence on why, or null if it was stopped. */
  get ended(): Promise<string | null> {
    return this.#ended.promise;
  }

  async stop(): Promise<void> {
    this.#isWanted = false;
    this.#process.send({ id: 2, method: 'stop', params: null });
    const impatience = setTimeout(() => this.#process.kill(), PATIENCE_MS);
    await this.ended;
    clearTimeout(impatience);
  }
}
