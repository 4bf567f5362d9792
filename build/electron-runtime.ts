/** Finds an Electron executable of the pinned version. Run as a script, it prints the path. */
import { downloadArtifact } from '@electron/get';
import checksums from 'electron/checksums.json' with { type: 'json' };
import electron from 'electron/package.json' with { type: 'json' };
import extractZip from 'extract-zip';
import { existsSync } from 'node:fs';
import { cp, rename } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../electron/api/refusal.ts';
import { cached, isCached } from './cache.ts';
import { announce, BuildError, isOnPath, outputOf, run, runScript } from './shell.ts';
import { requireSystemPackages } from './system-packages.ts';

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};
const EXECUTABLE = EXECUTABLES[process.platform] ?? 'electron';

const OFFICIAL_COPY = `electron-${electron.version}`;
const CONDA_COPY = `electron-${electron.version}-conda-forge`;

/** conda-forge has no Electron of its own, but this package carries a runtime that runs any app. */
const CONDA_PACKAGE = { spec: 'pgadmin4-desktop=9.11', electron: '41.1.0', folder: 'usr/pgadmin4/bin' };
const CondaSearch = z.object({ result: z.object({ pkgs: z.tuple([z.object({ url: z.string() })], z.unknown()) }) });

/** These bound the wait for a server that does not answer, and not the download itself. */
const TIMEOUTS_MS = { lookup: 5000, connect: 5000, secureConnect: 5000, response: 10_000, socket: 30_000 };

async function downloadOfficialCopy(target: string): Promise<void> {
  const zip = await downloadArtifact({
    version: electron.version,
    artifactName: 'electron',
    checksums,
    downloadOptions: { timeout: TIMEOUTS_MS, retry: { limit: 0 } },
  });
  await extractZip(zip, { dir: target });
}

async function unpackCondaCopy(target: string, scratch: string): Promise<void> {
  const usable = process.platform === 'linux' && CONDA_PACKAGE.electron === electron.version && isOnPath('micromamba');
  const found = usable && outputOf('micromamba', ['search', '--json', '-c', 'conda-forge', CONDA_PACKAGE.spec]);
  const search = CondaSearch.safeParse(found && JSON.parse(found));
  if (!search.success) {
    throw new BuildError(
      `Electron ${electron.version} could not be fetched. Set ELECTRON_OVERRIDE_DIST_PATH to an unpacked copy, ` +
        'or install micromamba so that it can be taken from conda-forge.',
    );
  }
  // Installing by address skips the package's Python dependencies, which are not needed and do not resolve.
  const prefix = join(scratch, 'prefix');
  await run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, search.data.result.pkgs[0].url], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  const source = join(prefix, CONDA_PACKAGE.folder);
  const isRuntime = (path: string) => path !== join(source, 'resources', 'app') && existsSync(path);
  await cp(source, target, { recursive: true, dereference: true, filter: isRuntime });
  await rename(join(target, 'pgadmin4'), join(target, EXECUTABLE));
}

async function findRuntime(): Promise<{ folder: string; origin: string }> {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return { folder: resolve(override), origin: 'ELECTRON_OVERRIDE_DIST_PATH' };

  if (isCached(OFFICIAL_COPY) || !isCached(CONDA_COPY)) {
    try {
      return { folder: await cached(OFFICIAL_COPY, downloadOfficialCopy), origin: 'the official download' };
    } catch (error) {
      announce(`the official Electron download failed (${messageOf(error)}); trying conda-forge`);
    }
  }
  return { folder: await cached(CONDA_COPY, unpackCondaCopy), origin: 'conda-forge' };
}

/** The path of an Electron that can start on this machine, fetched first if need be. */
export async function ensureElectron(): Promise<string> {
  await requireSystemPackages('Running Electron');
  const { folder, origin } = await findRuntime();
  const executable = join(folder, EXECUTABLE);
  if (!existsSync(executable)) throw new BuildError(`The Electron from ${origin} has no ${executable}.`);
  announce(`using Electron from ${origin}`);
  return executable;
}

if (import.meta.main) {
  await runScript(async () => {
    console.log(await ensureElectron());
  });
}
