import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CACHE } from './layout.ts';

export const isCached = (name: string): boolean => existsSync(join(CACHE, name));

/**
 * The path of a cached file or folder. When it is absent, `make` creates it at `target`, with `scratch` for anything
 * else. It is then renamed into place, so an interrupted or concurrent build never leaves half of one.
 */
export async function cached(name: string, make: (target: string, scratch: string) => Promise<void>): Promise<string> {
  const path = join(CACHE, name);
  if (isCached(name)) return path;

  await mkdir(CACHE, { recursive: true });
  const scratch = await mkdtemp(`${path}.partial-`);
  try {
    const target = join(scratch, name);
    await make(target, scratch);
    if (!isCached(name)) await rename(target, path);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return path;
}
