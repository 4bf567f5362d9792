import { Caller, type Reply, type Requester } from '../api/calls.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type {
  Branch,
  CheckpointRef,
  Continuation,
  ExportFormat,
  Facts,
  Inspection,
  NewJob,
  Preview,
  Row,
  Started,
} from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import type { ChildProcess, Launcher } from '../platform/processes.ts';
import type { Ending } from './runner.ts';

export interface WorkerProtocol {
  /** These four answer once the job is stored and can be steered. */
  start: { params: NewJob; result: Started };
  branch: { params: Branch; result: Started };
  resume: { params: Continuation; result: Started };
  recover: { params: { id: string }; result: Started };
  /** Fails as the job does. */
  awaitEnd: { params: null; result: Ending };
  interrupt: { params: null; result: null };

  preview: { params: NewJob; result: Preview };
  capacity: { params: { kind: string; compute: ComputeOptions; measure: boolean }; result: unknown };
  inspect: { params: CheckpointRef; result: Inspection };
  compare: { params: { first: CheckpointRef; second: CheckpointRef }; result: string };
  rows: { params: CheckpointRef; result: readonly Row[] };
  write: { params: CheckpointRef & { format: ExportFormat; more: Facts }; result: readonly string[] };
  export: { params: CheckpointRef & { path: string; format: ExportFormat }; result: null };
  exportModel: { params: { job: NewJob; path: string; format: string }; result: null };
}

/** A reply, or how much of a previewed file has been read. */
export type WorkerMessage = Reply | { readonly fraction: number };
export type WorkerLauncher = Launcher<WorkerMessage>;

/** The process was gone before it answered. */
export class WorkerLost extends Refusal {}

/** The outside of a job process. */
export class WorkerProcess {
  readonly #process: ChildProcess;
  readonly #caller: Caller<WorkerProtocol>;
  readonly #exited = Promise.withResolvers<WorkerLost>();
  #isGone = false;

  constructor(launch: WorkerLauncher, onProgress?: (fraction: number) => void) {
    this.#caller = new Caller((call) => this.#process.send(call));
    this.#process = launch({
      onMessage: (message) => ('fraction' in message ? onProgress?.(message.fraction) : this.#caller.settle(message)),
      onExit: (how) => {
        const loss = new WorkerLost(`The job's process ${how}.`);
        this.#isGone = true;
        this.#exited.resolve(loss);
        this.#caller.abandon(loss);
      },
    });
  }

  get isGone(): boolean {
    return this.#isGone;
  }

  readonly request: Requester<WorkerProtocol> = async (method, params) => {
    if (this.#isGone) throw await this.#exited.promise;
    return this.#caller.request(method, params);
  };

  async kill(): Promise<void> {
    if (!this.#isGone) this.#process.kill();
    this.#isGone = true;
    await this.#exited.promise;
  }
}
