/**
 * The entry of every npm script: installs the packages if they are missing or stale, then hands over to tasks.ts on
 * the project's own Node. It is plain JavaScript because it must start on the machine's Node, with nothing installed.
 */
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const modules = join(root, 'node_modules');
const projectNode = join(modules, 'node', 'bin', process.platform === 'win32' ? 'node.exe' : 'node');

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {});

function isInstalled() {
  const installed = packagesIn(join(modules, '.package-lock.json'));
  const wanted = Object.entries(packagesIn(join(root, 'package-lock.json')));
  const isCurrent = ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version;
  return existsSync(projectNode) && wanted.every(isCurrent);
}

if (!isInstalled()) {
  console.error('warpsheet: installing packages');
  // electron-runtime.ts fetches Electron when it is first needed, and has somewhere to turn if that fails.
  const env = { ...process.env, ELECTRON_SKIP_BINARY_DOWNLOAD: '1' };
  // npm would warn that packages want a newer Node than the machine's, which they get.
  const command = 'npm ci --include=dev --loglevel=error';
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const task = spawn(projectNode, [join(root, 'build', 'tasks.ts'), ...process.argv.slice(2)], {
  env: { ...process.env, PATH: `${join(modules, '.bin')}${delimiter}${process.env.PATH}` },
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => task.kill(signal));
task.on('exit', (status) => process.exit(status ?? 1));
