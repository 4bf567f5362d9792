/**
 * npm runs `prepare` before it packs this project or installs it elsewhere, which must find dist/ built. It also runs
 * it after installing a checkout's own packages, where the scripts build what they need when they need it.
 */
import { spawnSync } from 'node:child_process';
import { unlinkSync } from 'node:fs';
import { join } from 'node:path';

// What we start is not told of `--global`, which is not meant for the packages that the build installs.
const { npm_config_global: global, ...env } = process.env;
const isGlobal = global === 'true';
const isPacking = ['pack', 'publish'].includes(env.npm_command);
const isDependency = env.npm_config_local_prefix !== undefined && env.npm_config_local_prefix !== process.cwd();
const isFetchingFromGit = env._PACOTE_NO_PREPARE_ !== undefined;

function runNode(...args) {
  // Stdout may be promised to npm's JSON.
  process.exitCode = spawnSync(process.execPath, args, { env, stdio: ['ignore', 2, 2] }).status ?? 1;
}

if (isGlobal && isFetchingFromGit) {
  // npm has just installed a link to its temporary clone, and would unpack the built package through that link and
  // then delete the clone. A real folder takes its place. `prepare` runs once more, to build.
  if (env.npm_config_install_links !== 'true') {
    unlinkSync(join(env.npm_config_global_prefix, 'lib', 'node_modules', env.npm_package_name));
    runNode(env.npm_execpath, 'install', '--global', '--install-links', '--ignore-scripts', '.');
  }
} else if (isGlobal || isPacking || (isDependency && !isFetchingFromGit)) {
  runNode('build/bootstrap.js', 'build');
}
