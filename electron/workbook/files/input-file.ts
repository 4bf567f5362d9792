import { open, stat, type FileHandle } from 'node:fs/promises';
import { getHeapStatistics } from 'node:v8';
import { checkOrdinary, FileFault } from '../../platform/file-faults.ts';

/** Large enough to amortise a read, and small enough that its text dies young and an abort is prompt. */
export const CHUNK_BYTES = 1 << 16;

const MAX_FILE_BYTES = 16e9;

/** The rest is for tables that double as they grow, and for the work that follows. */
const USABLE_HEAP_SHARE = 0.8;

/** Running out of heap would end the process, with no word on why. Numbers lie outside it. */
function requireMemory(): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < USABLE_HEAP_SHARE * limit) return;
  throw new FileFault(
    `its texts and formulas need more than the ${(limit / 2 ** 30).toFixed(1)} GB that there is for them`,
  );
}

/** A file that can be read in any order, and more than once. */
export class InputFile implements AsyncDisposable {
  readonly size: number;
  readonly #handle: FileHandle;
  readonly #signal: AbortSignal | undefined;

  private constructor(handle: FileHandle, size: number, signal?: AbortSignal) {
    this.#handle = handle;
    this.size = size;
    this.#signal = signal;
  }

  static async open(path: string, signal?: AbortSignal): Promise<InputFile> {
    const status = await stat(path);
    checkOrdinary(status);
    if (status.size > MAX_FILE_BYTES) throw new FileFault(`it is larger than the limit of ${MAX_FILE_BYTES / 1e9} GB`);
    return new InputFile(await open(path), status.size, signal);
  }

  /** Gives fewer bytes than asked for where the file ends. */
  async read(start: number, length: number): Promise<Buffer> {
    this.#signal?.throwIfAborted();
    requireMemory();
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - start)));
    if (buffer.length === 0) return buffer;
    const { bytesRead } = await this.#handle.read(buffer, 0, buffer.length, start);
    return buffer.subarray(0, bytesRead);
  }

  async *chunks(start = 0, end = this.size): AsyncGenerator<Buffer> {
    for (let at = start; at < Math.min(end, this.size); at += CHUNK_BYTES) {
      yield await this.read(at, Math.min(CHUNK_BYTES, end - at));
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#handle.close();
  }
}

/** V8 keeps a long substring as a view, so one cell's text would keep its whole chunk of the file in memory. */
export const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));
