/** A real session on a real socket, between a scripted coordinator and a driver that the test works by hand. */
import { onTestFinished } from 'vitest';
import { Script, TOKEN, hashOf, modelOf, nameOf, type JobChanges } from '../../../electron/mining/checks/script.ts';
import type { Anneal, Driver, Lease, LeaseListener, Model } from '../../../electron/mining/driver/driver.ts';
import type { Sampled, ScreenSettings } from '../../../electron/mining/driver/driver.ts';
import type { MinerExit } from '../../../electron/mining/miner/exit.ts';
import { Session } from '../../../electron/mining/miner/session.ts';
import type { ToMiner } from '../../../electron/mining/wire/messages.ts';
import { JobKind, RejectReasonSchema } from '../../../electron/mining/wire/miner_pb.ts';

export const PAIR = modelOf([1000, -1000], [500], [0], [1]);
export const ANSWER: Sampled = { reads: [{ spins: Uint8Array.of(2), energy: -2500n }], deviceMicroseconds: 7.4 };

export const TOPOLOGY = {
  hash: hashOf(1),
  nodes: [7, 3],
  edges: { u: [3], v: [7] },
  allowedHMilli: [0],
  allowedJMilli: [-1000, 1000],
};
export const TARGET = { maxEnergyMilli: -2000n, maxProofSolutions: 32 };
export const GENERATOR = {
  algorithm: 1,
  topologyHash: hashOf(1),
  lastProofBlockHash: hashOf(2),
  minerAccount: hashOf(3),
  baseSalt: hashOf(4),
  saltStart: 5n,
  saltCount: 100n,
} as const;

export const leaseJob = (name: string, changes: JobChanges = {}): ToMiner => ({
  case: 'job',
  value: { jobId: Buffer.from(name), kind: JobKind.ISING_GENERATE, generation: 2n, generator: GENERATOR, ...changes },
});

export const WELCOME: ToMiner = { case: 'welcome', value: { protocolVersion: 2 } };
export const PING: ToMiner = { case: 'ping', value: {} };

type Call<T> = PromiseWithResolvers<T> & { signal: AbortSignal };

function callWith<T>(signal: AbortSignal): Call<T> {
  const call = { ...Promise.withResolvers<T>(), signal };
  signal.addEventListener('abort', () => call.reject(signal.reason));
  return call;
}

export class ManualDriver implements Driver {
  readonly backend = 'cpu';
  readonly deviceName = 'by hand';
  readonly width = 5;
  readonly samples: (Call<Sampled> & { model: Model; anneal: Anneal })[] = [];
  readonly leases: (Call<undefined> & { lease: Lease; listener: LeaseListener })[] = [];
  readonly told: unknown[] = [];

  sample(model: Model, anneal: Anneal, signal: AbortSignal) {
    this.samples.push({ ...callWith<Sampled>(signal), model, anneal });
    return this.samples.at(-1)!.promise;
  }

  mine(lease: Lease, listener: LeaseListener, signal: AbortSignal) {
    this.leases.push({ ...callWith<undefined>(signal), lease, listener });
    return this.leases.at(-1)!.promise;
  }

  setTarget = (energy: bigint) => void this.told.push(energy);
  setScreen = (screen: ScreenSettings) => void this.told.push(screen);
  hold = async (hold: string) => void this.told.push(hold);
  counts = () => ({ updates: 0 }) as ReturnType<Driver['counts']>;
  async [Symbol.asyncDispose]() {}
}

/** The miner has said hello, and no more. */
export async function greetedSession() {
  const script = await Script.listen(60_000);
  const driver = new ManualDriver();
  const logged: string[] = [];
  const interrupt = new AbortController();
  const session = new Session(driver, {
    label: 'test-0',
    identity: { algorithm: 'sa', backend: 'cpu' },
    sweepsPerBeta: 1,
    settings: { yielding: false, utilization: 100, screen: {} },
    onSettings: () => {},
    log: (level, message) => void (level === 'warn' && logged.push(message)),
  });
  onTestFinished(() => [session, script].forEach((part) => part[Symbol.dispose]()));
  const exitCode = session.run(script.address, TOKEN, interrupt.signal).then(
    () => 0,
    ({ code }: MinerExit) => code,
  );
  await script.until('a hello', () => script.heard[0]);

  let read = script.heard.length;
  /** What has been heard since the last call, in brief, without the statuses. */
  const transcript = (): string[] =>
    script.heard.slice(read, (read = script.heard.length)).flatMap(({ case: kind, value }) => {
      if (kind === 'jobRequest') return `credits ${value.credits}`;
      if (kind === 'result') return `result ${nameOf(value)}`;
      if (kind === 'reject') return `reject ${nameOf(value)} ${RejectReasonSchema.value[value.reason]!.name}`;
      if (kind === 'leaseDone') return `done ${nameOf(value)} ${value.saltsDone}`;
      if (kind === 'fatal') return `fatal ${value.exitCode}${value.restartRequired ? ' restart' : ''}`;
      return kind === 'status' ? [] : String(kind);
    });

  /** Sends the messages, and returns all that came before the answer to a ping behind them. */
  async function exchange(...messages: ToMiner[]): Promise<string[]> {
    const answers = script.all('status').length + messages.filter((message) => message.case === 'cancel').length;
    script.send(...messages, PING);
    await script.until('a status', () => script.all('status')[answers]);
    return transcript();
  }

  /** All that came before the stream closed, and the exit code. */
  async function ending(): Promise<unknown[]> {
    await script.until('a half-close', () => script.closedCleanly);
    return [...transcript(), await exitCode];
  }

  return { script, driver, session, logged, interrupt, exitCode, exchange, ending };
}

/** The miner is configured, and has a topology and a target. */
export async function runningSession() {
  const rig = await greetedSession();
  await rig.exchange(
    WELCOME,
    { case: 'configure', value: {} },
    { case: 'topology', value: TOPOLOGY },
    { case: 'setTarget', value: TARGET },
  );
  return rig;
}
