/** Builds dist/. Usage: `node build/build.ts [TARGET]...`, where no target means all of them. */
import { join } from 'node:path';
import { buildAddon } from './addon.ts';
import { bundle, installHighs, installLaunchers } from './bundles.ts';
import { DIST, ROOT } from './layout.ts';
import { gatherLicences } from './licences.ts';
import { announce, BuildError, isOnPath, packageBin, run, runScript } from './shell.ts';

async function buildRenderer(): Promise<void> {
  const args = ['build', '--outDir', join(DIST, 'renderer'), '--emptyOutDir', '--logLevel', 'warn'];
  await run(packageBin('vite'), args, { cwd: join(ROOT, 'renderer') });
}

const STEPS = new Map<string, () => Promise<unknown>>([
  ['addon', buildAddon],
  ['main', () => bundle('main')],
  ['preload', () => bundle('preload')],
  ['engine', () => bundle('engine')],
  ['job', () => Promise.all([bundle('job'), bundle('slot'), bundle('queue'), bundle('highs'), installHighs()])],
  ['practice', () => bundle('practice')],
  ['cli', () => Promise.all([bundle('cli'), installLaunchers()])],
  ['renderer', buildRenderer],
  ['licences', gatherLicences],
]);

const GROUPS = new Map([
  ['app', ['main', 'preload', 'engine', 'job', 'practice', 'cli']],
  ['headless', ['addon', 'engine', 'job', 'practice', 'cli', 'renderer', 'licences']],
  ['all', [...STEPS.keys()]],
]);

/** All of dist/, with kernels for every GPU. */
export async function buildRelease(): Promise<void> {
  announce('building the addon for every GPU, which is slow the first time');
  if (!isOnPath('nvcc')) announce('there is no nvcc on the PATH, so this release may use only the CPU');
  await buildAddon('release');
  await build([...STEPS.keys()].filter((name) => name !== 'addon'));
}

export async function build(targets: readonly string[] = []): Promise<void> {
  const names = (targets.length > 0 ? targets : ['all']).flatMap((target) => GROUPS.get(target) ?? target);
  for (const name of new Set(names)) {
    const step = STEPS.get(name);
    if (!step) {
      throw new BuildError(`"${name}" is not one of ${[...STEPS.keys(), ...GROUPS.keys()].join(', ')}.`);
    }
    announce(`building ${name}`);
    await step();
  }
}

if (import.meta.main) await runScript(() => build(process.argv.slice(2)));
