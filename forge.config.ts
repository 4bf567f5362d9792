/** The .deb. What it shares with the portable build is in build/packaging/product.ts. */
import type { ForgeConfig } from '@electron-forge/shared-types';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ensureElectron } from './build/electron-runtime.ts';
import { OUT, ROOT } from './build/layout.ts';
import { stageApp } from './build/packaging/contents.ts';
import { completeDeb } from './build/packaging/debian.ts';
import { COMMANDS_FOLDER, PRODUCT } from './build/packaging/product.ts';
import { run } from './build/shell.ts';
import manifest from './package.json' with { type: 'json' };

const ZIP_FOLDER = join(OUT, 'electron-zip');
const discardZip = () => rm(ZIP_FOLDER, { recursive: true, force: true });

/** Forge would download an Electron of its own. It gets the one that the tests ran on, in the form that it expects. */
async function zipElectron(): Promise<void> {
  const zip = join(ZIP_FOLDER, `electron-v${manifest.devDependencies.electron}-linux-${process.arch}.zip`);
  await discardZip();
  await mkdir(ZIP_FOLDER, { recursive: true });
  await run('zip', ['--quiet', '--recurse-paths', '-0', zip, '.'], { cwd: dirname(await ensureElectron()) });
}

export default {
  packagerConfig: {
    executableName: PRODUCT.executable,
    asar: PRODUCT.asar,
    electronZipDir: ZIP_FOLDER,
    // Nothing is taken from the checkout: `stageApp` fills the app's folder.
    ignore: (path) => path !== '',
    prune: false,
  },
  // The addon uses only Node-API, so one build serves Node and Electron.
  rebuildConfig: { onlyModules: [] },
  makers: [
    {
      name: '@electron-forge/maker-deb',
      config: {
        options: {
          name: PRODUCT.name,
          productName: PRODUCT.productName,
          genericName: PRODUCT.genericName,
          description: PRODUCT.summary,
          productDescription: PRODUCT.description,
          section: 'math',
          bin: join(COMMANDS_FOLDER, PRODUCT.name),
          icon: PRODUCT.icons,
          desktopTemplate: join(ROOT, 'build', 'packaging', 'desktop.ejs'),
          executable: PRODUCT.executable,
          categories: PRODUCT.categories,
          mimeType: PRODUCT.mimeTypes,
          lintianOverrides: ['elevated-privileges'],
          // `completeDeb` packs it again.
          compression: 'none',
        },
      },
    },
  ],
  hooks: {
    prePackage: zipElectron,
    packageAfterCopy: (_config, folder) => stageApp(folder),
    postPackage: discardZip,
    async postMake(_config, results) {
      for (const deb of results.flatMap(({ artifacts }) => artifacts)) await completeDeb(deb);
    },
  },
} satisfies ForgeConfig;
