/** What each npm script does. Arguments after `--` reach the program that the task ends in. */
import { join } from 'node:path';
import { build, buildRelease } from './build.ts';
import { ensureDisplay, hasDisplay } from './display.ts';
import { ensureElectron } from './electron-runtime.ts';
import { packHeadless } from './headless.ts';
import { DIST, ROOT } from './layout.ts';
import { format, lint } from './lint.ts';
import { makeDeb, makePortable } from './packaging/installers.ts';
import { testSanitized } from './sanitizers.ts';
import { announce, BuildError, packageBin, run, runScript } from './shell.ts';
import { requireSystemPackages } from './system-packages.ts';

type Task = (args: string[]) => Promise<void>;

const runTypeScript = (script: string, args: string[]) =>
  run(process.execPath, ['--disable-warning=ExperimentalWarning', script, ...args]);

async function openWindow(args: string[]): Promise<void> {
  const electron = await ensureElectron();
  await build();
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  // Terminals inside Electron editors set this variable, which would start plain Node.
  await run(electron, [...flags, ROOT, ...args], { env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } });
}

async function serveInBrowser(args: string[]): Promise<void> {
  await build(['headless']);
  announce('there is no display, so the app is served to a browser');
  await run(join(DIST, 'bin', 'warpsheet'), ['serve', ...(args.length > 0 ? args : ['--example'])]);
}

const TASKS: Record<string, Task> = {
  build,
  format,
  lint,
  start: (args) => (hasDisplay() ? openWindow(args) : serveInBrowser(args)),
  async test(args) {
    // Elsewhere the tests that need it are reported as skipped.
    if (process.env.CI === 'true') await requireSystemPackages('Checking exported workbooks');
    if (process.env.CI === 'true') await requireSystemPackages('Testing the queue');
    await build();
    await run(packageBin('vitest'), ['run', ...args]);
  },
  'test:sanitized': testSanitized,
  async 'bench:peers'(args) {
    await build();
    await runTypeScript('tests/benchmarks/peers.ts', args);
  },
  async 'bench:merge'() {
    await build(['addon']);
    await runTypeScript('tests/benchmarks/merging.ts', []);
  },
  async 'bench:files'(args) {
    await build(['headless']);
    await runTypeScript('tests/benchmarks/opening.ts', args);
  },
  async 'bench:window'(args) {
    await build();
    const closeDisplay = await ensureDisplay();
    await runTypeScript('tests/benchmarks/keystroke.ts', args).finally(closeDisplay);
  },
  async 'bundle:headless'() {
    await build(['headless']);
    await packHeadless();
  },
  async make() {
    // The build is long, so what would stop the packager is found first.
    await requireSystemPackages('Making the .deb');
    await ensureElectron();
    await buildRelease();
    for (const path of await makeDeb()) announce(`made ${path}`);
  },
  async 'make:portable'(targets) {
    await ensureElectron();
    await buildRelease();
    for (const path of await makePortable(targets)) announce(`made ${path}`);
  },
};

await runScript(async () => {
  const [name = '', ...args] = process.argv.slice(2);
  const task = TASKS[name];
  if (!task) throw new BuildError(`"${name}" is not one of ${Object.keys(TASKS).join(', ')}.`);
  await task(args);
});
