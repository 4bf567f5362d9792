import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../build/layout.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { expectCommandsToWork, MACHINE_PATH, MAY_INSTALL, output } from './support.ts';

/** npm's variables describe the script that runs these tests, and would steer the npm that they start. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|NODE$)/.test(name))),
  PATH: MACHINE_PATH,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** A copy of the checkout to install from, and a user's folder far from both. */
function setUp(entries: string[]) {
  const [source, user] = [temporaryFolder(), temporaryFolder()];
  for (const entry of entries) cpSync(join(ROOT, entry), join(source, entry), { recursive: true });

  function expectToWork(commands: string): void {
    rmSync(source, { recursive: true });
    mkdirSync(join(user, 'work'));
    expectCommandsToWork(join(user, commands), { cwd: join(user, 'work'), env: { PATH: MACHINE_PATH, HOME: user } });
  }
  return { source, user, expectToWork };
}

describe('the command line, installed by npm', () => {
  it('works from the tarball of `npm pack`, with no install scripts', { timeout: 600_000 }, () => {
    const { source, user, expectToWork } = setUp(['package.json', '.gitignore', 'LICENSE', 'dist']);
    // The script would only build dist/ again.
    const [packed] = JSON.parse(output('npm', ['pack', '--ignore-scripts', '--json'], { cwd: source, env }));
    expect(packed.files).toContainEqual(expect.objectContaining({ path: 'dist/LICENSES.txt' }));

    output('npm', ['install', '--prefix', user, '--ignore-scripts', join(source, packed.filename)], {
      env,
    });
    expectToWork(join('node_modules', '.bin'));
  });

  it.skipIf(!MAY_INSTALL)('builds itself and works from a git URL', { timeout: 1_800_000 }, () => {
    const unneeded = ['.git', 'node_modules', 'dist', 'out', 'shared'];
    const { source, user, expectToWork } = setUp(readdirSync(ROOT).filter((entry) => !unneeded.includes(entry)));
    const git = (...args: string[]) =>
      output('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: source });
    git('init');
    git('add', '.');
    git('commit', '--no-gpg-sign', '--message', 'The checkout as it is');

    // The addon is compiled anew, but without the kernels and the optimiser, which take most of the time.
    const toolchain = join(user, 'quick.cmake');
    writeFileSync(toolchain, 'set(CMAKE_CXX_FLAGS_RELEASE -O0 CACHE STRING "")\n');
    const quick = { ...env, WARPSHEET_CUDA: 'OFF', CMAKE_TOOLCHAIN_FILE: toolchain };
    output('npm', ['install', '--global', '--prefix', user, `git+${pathToFileURL(source)}`], { env: quick });
    expectToWork('bin');
  });
});
