/** What the project needs from the operating system. CI installs what is missing; a person is told the command. */
import { announce, BuildError, isOnPath, outputOf, run } from './shell.ts';

interface SystemPackage {
  /** Its name in Debian and Ubuntu. */
  readonly name: string;
  readonly isPresent: () => boolean;
}

const program = (command: string, name = command): SystemPackage => ({ name, isPresent: () => isOnPath(command) });

const library = (file: string, name: string): SystemPackage => ({
  name,
  // A system with no linker cache cannot be asked, and is given the benefit of the doubt.
  isPresent: () => outputOf('/sbin/ldconfig', ['-p'])?.includes(file) ?? true,
});

const NEEDS = {
  'Building the addon': [program('cmake'), program('c++', 'g++'), program('make')],
  'Running Electron': [
    library('libgtk-3.so.0', 'libgtk-3-0'),
    library('libnss3.so', 'libnss3'),
    library('libasound.so.2', 'libasound2'),
    library('libgbm.so.1', 'libgbm1'),
    library('libXss.so.1', 'libxss1'),
    library('libXtst.so.6', 'libxtst6'),
  ],
  'Opening a window with no display': [program('Xvfb', 'xvfb')],
  'Checking exported workbooks': [program('soffice', 'libreoffice-calc-nogui')],
  'Testing the queue': [program('redis-server')],
  'Checking C++': [program('clang-format'), program('clang-tidy')],
  'Making the .deb': [program('zip'), program('dpkg-shlibdeps', 'dpkg-dev')],
  'Packing the archive': [program('tar'), program('xz', 'xz-utils')],
} satisfies Record<string, SystemPackage[]>;

/** Newer releases renamed some libraries when they moved to 64-bit time. */
const nameInThisRelease = (name: string): string =>
  outputOf('apt-cache', ['show', `${name}t64`]) ? `${name}t64` : name;

async function aptGet(...args: string[]): Promise<void> {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
  if (process.getuid?.() !== 0) command.unshift('sudo');
  await run(command[0]!, command.slice(1), { stdio: ['ignore', process.stderr, process.stderr] });
}

export async function requireSystemPackages(purpose: keyof typeof NEEDS): Promise<void> {
  if (process.platform !== 'linux') return;
  const missing = NEEDS[purpose].filter((need) => !need.isPresent()).map((need) => need.name);
  if (missing.length === 0) return;

  if (process.env.CI !== 'true' || !isOnPath('apt-get')) {
    const command = `sudo apt-get install ${missing.map(nameInThisRelease).join(' ')}`;
    throw new BuildError(`${purpose} needs system packages that are missing. On Debian or Ubuntu, run: ${command}`);
  }
  announce(`installing ${missing.join(', ')}`);
  await aptGet('update');
  await aptGet('install', '--yes', '--no-install-recommends', ...missing.map(nameInThisRelease));
}
