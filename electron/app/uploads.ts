import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Params } from '../api/contract.ts';
import { MAX_UPLOAD_BYTES } from '../api/jobs.ts';
import { Refusal } from '../api/refusal.ts';
import { FileFault, refusalFor } from '../platform/file-faults.ts';

/** A job takes its own copy, so an upload is needed only while a form shows it. */
const MAX_UPLOADS = 8;
/** Of another process, which may have been killed. */
const ABANDONED_AFTER_MS = 24 * 3600_000;

/** Files that a page holds and has no path for. Each keeps its name, in a folder of its own. */
export class Uploads {
  readonly #folder: string;
  /** The size of each so far, oldest first. */
  readonly #sizes = new Map<string, number>();

  constructor(home: string) {
    this.#folder = join(home, 'uploads');
  }

  append({ name, path: begun, base64 }: Params<'jobs.upload'>): string {
    try {
      const path = begun ?? this.#begin(name);
      const size = this.#sizes.get(path);
      if (size === undefined) throw new Refusal('That upload is no longer under way.');
      const bytes = Buffer.from(base64, 'base64');
      if (size + bytes.length > MAX_UPLOAD_BYTES) throw new FileFault('it is too large');
      appendFileSync(path, bytes);
      this.#sizes.set(path, size + bytes.length);
      return path;
    } catch (error) {
      throw refusalFor('save', name, error);
    }
  }

  /** A place for a file of our own, which is deleted on disposal. */
  lend(name: string): Disposable & { readonly path: string } {
    try {
      const path = this.#begin(name);
      return { path, [Symbol.dispose]: () => this.#remove(path) };
    } catch (error) {
      throw refusalFor('save', name, error);
    }
  }

  close(): void {
    for (const path of this.#sizes.keys()) this.#remove(path);
  }

  #begin(name: string): string {
    this.#clearAbandoned();
    for (const path of [...this.#sizes.keys()].slice(0, 1 - MAX_UPLOADS)) this.#remove(path);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const path = join(mkdtempSync(join(this.#folder, 'file-')), name.replace(/[/\\\p{Cc}]|^\.\.?$/gu, '_'));
    this.#sizes.set(path, 0);
    return path;
  }

  #remove(path: string): void {
    this.#sizes.delete(path);
    rmSync(dirname(path), { recursive: true, force: true });
  }

  #clearAbandoned(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const folder = join(this.#folder, name);
      const changed = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - changed > ABANDONED_AFTER_MS) rmSync(folder, { recursive: true, force: true });
    }
  }
}
