/** The folders that the build reads and writes. */
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');

/** What runs: bundles, the renderer, the addon and the launcher. */
export const DIST = join(ROOT, 'dist');

/** Intermediate files and archives. */
export const OUT = join(ROOT, 'out');

/** CMake's build tree, with the `compile_commands.json` that clang-tidy and editors read. */
export const NATIVE_OUT = join(OUT, 'native');

/** CMake's build tree for the addon that installers carry. */
export const RELEASE_OUT = join(OUT, 'release');

/** CMake's build tree for the addon with AddressSanitizer and UBSan. */
export const SANITIZED_OUT = join(OUT, 'sanitized', 'native');

/** Things that are slow to get and the same for every checkout. Safe to delete. */
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'warpsheet');
