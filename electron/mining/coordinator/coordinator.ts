/** A coordinator with no chain behind it, for practice, tests and benchmarks. It serves one miner at a time. */
import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { ComputeOptions } from '../../api/devices.ts';
import type { MinerAlgorithm } from '../../api/mining.ts';
import type { Landscape } from '../rules/draw.ts';
import type { Target } from '../rules/target.ts';
import { PROTOCOL_VERSION, TOKEN_VARIABLE, type FromMiner } from '../wire/messages.ts';
import type { Capabilities, Hello, Status } from '../wire/miner_pb.ts';
import { Ledger, type Counts, type Verified } from './ledger.ts';
import { listenForMiners, type Peer } from './listener.ts';
import { MinerProcess } from './miner-process.ts';
import { Violation } from './verification.ts';
import { WorkSource, leaseSize } from './work-source.ts';

const QUEUE_DEPTH = 3;
const CHAIN_PROOF = { minSolutions: 1, minDiversityMilli: 0, maxProofSolutions: 32 };

export interface Plan {
  readonly landscape: Landscape;
  readonly work: 'leases' | 'plain';
  /** In milli. One read strictly below it is a hit. */
  readonly target: bigint;
  /** By default the miner chooses these two. */
  readonly reads?: number | undefined;
  readonly sweeps?: number | undefined;
  readonly backendToml?: string | undefined;
  /** The most jobs of one round to have out. By default every credit is spent. */
  readonly maxOpen?: number | undefined;
}

interface CoordinatorEvents {
  /** Every message, before it is judged. */
  message: [FromMiner];
  result: [Verified];
  violation: [clause: string];
  end: [cleanly: boolean];
}

export class Coordinator extends EventEmitter<CoordinatorEvents> implements AsyncDisposable {
  readonly token = randomBytes(32).toString('hex');
  readonly #plan: Plan;
  readonly #source: WorkSource;
  readonly #ledger: Ledger;
  readonly #cleanup = new AsyncDisposableStack();
  readonly #ready = Promise.withResolvers<Capabilities>();
  /** In the order of the pings and cancels that they answer. */
  readonly #awaitedStatuses: PromiseWithResolvers<Status>[] = [];
  #address = '';
  #miner: { readonly peer: Peer; readonly capabilities: Capabilities; readonly saltRate: () => number } | undefined;
  #target: Target;
  #credits = 0;
  #nextTurn: NodeJS.Immediate | undefined;
  #closing = false;

  static async listen(plan: Plan): Promise<Coordinator> {
    const coordinator = new Coordinator(plan);
    const listener = await listenForMiners((peer) =>
      peer.once('message', (first) => (first.case === 'hello' ? coordinator.#greet(peer, first.value) : peer.hangUp())),
    );
    coordinator.#address = coordinator.#cleanup.use(listener).address;
    return coordinator;
  }

  private constructor(plan: Plan) {
    super();
    this.#plan = plan;
    this.#source = new WorkSource(plan.landscape);
    this.#ledger = new Ledger(plan.landscape);
    this.#target = { ...CHAIN_PROOF, maxEnergyMilli: plan.target };
    // Nobody need be waiting for it.
    this.#ready.promise.catch(() => {});
  }

  get address(): string {
    return this.#address;
  }

  /** Resolves when the miner asks for work, and rejects if one that was spawned here exits first. */
  get ready(): Promise<Capabilities> {
    return this.#ready.promise;
  }

  /** The current round, from 1. */
  get generation(): bigint {
    return this.#source.generation;
  }

  counts(): Counts {
    return { ...this.#ledger.counts };
  }

  /** Starts a miner executable as the network's coordinator does. It is killed when this is disposed of. */
  spawn(
    algorithm: MinerAlgorithm,
    { backend, device }: ComputeOptions,
    { args = [], env = {} }: { args?: readonly string[]; env?: NodeJS.ProcessEnv } = {},
  ): MinerProcess {
    const label = backend === 'cpu' ? 'cpu-0' : `cuda-${device}`;
    const usual = ['--quip-coordinator', this.address, '--miner-id', label, '--log-level', 'info'];
    const variables = { WARPSHEET_BACKEND: backend, [TOKEN_VARIABLE]: this.token, ...env };
    const miner = new MinerProcess(algorithm, [...usual, '--device', String(device), ...args], variables);
    miner.exited.then(
      ({ code, stderr }) => this.#ready.reject(new Error(`The miner exited with ${code}: ${stderr.trim()}`)),
      this.#ready.reject,
    );
    return this.#cleanup.use(miner);
  }

  setTarget(energy: bigint): void {
    this.#target = { ...this.#target, maxEnergyMilli: energy };
    const { reads = 0, sweeps = 0 } = this.#plan;
    this.#miner?.peer.send({ case: 'setTarget', value: { ...this.#target, numReads: reads, numSweeps: sweeps } });
  }

  ping(): Promise<Status> {
    this.#miner?.peer.send({ case: 'ping', value: {} });
    return this.#nextStatus();
  }

  /** Cancels the round and begins another, as a new block does. Resolves with the miner's answer. */
  newRound(): Promise<Status> {
    this.#miner?.peer.send({ case: 'cancel', value: { maxGeneration: this.generation } });
    this.#source.newRound();
    this.#spendCredits();
    return this.#nextStatus();
  }

  /** Resolves once the miner's stream has ended, with whether it was closed cleanly. */
  shutdown(graceMs = 1000): Promise<boolean> {
    this.#closing = true;
    const peer = this.#miner?.peer;
    peer?.send({ case: 'shutdown', value: { graceMs } });
    return new Promise((resolve) => (peer ? peer.once('end', resolve) : resolve(false)));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanup.disposeAsync();
  }

  #nextStatus(): Promise<Status> {
    if (!this.#miner) return Promise.reject(new Error('No miner is connected.'));
    const awaited = Promise.withResolvers<Status>();
    this.#awaitedStatuses.push(awaited);
    return awaited.promise;
  }

  #greet(peer: Peer, { sessionToken, capabilities }: Hello): void {
    if (this.#miner || sessionToken !== this.token || capabilities?.protocolVersion !== PROTOCOL_VERSION) {
      peer.hangUp();
      return;
    }
    const [since, saltsBefore] = [performance.now(), this.counts().salts];
    const saltRate = (): number => (1000 * (this.counts().salts - saltsBefore)) / (performance.now() - since);
    this.#miner = { peer, capabilities, saltRate };
    peer.on('message', (message) => {
      this.emit('message', message);
      try {
        this.#hear(message, capabilities);
      } catch (error) {
        if (!(error instanceof Violation)) throw error;
        this.#ledger.counts.violations++;
        this.emit('violation', error.message);
      }
    });
    peer.on('end', (cleanly) => {
      this.#miner = undefined;
      this.#credits = 0;
      this.#ledger.forgetOpen();
      for (const { reject } of this.#awaitedStatuses.splice(0)) reject(new Error('The miner has gone.'));
      this.emit('end', cleanly);
    });
    peer.send({ case: 'welcome', value: { protocolVersion: PROTOCOL_VERSION } });
    peer.send({ case: 'configure', value: { queueDepth: QUEUE_DEPTH, backendToml: this.#plan.backendToml ?? '' } });
    peer.send(this.#source.topology);
    this.setTarget(this.#target.maxEnergyMilli);
  }

  #hear(message: FromMiner, capabilities: Capabilities): void {
    switch (message.case) {
      case 'ready':
        this.#credits += QUEUE_DEPTH;
        this.#ready.resolve(capabilities);
        break;
      case 'jobRequest':
        if (message.value.credits === 0) throw new Violation('it asked for no credits');
        this.#credits += message.value.credits;
        this.#spendCredits();
        break;
      case 'result':
        this.emit('result', this.#ledger.result(message.value, this.#target));
        break;
      case 'leaseDone':
        this.#ledger.leaseDone(message.value);
        break;
      case 'reject':
        this.#ledger.reject(message.value);
        break;
      case 'status':
        this.#ledger.abandon(message.value.abandonedGeneration);
        this.#awaitedStatuses.shift()?.resolve(message.value);
        break;
      case 'capabilities':
      case 'fatal':
        break;
      default:
        throw new Violation(`it sent ${message.case ?? 'an unknown message'} out of turn`);
    }
  }

  /** One job a turn of the event loop, so that the first is on its way while the rest are drawn. */
  #spendCredits(): void {
    const { work, maxOpen } = this.#plan;
    if (!this.#miner || this.#closing || this.#nextTurn || this.#credits === 0) return;
    if (maxOpen !== undefined && this.#ledger.openIn(this.generation) >= maxOpen) return;
    const { peer, capabilities, saltRate } = this.#miner;
    const salts = BigInt(leaseSize(capabilities.streamWidth, saltRate()));
    const [issued, job] = work === 'plain' ? this.#source.plainJob() : this.#source.lease(salts);
    this.#credits--;
    this.#ledger.issue(issued);
    peer.send(job);
    this.#nextTurn = setImmediate(() => {
      this.#nextTurn = undefined;
      this.#spendCredits();
    });
  }
}
