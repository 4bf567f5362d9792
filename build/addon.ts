/** Builds the native addon with cmake-js. Only what changed is compiled again. */
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DIST, NATIVE_OUT, RELEASE_OUT, SANITIZED_OUT } from './layout.ts';
import { outputOf, packageBin, run } from './shell.ts';
import { requireSystemPackages } from './system-packages.ts';

/** PTX that every supported card can compile, and machine code for the card that we measure on. */
const BASE_ARCHITECTURES = ['75-virtual', '90-real'];

/** Machine code for this machine's cards spares their driver a compilation at the first launch. */
function localArchitectures(): string[] {
  const capabilities = outputOf('nvidia-smi', ['--query-gpu=compute_cap', '--format=csv,noheader']) ?? '';
  const compilable = outputOf('nvcc', ['--list-gpu-code'])?.split(/\s+/) ?? [];
  return capabilities
    .split('\n')
    .map((capability) => capability.trim().replace('.', ''))
    .filter((architecture) => compilable.includes(`sm_${architecture}`))
    .map((architecture) => `${architecture}-real`);
}

function withCuda(architectures: () => string): string[] {
  const { WARPSHEET_CUDA, WARPSHEET_CUDA_ARCHITECTURES } = process.env;
  return [
    `WARPSHEET_CUDA=${WARPSHEET_CUDA ?? 'ON'}`,
    `WARPSHEET_CUDA_ARCHITECTURES=${WARPSHEET_CUDA_ARCHITECTURES ?? architectures()}`,
  ];
}

const SANITIZING =
  '-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all';

/** Each has a build tree of its own, so that making an installer does not undo the everyday build. */
const FLAVOURS = {
  development: {
    tree: NATIVE_OUT,
    definitions: () => withCuda(() => [...new Set([...BASE_ARCHITECTURES, ...localArchitectures()])].join(';')),
  },
  release: { tree: RELEASE_OUT, definitions: () => withCuda(() => 'all') },
  sanitized: {
    tree: SANITIZED_OUT,
    definitions: () => ['WARPSHEET_CUDA=OFF', `CMAKE_CXX_FLAGS_RELEASE=${SANITIZING}`],
  },
};
type Flavour = keyof typeof FLAVOURS;

const cmakeJs = (tree: string, ...args: string[]) =>
  run(packageBin('cmake-js'), [...args, '--out', tree, '--log-level', 'warn']);

/** cmake-js never passes new definitions to a tree that it has configured, so we remember the last ones. */
export async function configureAddon(flavour: Flavour = 'development'): Promise<void> {
  await requireSystemPackages('Building the addon');
  const { tree } = FLAVOURS[flavour];
  const definitions = ['CMAKE_EXPORT_COMPILE_COMMANDS=ON', ...FLAVOURS[flavour].definitions()];
  const record = join(tree, 'definitions.txt');
  if (existsSync(record) && (await readFile(record, 'utf8')) === definitions.join('\n')) return;
  await cmakeJs(tree, 'configure', ...definitions.map((definition) => `--CD${definition}`));
  await writeFile(record, definitions.join('\n'));
}

/** Returns the path of the addon in its build tree. */
export async function compileAddon(flavour: Flavour): Promise<string> {
  const { tree } = FLAVOURS[flavour];
  await configureAddon(flavour);
  await cmakeJs(tree, 'build', '--target', 'warpsheet', '--parallel', String(availableParallelism()));
  return join(tree, 'Release', 'warpsheet.node');
}

export async function buildAddon(flavour: Flavour = 'development'): Promise<void> {
  const compiled = await compileAddon(flavour);
  // Writing over a library crashes the processes that have it loaded. Renaming over it does not.
  const partial = join(DIST, `warpsheet.node.${process.pid}`);
  await mkdir(DIST, { recursive: true });
  await copyFile(compiled, partial);
  await rename(partial, join(DIST, 'warpsheet.node'));
}
