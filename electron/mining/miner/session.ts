/** A miner's one conversation with its coordinator, from Hello to the half-close. */
import { messageOf } from '../../api/refusal.ts';
import type { Hold } from '../../api/yielding.ts';
import type { Driver } from '../driver/driver.ts';
import { GrpcStatus } from '../wire/grpc.ts';
import { PROTOCOL_VERSION, decodeFromCoordinator, type FromCoordinator } from '../wire/messages.ts';
import { RejectReason, RejectReasonSchema, type Capabilities, type Configure, type Job } from '../wire/miner_pb.ts';
import { Admission, Rejection } from './admission.ts';
import { capabilitiesOf, type Identity } from './capabilities.ts';
import { ExitCode, MinerExit } from './exit.ts';
import { Link, type Ending } from './link.ts';
import type { Log } from './log.ts';
import { applySettings, type Settings } from './settings.ts';
import { Tally } from './tally.ts';
import { cacheTopology } from './topology.ts';
import { MAX_TIMER_MS, Workload } from './workload.ts';

const DEFAULT_QUEUE_DEPTH = 3;
const DEFAULT_GRACE_MS = 5000;

/** For the last messages to leave. A coordinator waits twice as long after a grace before it kills. */
const CLOSING_MS = 250;

/** How long a paused miner keeps its jobs, in case the pause is short. */
export const PATIENCE_MS = 10_000;

export interface SessionOptions {
  readonly label: string;
  readonly identity: Identity;
  readonly sweepsPerBeta: number;
  /** From the flags. The coordinator's beat them. */
  readonly settings: Settings;
  readonly onSettings: (settings: Settings) => void;
  readonly log: Log;
}

export class Session implements Disposable {
  readonly tally = new Tally();
  readonly #driver: Driver;
  readonly #options: SessionOptions;
  readonly #link = new Link();
  readonly #admission: Admission;
  readonly #workload: Workload;
  readonly #outcome = Promise.withResolvers<MinerExit | undefined>();
  #state: 'greeting' | 'running' | 'draining' | 'over' = 'greeting';
  #settings: Settings;
  #hasGranted = false;
  #activity: Record<string, string> = { state: 'running' };
  /** It runs while the device is held. */
  #patience: NodeJS.Timeout | undefined;

  constructor(driver: Driver, options: SessionOptions) {
    const { identity, sweepsPerBeta, settings, log } = (this.#options = options);
    this.#driver = driver;
    this.#settings = settings;
    this.#admission = new Admission(identity, sweepsPerBeta);
    const onFault = (error: unknown): void => this.#fault(error);
    this.#workload = new Workload(this.#link, { driver, tally: this.tally, log, onFault });
  }

  /** Resolves after a shutdown, which the signal also asks for. Any other end is a `MinerExit`. */
  async run(address: string, sessionToken: string, signal: AbortSignal): Promise<void> {
    void this.#link.open(address, (bytes) => this.#hear(bytes)).then((ending) => this.#lose(ending));
    const { label: minerId } = this.#options;
    this.#link.send({ case: 'hello', value: { minerId, sessionToken, capabilities: this.#capabilities() } });
    const leave = (): void => void this.#shutDown(0, 0);
    if (signal.aborted) leave();
    signal.addEventListener('abort', leave, { once: true });
    const failure = await this.#outcome.promise;
    if (failure) throw failure;
  }

  /** The session goes on while the device is held. */
  async hold(hold: Hold, reason: string | null): Promise<void> {
    this.#activity = hold === 'running' ? { state: 'running' } : { state: 'paused', reason: reason ?? '' };
    if (hold === 'running') {
      clearInterval(this.#patience);
      this.#patience = undefined;
      this.#workload.refundWithheld();
    } else {
      this.#patience ??= setInterval(() => this.#workload.handBack(), PATIENCE_MS).unref();
    }
    await this.#driver.hold(hold).catch((error: unknown) => this.#fault(error));
  }

  [Symbol.dispose](): void {
    this.#state = 'over';
    clearInterval(this.#patience);
    this.#link[Symbol.dispose]();
    this.#workload.abandon();
  }

  #hear(bytes: Uint8Array): void {
    const { log } = this.#options;
    const message = decodeFromCoordinator(bytes);
    log('trace', `Heard ${message.case ?? 'something'}, of ${bytes.length} bytes.`);
    try {
      if (message.case === undefined) log('warn', 'A damaged or unknown message was skipped.');
      else if (this.#state === 'greeting') this.#greet(message);
      else if (this.#state !== 'over') this.#obey(message);
    } catch (error) {
      this.#fault(error);
    }
  }

  #greet({ case: kind, value }: Exclude<FromCoordinator, { case: undefined }>): void {
    if (kind !== 'welcome') {
      this.#fail(ExitCode.usage, `The coordinator began with ${kind}, not a welcome.`);
    } else if (value.protocolVersion !== PROTOCOL_VERSION) {
      this.#fail(ExitCode.usage, `The coordinator speaks version ${value.protocolVersion}, not ${PROTOCOL_VERSION}.`);
    } else {
      this.#state = 'running';
      this.#options.log('info', 'The coordinator has accepted this miner.');
    }
  }

  #obey(message: FromCoordinator): void {
    switch (message.case) {
      case 'configure':
        this.#configure(message.value);
        break;
      case 'topology':
        this.#admission.topology = cacheTopology(message.value);
        break;
      case 'setTarget':
        this.#admission.target = message.value;
        this.tally.target = message.value.maxEnergyMilli;
        this.#driver.setTarget(message.value.maxEnergyMilli);
        break;
      case 'job':
        this.#take(message.value);
        break;
      case 'cancel':
        this.#workload.cancel(message.value.maxGeneration);
        this.#report();
        break;
      case 'ping':
        this.#report();
        break;
      case 'getCapabilities':
        this.#link.send({ case: 'capabilities', value: this.#capabilities() });
        break;
      case 'shutdown': {
        const grace = Math.min(MAX_TIMER_MS, message.value.graceMs || DEFAULT_GRACE_MS);
        void this.#shutDown(grace - Math.min(grace / 4, CLOSING_MS), grace);
        break;
      }
      default:
        this.#options.log('warn', 'A second welcome was skipped.');
    }
  }

  #configure({ backendToml, queueDepth }: Configure): void {
    const { log, onSettings } = this.#options;
    const settings = (this.#settings = applySettings(this.#settings, backendToml, (text) => log('warn', text)));
    this.#admission.fallbackSweeps = settings.numSweeps ?? this.#admission.fallbackSweeps;
    this.#driver.setScreen(settings.screen);
    onSettings(settings);
    this.#link.send({ case: 'ready', value: {} });
    if (this.#hasGranted) return;
    this.#hasGranted = true;
    // A job for each place of the device, and some waiting to follow. More would only make a cancel slower.
    const credits = Math.max(Math.ceil(1.25 * this.#driver.width), Math.min(8, queueDepth || DEFAULT_QUEUE_DEPTH));
    this.#link.send({ case: 'jobRequest', value: { credits } });
  }

  #take(job: Job): void {
    try {
      if (this.#state === 'draining') throw new Rejection(RejectReason.SHUTTING_DOWN, 'it came after the shutdown');
      this.#workload.start(job, this.#admission.admit(job));
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      const { name } = RejectReasonSchema.value[error.reason]!;
      this.#options.log('warn', `A job was rejected as ${name}: ${error.message}.`);
      this.#workload.refuse(job.jobId, error.reason);
    }
  }

  /** The counts are read as it is written, so that they cover every result that is ahead of it. */
  #report(): void {
    const abandonedGeneration = this.#workload.watermark;
    this.#link.send(() => {
      const { updates, restartedAt } = this.#driver.counts();
      const samplerStats = { ...this.#activity, updates: String(updates), restarted_at_ns: String(restartedAt) };
      const jobsDone = BigInt(this.tally.attempts);
      return { case: 'status', value: { minerId: this.#options.label, jobsDone, abandonedGeneration, samplerStats } };
    });
  }

  #capabilities(): Capabilities {
    return capabilitiesOf(this.#options.identity, this.#driver.width);
  }

  async #shutDown(workMs: number, graceMs: number): Promise<void> {
    if (this.#state === 'draining' || this.#state === 'over') return;
    this.#state = 'draining';
    const end = performance.now() + graceMs;
    await this.#workload.drain(this.#patience ? 0 : workMs);
    this.#finish(undefined, Math.max(CLOSING_MS, end - performance.now()));
  }

  #fault(error: unknown): void {
    this.#fail(ExitCode.fault, `The miner has failed: ${messageOf(error)}`);
  }

  #fail(exitCode: ExitCode, reason: string): void {
    if (this.#state === 'over') return;
    this.#workload.abandon();
    this.#link.send({ case: 'fatal', value: { exitCode, reason, restartRequired: exitCode === ExitCode.fault } });
    this.#finish(new MinerExit(exitCode, reason), DEFAULT_GRACE_MS);
  }

  #lose({ status, cause }: Ending): void {
    const isDenied = status === GrpcStatus.unauthenticated || status === GrpcStatus.permissionDenied;
    // To hang up on a greeting is how a coordinator refuses it.
    const isRefused = isDenied || (status === GrpcStatus.ok && this.#state === 'greeting');
    const what = this.#state === 'greeting' ? 'cannot be reached' : 'was lost';
    const failure = isRefused
      ? new MinerExit(ExitCode.token, 'The coordinator refused this token, id or version.')
      : new MinerExit(ExitCode.fault, `The coordinator ${what}: ${cause}.`);
    this.#finish(this.#state === 'draining' ? undefined : failure, 0);
  }

  /** Only the first ending counts. */
  #finish(failure: MinerExit | undefined, flushMs: number): void {
    if (this.#state === 'over') return;
    this.#state = 'over';
    void this.#link.close(flushMs).then(() => this.#outcome.resolve(failure));
  }
}
