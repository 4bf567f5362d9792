/** Runs our host C++ under AddressSanitizer and UBSan. It is tested through the addon, so that is what is built. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compileAddon } from './addon.ts';
import { build } from './build.ts';
import { DIST } from './layout.ts';
import { announce, BuildError, outputOf, packageBin, run } from './shell.ts';

/** Those that call the addon directly. The self-tests then take every engine through real work. */
const TESTS = [
  'tests/addon/arguments',
  'tests/engine/addon',
  'tests/scheduler/task-graph',
  'tests/covering/trials',
  'tests/covering/verifier',
  'tests/covering/plugins',
];

function runtimeLibrary(): string {
  const path = outputOf('c++', ['-print-file-name=libasan.so'])?.trim();
  if (path?.startsWith('/')) return path;
  throw new BuildError("The sanitizers need GCC's libasan, which Debian and Ubuntu install with g++.");
}

export async function testSanitized(tests: readonly string[]): Promise<void> {
  const env = {
    ...process.env,
    // Node is not instrumented, so the runtime has to be loaded ahead of it.
    LD_PRELOAD: runtimeLibrary(),
    // Node frees little at exit.
    ASAN_OPTIONS: 'detect_leaks=0',
    UBSAN_OPTIONS: 'print_stacktrace=1',
  };
  announce('building the addon with sanitizers');
  const addon = await compileAddon('sanitized');
  await build(['engine', 'job', 'practice', 'cli']);

  const home = await mkdtemp(join(tmpdir(), 'warpsheet-sanitized-'));
  const options = { env: { ...env, WARPSHEET_ADDON: addon, WARPSHEET_HOME: home } };
  const vitest = (args: readonly string[]) =>
    run(packageBin('vitest'), ['run', '--project', 'unit', '--maxWorkers', '1', ...args], options);
  const selftest = async (...prefixes: string[]) => {
    for (const prefix of prefixes)
      await run(join(DIST, 'bin', 'warpsheet'), ['selftest', prefix, '--backend', 'cpu'], options);
  };
  // Two lanes of about the same length. The miners' conformance is left out: it is long, and about their protocol.
  const runs =
    tests.length > 0
      ? [vitest(tests)]
      : [vitest(TESTS).then(() => selftest('ising')), selftest('sheet', 'merge', 'cover', 'optimize', 'mining.driver')];
  await Promise.allSettled(runs);
  await rm(home, { recursive: true, force: true });
  await Promise.all(runs);
}
