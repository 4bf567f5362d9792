/** Gathers into dist/LICENSES.txt the licence of everything that the built files hold of others' work. */
import { globSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { DIST, ROOT } from './layout.ts';

const SourceMap = z.object({ sources: z.array(z.string()) });
const RendererPackages = z.array(z.object({ name: z.string() }));
const Manifest = z.object({ name: z.string(), version: z.string(), license: z.string().optional() });

/** No bundler reports these: one is headers of the addon, and the other a font. */
const UNREPORTED = ['node-addon-api', '@fontsource-variable/inter'];

/** NVIDIA's installers keep one text at the top of the toolkit, and its Python wheels one for each part. */
const CUDA_LICENCES = ['EULA.txt', 'dist-info/nvidia_cuda_{runtime,cccl}-*/licenses/*'];

const readJson = (...path: string[]): unknown => JSON.parse(readFileSync(join(...path), 'utf8'));

const textsIn = (folder: string, patterns: string[]): string[] =>
  globSync(patterns, { cwd: folder }).map((file) => readFileSync(join(folder, file), 'utf8').trim());

/** The folders of the packages, from the project's root. */
function bundledPackages(): Set<string> {
  const inBundles = globSync('*.map', { cwd: DIST })
    .flatMap((map) => SourceMap.parse(readJson(DIST, map)).sources)
    .flatMap((source) => /node_modules\/(.*\/node_modules\/)?(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? []);
  const inRenderer = RendererPackages.parse(readJson(DIST, 'renderer', 'packages.json')).map(({ name }) => name);
  return new Set([...inBundles, ...[...inRenderer, ...UNREPORTED].map((name) => `node_modules/${name}`)].sort());
}

const notice = (title: string, texts: string[]) => `${'='.repeat(80)}\n${[title, ...new Set(texts)].join('\n\n')}\n`;

function packageNotice(folder: string): string {
  const { name, version, license } = Manifest.parse(readJson(ROOT, folder, 'package.json'));
  const texts = textsIn(join(ROOT, folder), ['{LICEN[CS]E,[Ll]icen[cs]e,COPYING,NOTICE,CopyrightNotice}*']);
  if (texts.length === 0) texts.push('It comes with no licence file. The terms are at https://spdx.org/licenses/.');
  return notice(`${name} ${version} (${license ?? 'see below'})`, texts);
}

function cudaNotice(): string {
  const title = "NVIDIA's CUDA runtime and CUDA Core Compute Libraries, in warpsheet.node if it was built with CUDA";
  return notice(title, textsIn(process.env.CUDA_HOME ?? '/usr/local/cuda', CUDA_LICENCES));
}

export async function gatherLicences(): Promise<void> {
  const notices = [...Array.from(bundledPackages(), packageNotice), cudaNotice()];
  await writeFile(join(DIST, 'LICENSES.txt'), ['Warpsheet includes the following software.\n', ...notices].join('\n'));
}
