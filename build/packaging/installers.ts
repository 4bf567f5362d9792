/** Packs what dist/ holds now. Each function returns the paths of what it made in `folder`. */
import { join } from 'node:path';
import { OUT, ROOT } from '../layout.ts';
import { requireSystemPackages } from '../system-packages.ts';

// The packagers take seconds to load, which no other task should pay.

export async function makeDeb(folder = OUT): Promise<string[]> {
  await requireSystemPackages('Making the .deb');
  const { api } = await import('@electron-forge/core');
  const results = await api.make({ dir: ROOT, outDir: folder });
  return results.flatMap(({ artifacts }) => artifacts);
}

/** `targets` are electron-builder's, and none means those of the configuration. */
export async function makePortable(targets: string[], folder = join(OUT, 'portable')): Promise<string[]> {
  const { build } = await import('electron-builder');
  const { configure } = await import('../../electron-builder.config.ts');
  const archives = await build({ projectDir: ROOT, linux: targets, publish: 'never', config: await configure(folder) });
  return [join(folder, 'linux-unpacked'), ...archives];
}
