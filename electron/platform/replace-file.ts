/** Files are written beside their place and then moved into it, so that a failure or a crash leaves the old one whole. */
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { FileFault, checkOrdinary } from './file-faults.ts';

export const isTemporary = (name: string): boolean => /^\.warpsheet-.*\.tmp/.test(name);

/** A file that is marked read-only counts as such even for the superuser. */
export function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return (fs.statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** Sees through links of both kinds. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => fs.existsSync(path) && fs.statSync(path, { bigint: true }));
  return !!first && !!second && first.dev === second.dev && first.ino === second.ino;
}

function flushToDisk(path: string): void {
  const file = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** An empty temporary file that is to become `target`. */
export class Replacement implements Disposable {
  /** What is replaced is the file that a link points to. */
  readonly target: string;
  readonly temporary: string;

  constructor(path: string) {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing) checkOrdinary(existing);
    if (existing && !isWritable(path)) throw new FileFault('it is read-only');
    this.target = existing ? fs.realpathSync(path) : resolve(path);
    this.temporary = join(dirname(this.target), `.warpsheet-${randomUUID()}.tmp`);
    fs.writeFileSync(this.temporary, '', { flag: 'wx' });
    if (existing) fs.chmodSync(this.temporary, existing.mode);
  }

  /** Unflushed, it outlasts a kill but perhaps not a power cut. */
  commit({ flush } = { flush: true }): void {
    if (flush) flushToDisk(this.temporary);
    fs.renameSync(this.temporary, this.target);
    if (flush) flushToDisk(dirname(this.target));
  }

  /** Of several processes that make one file at once, the first wins. */
  commitUnlessTaken(): void {
    flushToDisk(this.temporary);
    try {
      fs.linkSync(this.temporary, this.target);
    } catch {
      // Some file systems have no hard links.
      if (!fs.existsSync(this.target)) fs.renameSync(this.temporary, this.target);
    }
    flushToDisk(dirname(this.target));
  }

  [Symbol.dispose](): void {
    fs.rmSync(this.temporary, { force: true });
  }
}

export async function replaceFile(
  path: string,
  content: Iterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  using replacement = new Replacement(path);
  await writeFile(replacement.temporary, content, { signal, flush: true });
  replacement.commit();
}
