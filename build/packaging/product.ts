/** What every installer says about Warpsheet. Electron Forge and electron-builder both take their settings from here. */
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../layout.ts';

export const PRODUCT = {
  name: manifest.name,
  productName: manifest.productName,
  genericName: 'Spreadsheet',
  summary: manifest.description,
  description:
    'Warpsheet opens .xlsx and .csv files, optimises models in cells, and runs Ising and covering searches as jobs ' +
    'that survive a restart. It uses an NVIDIA GPU where there is one, and otherwise the CPU.',
  /** Electron itself. `warpsheet` is the command line, and launcher.sh knows this name too. */
  executable: 'warpsheet-desktop',
  categories: ['Office', 'Spreadsheet'],
  icons: { '256x256': join(ROOT, 'assets', 'icon.png'), scalable: join(ROOT, 'assets', 'icon.svg') },
  mimeTypes: [
    'application/x-warpsheet',
    'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    'text/csv',
    'text/tab-separated-values',
  ],
  // Each file is plain on disk: the addon and the launchers cannot run from an archive, and the rest is a few bundles.
  asar: false,
} as const;

/** Where the commands are, from the folder of the executable. */
export const COMMANDS_FOLDER = join('resources', 'app', 'dist', 'bin');
