/** A job process with one kind of job, which counts. Each step is an improvement, until the count reaches `plateau`. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Refusal } from '../../../electron/api/refusal.ts';
import type { Problem, Settings } from '../../../electron/jobs/kind.ts';
import { serveJobs } from '../../../electron/jobs/worker.ts';

export interface CountingSettings {
  to?: number;
  plateau?: number;
  throwAt?: number;
  tooLarge?: boolean;
  preparesForEver?: boolean;
  /** The device has no room while this file exists. */
  fullWhile?: string;
  /** With this there is a GPU. It fails once at each of the counts that the file lists. */
  gpu?: string;
}

const SECONDS_A_STEP = 1 / 128;
const block = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const encode = (count: number) => Buffer.from(String(count));
const decode = (bytes: Uint8Array) => Number(Buffer.from(bytes).toString());

function failIfDue(gpu: string, count: number): void {
  const [due, ...later] = existsSync(gpu) ? JSON.parse(readFileSync(gpu, 'utf8')) : [];
  if (count !== due) return;
  writeFileSync(gpu, JSON.stringify(later));
  throw new Error('The GPU failed while counting: unspecified launch failure.');
}

let readings = 0;

const counting: Problem = {
  facts: {},
  notes: [],
  settle: (settings, inherited) => ({ ...inherited, ...settings }),
  plan({ tooLarge, gpu }, { backend, cpuReason = null }) {
    if (tooLarge) throw new Refusal('It does not fit.');
    return {
      sense: 'max',
      backend: backend === 'cuda' || (gpu && backend === 'auto') ? 'cuda' : 'cpu',
      cpuReason,
      facts: {},
    };
  },
  start(settings: Settings & CountingSettings, compute, { seconds, extended, state }) {
    const { to = Infinity, plateau = Infinity, throwAt, preparesForEver, fullWhile, gpu } = settings;
    if (fullWhile && existsSync(fullWhile)) throw new Refusal('It does not fit.');
    if (preparesForEver) block(Infinity);
    const first = state ? decode(state) : 0;
    let count = first;
    const spent = () => (count - first) * SECONDS_A_STEP;
    return {
      plan: this.plan(settings, compute),
      get best() {
        const objective = Math.min(count, plateau);
        return { objective, solution: encode(objective) };
      },
      step() {
        if (count > plateau) block(3);
        if (++count === throwAt) throw new Error('the abacus broke');
        if (gpu && this.plan.backend === 'cuda') failIfDue(gpu, count);
        if (count >= to && !extended) return 'counted';
        return spent() >= (seconds ?? Infinity) ? 'time' : null;
      },
      stop() {},
      progress: () => ({ seconds: spent(), fraction: 0, distribution: null, counters: { first, count } }),
      save: () => encode(count),
      [Symbol.dispose]() {},
    };
  },
  inspect: (solution) => ({ objective: decode(solution), heading: [], rows: [], count: 0 }),
  compare: () => '',
  write: (_, solution) => [`${decode(solution)} after ${readings} reading`],
  rows: () => [],
};

serveJobs({ counting: { fetch: (path) => readFile(path), parse: () => (readings++, counting) } });
