/** The parts of the .deb that Forge's maker has no setting for. They are files of the package, so it needs no scripts. */
import { execFileSync } from 'node:child_process';
import {
  appendFile,
  chmod,
  cp,
  mkdir,
  mkdtempDisposable,
  readdir,
  readFile,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../layout.ts';
import { run } from '../shell.ts';
import { COMMANDS_FOLDER, PRODUCT } from './product.ts';

const APP_FOLDER = join('usr', 'lib', PRODUCT.name);
const DOC_FOLDER = join('usr', 'share', 'doc', PRODUCT.name);

/** Opened or run only when needed: for notifications, and to show a link or a folder. */
const RECOMMENDS = 'libnotify4, xdg-utils';

/** The maker has linked `warpsheet` itself. */
async function linkCommands(tree: string): Promise<void> {
  const others = (await readdir(join(tree, APP_FOLDER, COMMANDS_FOLDER))).filter((name) => name !== PRODUCT.name);
  const link = (folder: string, name: string) =>
    symlink(join('..', 'lib', PRODUCT.name, folder, name), join(tree, 'usr', 'bin', name));
  for (const name of others) await link(COMMANDS_FOLDER, name);
  await link('.', PRODUCT.executable);
}

/** The maker has put Electron's licence there, as if it were ours. */
async function stateCopyright(tree: string): Promise<void> {
  const copyright = join(tree, DOC_FOLDER, 'copyright');
  await cp(copyright, join(tree, APP_FOLDER, 'LICENSE.electron.txt'));
  await cp(join(ROOT, 'LICENSE'), copyright);
  await appendFile(
    copyright,
    `
The licences of the software that comes with Warpsheet are in /${APP_FOLDER}:
  LICENSE.electron.txt             Electron
  LICENSES.chromium.html           Chromium, Node.js and their parts
  resources/app/dist/LICENSES.txt  everything else
`,
  );
}

/** The maker's list is a guess, and has no versions. dpkg reads ours from the symbols that the binaries import. */
async function librariesNeeded(tree: string, scratch: string): Promise<string> {
  const app = join(tree, APP_FOLDER);
  const binaries = [PRODUCT.executable, 'chrome-sandbox', join(COMMANDS_FOLDER, '..', 'warpsheet.node')];
  // It insists on standing in a source package.
  await mkdir(join(scratch, 'debian'));
  await writeFile(join(scratch, 'debian', 'control'), '');
  const args = ['-O', '--warnings=0', `-l${app}`, ...binaries.map((binary) => join(app, binary))];
  // It remarks on Electron's own libraries whatever it is told. What it says of a failure is in the error.
  const found = execFileSync('dpkg-shlibdeps', args, { cwd: scratch, encoding: 'utf8', stdio: 'pipe' });
  return found.replace('shlibs:Depends=', '').trim();
}

async function declareDependencies(tree: string, scratch: string): Promise<void> {
  const control = join(tree, 'DEBIAN', 'control');
  const relations = `Depends: ${await librariesNeeded(tree, scratch)}\nRecommends: ${RECOMMENDS}`;
  const fields = (await readFile(control, 'utf8')).replace(/^(Recommends|Suggests):.*\n/gm, '');
  await writeFile(control, fields.replace(/^Depends:.*/m, relations));
}

/** Rewrites the package in place. dpkg's own DPKG_DEB_COMPRESSOR_TYPE and _LEVEL choose how hard it is compressed. */
export async function completeDeb(deb: string): Promise<void> {
  await using scratch = await mkdtempDisposable(`${deb}.partial-`);
  const tree = join(scratch.path, 'tree');
  await run('dpkg-deb', ['--raw-extract', deb, tree]);

  await linkCommands(tree);
  await stateCopyright(tree);
  await symlink(
    join('..', '..', '..', 'lib', PRODUCT.name, 'resources', 'app', 'manual'),
    join(tree, DOC_FOLDER, 'manual'),
  );
  await cp(
    join(import.meta.dirname, 'mime.xml'),
    join(tree, 'usr', 'share', 'mime', 'packages', `${PRODUCT.name}.xml`),
  );
  await declareDependencies(tree, scratch.path);

  // Everyone may read it, whatever the builder's umask. The helper starts the sandbox where user namespaces are denied.
  await run('chmod', ['-R', 'u=rwX,go=rX,a-s', tree]);
  await chmod(join(tree, APP_FOLDER, 'chrome-sandbox'), 0o4755);
  await run('dpkg-deb', ['--root-owner-group', '--build', tree, deb], { stdio: ['ignore', 'ignore', 'inherit'] });
}
