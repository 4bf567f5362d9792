import { Caller, type Requester } from '../../api/calls.ts';
import type { Progress } from '../../api/workbook.ts';
import type { ChildProcess } from '../../platform/processes.ts';
import type { EngineLauncher, EngineProtocol } from './protocol.ts';

/** One life of the engine process. Its first fault ends it, because a CUDA fault poisons the whole process. */
export class Engine {
  /** Resolves with the cause once the process is gone, and its lock on the file with it. */
  readonly ended: Promise<Error>;
  /** Of the latest change that it has told of. */
  revision = 0;
  readonly #process: ChildProcess;
  readonly #caller: Caller<EngineProtocol>;
  #cause: Error | undefined;

  constructor(launch: EngineLauncher, onProgress: (progress: Progress | null) => void, onChange: () => void) {
    const ended = Promise.withResolvers<Error>();
    this.ended = ended.promise;

    let busy = false;
    const report = (progress: Progress | null) => {
      if (busy || progress) onProgress(progress);
      busy = progress !== null;
    };

    this.#caller = new Caller((call) => {
      if (!this.#cause) this.#process.send(call);
    });
    this.#process = launch({
      onMessage: (message) => {
        if (this.#cause) return;
        if ('progress' in message) {
          report(message.progress);
        } else if ('revision' in message) {
          this.revision = message.revision;
          onChange();
        } else if ('error' in message && message.error.kind === 'fault') {
          this.#kill(new Error(message.error.message));
        } else {
          report(null);
          this.#caller.settle(message);
        }
      },
      onExit: (how) => {
        this.#cause ??= new Error(`its process ${how}`);
        report(null);
        ended.resolve(this.#cause);
        this.#caller.abandon(this.#cause);
      },
    });
  }

  /** Rejects with a `Refusal` if the engine lives on, and with anything else only after it has ended. */
  readonly request: Requester<EngineProtocol> = async (method, params) => {
    if (this.#cause) throw await this.ended;
    return this.#caller.request(method, params);
  };

  async stop(): Promise<void> {
    this.#kill(new Error('it was stopped'));
    await this.ended;
  }

  #kill(cause: Error): void {
    if (this.#cause) return;
    this.#cause = cause;
    this.#process.kill();
  }
}
