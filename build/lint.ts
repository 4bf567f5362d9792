/** Every static check. All of them run even when one fails, so that one pass shows everything to fix. */
import { globSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import { z } from 'zod';
import { configureAddon } from './addon.ts';
import { NATIVE_OUT, ROOT } from './layout.ts';
import { checkMessages, generateMessages } from './protocol.ts';
import { announce, BuildError, packageBin, run } from './shell.ts';
import { requireSystemPackages } from './system-packages.ts';

const CompileCommands = z.array(z.object({ file: z.string() }));

async function clangFormat(...args: string[]): Promise<void> {
  await requireSystemPackages('Checking C++');
  await run('clang-format', [...args, ...globSync('{native,kernels,tests}/**/*.{cpp,hpp,cu,cuh}', { cwd: ROOT })]);
}

/** Checks the host C++ that this machine compiles: without nvcc, the files that need CUDA's headers are not among it. */
async function clangTidy(): Promise<void> {
  await requireSystemPackages('Checking C++');
  await configureAddon();
  const commands = CompileCommands.parse(JSON.parse(await readFile(join(NATIVE_OUT, 'compile_commands.json'), 'utf8')));
  const files = new Set(
    commands.map(({ file }) => relative(ROOT, file)).filter((file) => /^native.*\.cpp$/.test(file)),
  );

  const queue = files.values();
  const failed: string[] = [];
  const work = async () => {
    // The commands are GCC's, and may name warnings that Clang does not have.
    const args = ['-p', NATIVE_OUT, '--quiet', '--extra-arg=-Wno-unknown-warning-option'];
    for (const file of queue) await run('clang-tidy', [...args, file]).catch(() => failed.push(file));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new BuildError(`clang-tidy found faults in ${failed.join(', ')}.`);
}

const CHECKS = new Map<string, () => Promise<void>>([
  ['prettier', () => run(packageBin('prettier'), ['--check', '--log-level', 'warn', '.'])],
  ['clang-format', () => clangFormat('--dry-run', '--Werror')],
  ['proto', checkMessages],
  ['tsc', () => run(packageBin('tsc'), ['--project', 'tsconfig.json'])],
  ['svelte-check', () => run(packageBin('svelte-check'), ['--workspace', 'renderer', '--fail-on-warnings'])],
  ['eslint', () => run(packageBin('eslint'), ['--max-warnings', '0', '.'])],
  ['clang-tidy', clangTidy],
]);

/** Runs the named checks, or all of them. */
export async function lint(names: readonly string[]): Promise<void> {
  const failed: string[] = [];
  for (const name of names.length > 0 ? names : CHECKS.keys()) {
    const check = CHECKS.get(name);
    if (!check) throw new BuildError(`"${name}" is not one of ${[...CHECKS.keys()].join(', ')}.`);
    announce(`checking with ${name}`);
    try {
      await check();
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      announce(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new BuildError(`These checks failed: ${failed.join(', ')}.`);
}

export async function format(): Promise<void> {
  await generateMessages();
  await run(packageBin('prettier'), ['--write', '--log-level', 'warn', '.']);
  await clangFormat('-i');
}
