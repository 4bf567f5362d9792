import { expect, it } from 'vitest';
import { distPath } from '../../electron/platform/paths.ts';
import { output } from './support.ts';

/** Every AVX instruction begins with v, and those on AVX-512's masks with k. The rest came with SSE4 or AVX2. */
const BEYOND_BASELINE = /:\t(v[a-z]{3}|k[a-z]{3}|popcnt|lzcnt|pdep|pext |s[ha][lr]x|andn |pshufb|round[sp][sd])/;

it.skipIf(process.arch !== 'x64')('uses wide vectors only in the clones that are chosen at run time', () => {
  const functions = output('objdump', ['--disassemble', '--no-show-raw-insn', distPath('warpsheet.node')]).split(
    '\n\n',
  );
  const wide = functions.filter((code) => BEYOND_BASELINE.test(code)).map((code) => /<(.*)>:/.exec(code)![1]!);
  expect(wide.filter((name) => !/\.avx(2|512f)\b/.test(name))).toEqual([]);
  for (const width of ['.avx2', '.avx512f']) expect(wide.join()).toContain(width);
});
