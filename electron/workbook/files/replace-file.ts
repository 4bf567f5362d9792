import { randomUUID } from 'node:crypto';
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Writes beside `path` and then renames, so that a failure or a crash leaves an existing file whole. */
export async function replaceFile(
  path: string,
  content: Iterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  // What is replaced is the file that a link points to, and it keeps its permissions.
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => undefined);
  const temporary = join(dirname(target), `.warpsheet-${randomUUID()}.tmp`);
  try {
    {
      await using file = await open(temporary, 'wx');
      if (existing) await file.chmod(existing.mode);
      await writeFile(file, content, { signal });
      await file.sync();
    }
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}
