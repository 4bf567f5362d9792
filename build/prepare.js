/**
 * npm runs `prepare` before it packs this project or installs it elsewhere, which must find dist/ built. It also runs
 * it after installing a checkout's own packages, where the scripts build what they need when they need it.
 */
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

// What we start is not told of `--global`, which is not meant for the packages that the build installs.
const { npm_config_global: global, ...env } = process.env;
const isGlobal = global === 'true';
const isPacking = ['pack', 'publish'].includes(env.npm_command);
const isDependency = env.npm_config_local_prefix !== undefined && env.npm_config_local_prefix !== process.cwd();
const isFetchingFromGit = env._PACOTE_NO_PREPARE_ !== undefined;

if (isGlobal && isFetchingFromGit) {
  // npm has just replaced the package's folder by a link to its temporary clone, and would unpack the built package
  // through that link and then delete the clone. An empty folder takes its place. `prepare` runs once more, to build.
  // Nothing is lost with the folder only because package.json has `bundleDependencies`: npm unpacks such a package
  // before its dependencies, and any other at the same time as them.
  const folder = join(env.npm_config_global_prefix, 'lib', 'node_modules', env.npm_package_name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
} else if (isGlobal || isPacking || (isDependency && !isFetchingFromGit)) {
  // Stdout may be promised to npm's JSON.
  const { status } = spawnSync(process.execPath, ['build/bootstrap.js', 'build'], { env, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
