import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { Requester } from '../../api/calls.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { Postponed, Refusal, clauseOf, messageOf } from '../../api/refusal.ts';
import type { Progress, WorkbookOrigin, WorkbookState } from '../../api/workbook.ts';
import { throttled } from '../../platform/throttled.ts';
import { Engine } from './engine.ts';
import type { EngineLauncher, EngineProtocol } from './protocol.ts';

/** Faults further apart than this are taken to be unrelated. */
const FAULT_MEMORY_MS = 10 * 60_000;
const FAULTS_BEFORE_CPU = 2;
const FAULTS_BEFORE_GIVING_UP = 4;
/** Acknowledged edits are durable, so an engine that is slow to close can be killed without loss. */
const CLOSE_PATIENCE_MS = 5000;
/** However many people are typing, the window repaints no more often than this. */
const STATE_INTERVAL_MS = 40;

/** Asking these twice does no harm, so they are asked again after a restart. */
const REPEATABLE: ReadonlySet<keyof EngineProtocol> = new Set([
  'workbook.state',
  'workbook.cancel',
  'workbook.trace',
  'workbook.models',
  'checkpoints.list',
  'checkpoints.release',
  'sheet.view',
  'sheet.layout',
  'sheet.cell',
  'sheet.edge',
  'sheet.copy',
  'sheet.summary',
  'sheet.autoSum',
  'sheet.find',
  'sheet.names',
  'sync.hello',
  'sync.missing',
]);

export interface SupervisorOptions {
  readonly launch: EngineLauncher;
  readonly compute: ComputeOptions;
  readonly onProgress: (progress: Progress | null) => void;
  /** The document has changed, by whatever request. */
  readonly onChange?: () => void;
  /** Follows the changes that no reply to one of the user's own edits has told of. */
  readonly onState?: (state: WorkbookState) => void;
  readonly onRestart: (state: WorkbookState) => void;
  /** Sentences for the user on faults and what was done about them. */
  readonly onNotice: (text: string) => void;
}

/** Keeps one workbook open in an engine process, and reopens it from its file whenever that process fails. */
export class Supervisor {
  readonly #options: SupervisorOptions;
  #origin: WorkbookOrigin;
  #compute: ComputeOptions;
  #faultTimes: number[] = [];
  /** The newest process, ready or not. */
  #engine: Engine | undefined;
  /** The process to ask: pending while one starts, rejected once there will be no other. */
  #ready: Promise<Engine>;
  #state: WorkbookState | undefined;
  #readOnlyReason: string | null = null;
  #stopped = false;

  constructor(origin: WorkbookOrigin, options: SupervisorOptions) {
    this.#options = options;
    this.#origin = origin;
    this.#compute = options.compute;
    this.#ready = this.#start();
  }

  /** Resolves once the workbook is open. */
  async ready(): Promise<WorkbookState> {
    await this.#ready;
    return this.state;
  }

  /** The workbook as last reported. */
  get state(): WorkbookState {
    if (!this.#state) throw new Error('the workbook is not open yet');
    return this.#state;
  }

  /** True once closed or given up on. */
  get stopped(): boolean {
    return this.#stopped;
  }

  readonly request: Requester<Omit<EngineProtocol, 'open' | 'close'>> = async (method, params) => {
    for (let isFirst = true; ; isFirst = false) {
      const engine = await this.#ready;
      try {
        const result = await engine.request(method, params);
        if (method === 'workbook.edit' && !('guest' in params))
          this.#remember((result as EngineProtocol['workbook.edit']['result']).state);
        if (method === 'saveAs') this.#remember(result as WorkbookState);
        return result;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        if (this.#stopped) throw new Postponed('The workbook has been closed.');
        // An edit with a ticket is not made twice. It gets only one more try, as it may be what ends the engine.
        const mayRetry = isFirst && 'ticket' in params && params.ticket !== undefined;
        if (!mayRetry && !REPEATABLE.has(method)) {
          throw new Refusal('The engine stopped before it confirmed this change, so check whether it was made.');
        }
      }
    }
  };

  requesterFor(guest: string): Supervisor['request'] {
    return (method, params) => this.request(method, { ...params, guest });
  }

  /** Has every later edit refused with this sentence, by this engine and its successors. */
  restrict(reason: string | null): void {
    if (reason === this.#readOnlyReason) return;
    this.#readOnlyReason = reason;
    this.request('sync.restrict', { reason }).catch(() => {});
  }

  /** Closes the workbook into one self-contained file, or abandons it if it is still opening. */
  async close(): Promise<void> {
    this.#stopped = true;
    const engine = this.#engine;
    if (engine && this.#state) {
      await Promise.race([
        engine.request('close', null).catch(() => {}),
        delay(CLOSE_PATIENCE_MS, null, { ref: false }),
      ]);
    }
    await engine?.stop();
  }

  /** A failure means that the engine is gone, and its restart tells of the state. */
  readonly #refreshState = throttled(
    STATE_INTERVAL_MS,
    async () => {
      // The reply to an edit may still be on its way through promises.
      await nextTurn();
      if ((await this.#ready).revision <= this.state.revision) return;
      this.#remember(await this.request('workbook.state', {}));
      this.#options.onState?.(this.state);
    },
    () => {},
  );

  #remember(state: WorkbookState): void {
    this.#state = state;
    this.#origin = { kind: 'file', path: state.path };
  }

  async #start(fault?: unknown): Promise<Engine> {
    if (fault) this.#countFault(fault);
    const engine = (this.#engine = new Engine(this.#options.launch, this.#options.onProgress, () => {
      this.#options.onChange?.();
      this.#refreshState();
    }));
    try {
      this.#remember(await engine.request('open', { origin: this.#origin, options: this.#compute }));
      if (this.#readOnlyReason !== null) await engine.request('sync.restrict', { reason: this.#readOnlyReason });
    } catch (error) {
      await engine.stop();
      if (this.#stopped) throw new Postponed('The workbook has been closed.');
      if (error instanceof Refusal) throw error;
      return this.#start(error);
    }
    if (fault) {
      const where = this.#compute.cpuReason ? ' on the CPU' : '';
      this.#options.onNotice(
        `The engine stopped (${clauseOf(fault)}) and was restarted${where}. No saved edit was lost.`,
      );
    }
    // Registered before any request, so `#ready` is replaced by the time a failed request looks at it again.
    void engine.ended.then((cause) => (this.#stopped ? undefined : this.#restart(cause)));
    return engine;
  }

  async #restart(fault: Error): Promise<void> {
    this.#ready = this.#start(fault);
    try {
      this.#options.onRestart(await this.ready());
    } catch (error) {
      if (!this.#stopped) this.#options.onNotice(messageOf(error));
      this.#stopped = true;
    }
  }

  #countFault(fault: unknown): void {
    const now = performance.now();
    this.#faultTimes = [...this.#faultTimes.filter((time) => now - time < FAULT_MEMORY_MS), now];
    const faults = this.#faultTimes.length;
    if (faults >= FAULTS_BEFORE_GIVING_UP) {
      const advice = this.#state ? ` Your edits are safe in ${this.#state.path}.` : '';
      throw new Refusal(`The engine failed ${faults} times (${clauseOf(fault)}) and was not started again.${advice}`);
    }
    if (faults >= FAULTS_BEFORE_CPU && this.#compute.backend === 'auto' && !this.#state?.cpuReason) {
      const cpuReason = `The engine failed repeatedly (${clauseOf(fault)}), so this workbook now uses the CPU.`;
      this.#compute = { ...this.#compute, backend: 'cpu', cpuReason };
    }
  }
}
