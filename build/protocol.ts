/** Turns the miner's .proto into TypeScript. The outcome is committed, so that a fresh clone checks and runs as it is. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OUT, ROOT } from './layout.ts';
import { BuildError, packageBin, run } from './shell.ts';

const WIRE = join(ROOT, 'electron', 'mining', 'wire');
const GENERATED = 'miner_pb.ts';

export async function generateMessages(out = WIRE): Promise<void> {
  const plugin = { local: packageBin('protoc-gen-es'), out, opt: ['target=ts', 'erasable_syntax=true'] };
  await run(packageBin('buf'), ['generate', WIRE, '--template', JSON.stringify({ version: 'v2', plugins: [plugin] })]);
}

export async function checkMessages(): Promise<void> {
  await generateMessages(OUT);
  const [committed, fresh] = await Promise.all([WIRE, OUT].map((folder) => readFile(join(folder, GENERATED), 'utf8')));
  if (committed !== fresh) throw new BuildError(`${GENERATED} is stale: run npm run format.`);
}
