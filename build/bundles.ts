/** Bundles each process's TypeScript, with its dependencies, into one file at the top of dist/. */
import { build, type BuildOptions } from 'esbuild';
import { chmod, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { MINER_ALGORITHMS } from '../electron/api/mining.ts';
import { DIST, ROOT } from './layout.ts';
import { BuildError } from './shell.ts';

const ES_MODULE: BuildOptions = {
  format: 'esm',
  // CommonJS dependencies call `require` for Node's own modules, and an ES module has none.
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
};

const BUNDLES = {
  main: { ...ES_MODULE, entryPoints: ['electron/main/main.ts'], outfile: 'dist/main.js' },
  // A sandboxed preload script cannot be an ES module.
  preload: { format: 'cjs', entryPoints: ['electron/preload/preload.ts'], outfile: 'dist/preload.cjs' },
  engine: { ...ES_MODULE, entryPoints: ['electron/workbook/host/engine-process.ts'], outfile: 'dist/engine.js' },
  job: { ...ES_MODULE, entryPoints: ['electron/app/job-process.ts'], outfile: 'dist/job.js' },
  highs: { ...ES_MODULE, entryPoints: ['electron/optimize/highs/thread.ts'], outfile: 'dist/highs.js' },
  slot: { ...ES_MODULE, entryPoints: ['electron/cluster/slots/slot-process.ts'], outfile: 'dist/slot.js' },
  queue: { ...ES_MODULE, entryPoints: ['electron/cluster/queue/libraries.ts'], outfile: 'dist/queue.js' },
  practice: { ...ES_MODULE, entryPoints: ['electron/app/practice-process.ts'], outfile: 'dist/practice.js' },
  cli: { ...ES_MODULE, entryPoints: ['electron/cli/main.ts'], outfile: 'dist/cli.js' },
} satisfies Record<string, BuildOptions>;

export async function bundle(name: keyof typeof BUNDLES): Promise<void> {
  try {
    await build({
      ...BUNDLES[name],
      absWorkingDir: ROOT,
      bundle: true,
      platform: 'node',
      target: 'node24',
      external: ['electron'],
      sourcemap: 'linked',
      logLevel: 'warning',
    });
  } catch (cause) {
    // esbuild has printed the place and the reason.
    throw new BuildError(`The ${name} bundle could not be built.`, { cause });
  }
}

/** The package looks for its WebAssembly beside whatever file holds its script. */
export const installHighs = (): Promise<void> =>
  cp(new URL(import.meta.resolve('highs/runtime')), join(DIST, 'highs.wasm'));

export async function installLaunchers(): Promise<void> {
  for (const name of ['warpsheet', ...MINER_ALGORITHMS.map((algorithm) => `warpsheet-miner-${algorithm}`)]) {
    const launcher = join(DIST, 'bin', name);
    await cp(join(import.meta.dirname, 'launcher.sh'), launcher);
    await chmod(launcher, 0o755);
  }
}
