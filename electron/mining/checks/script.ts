/** A coordinator that says only what it is told to, and keeps all that it hears. */
import { EventEmitter, once } from 'node:events';
import type { MessageInitShape } from '@bufbuild/protobuf';
import { listenForMiners, type Listener, type Peer } from '../coordinator/listener.ts';
import type { Model } from '../driver/driver.ts';
import { MILLI } from '../wire/coefficients.ts';
import { bytesOf, type FromMiner, type ToMiner } from '../wire/messages.ts';
import { CoefficientEncoding, JobKind, type Job, type IsingProblemSchema } from '../wire/miner_pb.ts';

export const TOKEN = 'test-token';

type Heard = { [Message in FromMiner as NonNullable<Message['case']>]: Message['value'] };
type Kind = keyof Heard;

export const nameOf = ({ jobId }: { jobId: Uint8Array }): string => bytesOf(jobId).toString();

export const hashOf = (byte: number): Buffer => Buffer.alloc(32, byte);

export const modelOf = (h: number[], j: number[], u: number[], v: number[]): Model => ({
  graph: { nodes: h.length, heads: Uint32Array.from(u), tails: Uint32Array.from(v) },
  fields: Int32Array.from(h),
  couplings: Int32Array.from(j),
});

export type ProblemChanges = Omit<MessageInitShape<typeof IsingProblemSchema>, '$typeName'>;
export type JobChanges = Partial<Pick<Job, 'kind' | 'generation' | 'deadlineMs'>>;

/** Unless it is changed: of round 2, due in an hour, with its edges inline, for one read. */
export function plainJob(name: string, model: Model, problem: ProblemChanges = {}, job: JobChanges = {}): ToMiner {
  const ising = {
    graph: { case: 'edges', value: { u: [...model.graph.heads], v: [...model.graph.tails] } },
    encoding: CoefficientEncoding.I32,
    scale: MILLI,
    h: bytesOf(model.fields),
    j: bytesOf(model.couplings),
    numReads: 1,
    ...problem,
  } satisfies ProblemChanges;
  const usual = { kind: JobKind.ISING_SAMPLE, generation: 2n, deadlineMs: BigInt(Date.now() + 3_600_000) };
  return { case: 'job', value: { jobId: Buffer.from(name), ising, ...usual, ...job } };
}

export class Script implements Disposable {
  readonly heard: FromMiner[] = [];
  jobsSent = 0;
  /** Undefined while the miner's stream is open. */
  closedCleanly: boolean | undefined;
  readonly #news = new EventEmitter();
  readonly #patienceMs: number;
  #listener!: Listener;
  #peer: Peer | undefined;

  static async listen(patienceMs: number): Promise<Script> {
    const script = new Script(patienceMs);
    script.#listener = await listenForMiners((peer) => {
      script.#peer = peer;
      peer.on('message', (message) => script.#news.emit('news', script.heard.push(message)));
      peer.on('end', (cleanly) => script.#news.emit('news', (script.closedCleanly = cleanly)));
    });
    return script;
  }

  private constructor(patienceMs: number) {
    this.#patienceMs = patienceMs;
  }

  get address(): string {
    return this.#listener.address;
  }

  /** There is one once a message has been heard. */
  get peer(): Peer {
    if (!this.#peer) throw new Error('no miner has connected');
    return this.#peer;
  }

  /** The credits that came after the first grant. */
  get refunds(): number {
    return this.all('jobRequest').reduce((sum, { credits }, i) => (i === 0 ? 0 : sum + credits), 0);
  }

  send(...messages: ToMiner[]): void {
    for (const message of messages) {
      if (message.case === 'job') this.jobsSent++;
      this.peer.send(message);
    }
  }

  all<K extends Kind>(kind: K): Heard[K][] {
    return this.heard.flatMap((message) => (message.case === kind ? [message.value as Heard[K]] : []));
  }

  /** Waits until `find` returns something. */
  async until<T>(what: string, find: () => T | false | undefined): Promise<T> {
    const signal = AbortSignal.timeout(this.#patienceMs);
    for (;;) {
      const found = find();
      if (found !== undefined && found !== false) return found;
      if (this.closedCleanly !== undefined) throw new Error(`the stream ended without ${what}`);
      if (signal.aborted) throw new Error(`${what} did not come in time`);
      await once(this.#news, 'news', { signal }).catch(() => {});
    }
  }

  /** Sends the messages, and waits for one more of this kind. */
  ask<K extends Kind>(kind: K, ...messages: ToMiner[]): Promise<Heard[K]> {
    const before = this.all(kind).length;
    this.send(...messages);
    return this.until(`a ${kind}`, () => this.all(kind)[before]);
  }

  /** Sends the messages, and waits until every job so far has been refunded. */
  async settle(...messages: ToMiner[]): Promise<void> {
    this.send(...messages);
    await this.until('a refund for each job', () => this.refunds >= this.jobsSent);
  }

  [Symbol.dispose](): void {
    this.#listener[Symbol.dispose]();
  }
}
