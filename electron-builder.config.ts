/** The portable build. What it shares with the .deb is in build/packaging/product.ts. */
import type { Configuration } from 'electron-builder';
import { cp, rm, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ensureElectron } from './build/electron-runtime.ts';
import { ROOT } from './build/layout.ts';
import { stageApp } from './build/packaging/contents.ts';
import { COMMANDS_FOLDER, PRODUCT } from './build/packaging/product.ts';

/** Stages the app in `output`, and returns the settings that build it there. */
export async function configure(output: string): Promise<Configuration> {
  const app = join(output, 'app');
  await rm(app, { recursive: true, force: true });
  await stageApp(app);

  return {
    appId: PRODUCT.name,
    productName: PRODUCT.productName,
    asar: PRODUCT.asar,
    directories: { app, output },
    electronDist: dirname(await ensureElectron()),
    // There are no modules to rebuild or collect.
    beforeBuild: () => false,
    linux: {
      target: 'dir',
      executableName: PRODUCT.executable,
      synopsis: PRODUCT.summary,
      description: PRODUCT.summary,
      category: PRODUCT.categories.join(';'),
      icon: PRODUCT.icons['256x256'],
      mimeTypes: [...PRODUCT.mimeTypes],
      desktop: { entry: { GenericName: PRODUCT.genericName } },
    },
    // The default is `--no-sandbox`.
    appImage: { executableArgs: [] },
    async afterPack({ appOutDir }) {
      await rm(join(appOutDir, 'resources', 'default_app.asar'), { force: true });
      await symlink(COMMANDS_FOLDER, join(appOutDir, 'bin'));
      await cp(join(ROOT, 'build', 'packaging', 'AppRun'), join(appOutDir, 'AppRun'));
    },
  };
}
