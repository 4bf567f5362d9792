import { readFile, stat } from 'node:fs/promises';
import { FileFault, checkOrdinary, counted, refusalFor } from './file-faults.ts';

export const tooLarge = (limit: number, verb = 'is'): FileFault =>
  new FileFault(`it ${verb} more than the limit of ${counted(limit / 2 ** 20)} MiB`);

/** Refuses anything but an ordinary file within the limit, before reading any of it. */
export async function readWhole(path: string, maxBytes: number): Promise<Buffer> {
  try {
    const status = await stat(path);
    checkOrdinary(status);
    if (status.size > maxBytes) throw tooLarge(maxBytes);
    return await readFile(path);
  } catch (error) {
    throw refusalFor('open', path, error);
  }
}
