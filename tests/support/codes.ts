/** Codes checked the plain way, for tests that must not trust the verifier. */
import { readFileSync } from 'node:fs';

/** Of a file in base-36 digits. */
export const wordsInFile = (path: string): number[][] =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => /^\w/.test(line))
    .map((line) => Array.from(line, (digit) => parseInt(digit, 36)));

/** How many words lie within one changed digit of each point that has any. */
export function hammingCounts(code: readonly (readonly number[])[], size: number): number[] {
  const counts = new Map<string, number>();
  for (const word of code) {
    const ball = word.flatMap((_, axis) => Array.from({ length: size }, (_, digit) => word.with(axis, digit).join()));
    for (const point of new Set(ball)) counts.set(point, (counts.get(point) ?? 0) + 1);
  }
  return [...counts.values()];
}

/** How many squares of a torus the kings stand on or attack. */
export function squaresHeld(kings: readonly (readonly number[])[], side: number): number {
  const steps = [side - 1, 0, 1];
  const held = kings.flatMap(([row, column]) =>
    steps.flatMap((down) => steps.map((across) => [(row! + down) % side, (column! + across) % side].join())),
  );
  return new Set(held).size;
}
