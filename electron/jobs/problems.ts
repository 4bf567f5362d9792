import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { NewJob } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { quoted } from '../platform/file-faults.ts';
import type { JobKind, Problem } from './kind.ts';
import type { Spec, StoredJob } from './stored-job.ts';

export type JobKinds = Readonly<Record<string, JobKind>>;

export interface Fetched {
  readonly title: string;
  readonly input: Uint8Array;
  readonly digest: string;
  readonly problem: Problem;
}

/** Reads problems from files and from jobs. It keeps the last, since a form asks about one problem again and again. */
export class Problems {
  readonly #kinds: JobKinds;
  #last: { readonly key: string; readonly problem: Problem } | undefined;

  constructor(kinds: JobKinds) {
    this.#kinds = kinds;
  }

  async fetch({ kind, path, reading }: NewJob, onProgress?: (fraction: number) => void): Promise<Fetched> {
    const reader = this.kind(kind);
    const name = basename(path ?? '');
    const title = reader.titleOf?.(reading) ?? name;
    if (path === undefined && !reader.titleOf) throw new Refusal(`A job of the kind ${quoted(kind)} needs a file.`);
    const input = path === undefined ? new Uint8Array() : await reader.fetch(path);
    const digest = createHash('sha256').update(input).digest('hex');
    const problem = reader.parse(input, name, reading, onProgress);
    this.#last = { key: keyOf({ kind, reading, title, digest }), problem };
    return { title, input, digest, problem };
  }

  async ofFile(request: NewJob, onProgress: (fraction: number) => void): Promise<Problem> {
    const key = JSON.stringify([request.kind, request.reading, request.path, request.path && versionOf(request.path)]);
    if (this.#last?.key !== key) this.#last = { key, problem: (await this.fetch(request, onProgress)).problem };
    return this.#last.problem;
  }

  ofJob(job: StoredJob): Problem {
    const { kind, title, reading, digest } = job.spec();
    const key = keyOf({ kind, reading, title, digest });
    if (this.#last?.key !== key) this.#last = { key, problem: this.kind(kind).parse(job.input(), title, reading) };
    return this.#last.problem;
  }

  kind(name: string): JobKind {
    if (Object.hasOwn(this.#kinds, name)) return this.#kinds[name]!;
    throw new Refusal(`There is no kind of job named ${quoted(name)}.`);
  }
}

const keyOf = ({ kind, reading, title, digest }: Pick<Spec, 'kind' | 'reading' | 'title' | 'digest'>): string =>
  JSON.stringify([kind, reading, title, digest]);

/** A file that cannot be reached is left for its kind to refuse. */
function versionOf(path: string): string | null {
  try {
    const { size, ctimeMs } = statSync(path);
    return `${size} ${ctimeMs}`;
  } catch {
    return null;
  }
}
