/** What every package holds of ours. */
import { copyFile, cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { DIST, ROOT } from '../layout.ts';

/** Source maps, and an addon that another build is still copying. */
const LEFT_OUT = /\.map$|\.node\.\d+$/;

/** The pages, and what someone needs to follow the one on plugins. They keep their paths, and so their links. */
const MANUAL = ['README.md', 'LICENSE', 'docs', 'examples', 'native/covering/plugins/warpsheet_cover.h'];

export async function copyDocuments(folder: string): Promise<void> {
  for (const path of MANUAL) await cp(join(ROOT, path), join(folder, 'manual', path), { recursive: true });
  await copyFile(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'));
}

export async function copyBuiltFiles(folder: string): Promise<void> {
  await cp(DIST, folder, { recursive: true, filter: (path) => !LEFT_OUT.test(path) });
}

/** Lays out the app that Electron runs. Its manifest names no dependencies, since the bundles hold them. */
export async function stageApp(folder: string): Promise<void> {
  const { name, productName, version, description, author, license, type, main } = manifest;
  const shipped = { name, productName, version, description, author, license, type, main };
  await copyBuiltFiles(join(folder, 'dist'));
  await copyDocuments(folder);
  // By `desktopName` the desktop matches a window to its entry and icon.
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ ...shipped, desktopName: `${name}.desktop` }, null, 2),
  );
}
