import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { FUNCTIONS } from '../../electron/workbook/functions/registry.ts';

/** How files spell the # and @ operators. */
const OPERATORS = ['ANCHORARRAY', 'SINGLE'];

it('the manual lists exactly the functions that exist', () => {
  const manual = readFileSync(new URL('../../docs/functions.md', import.meta.url), 'utf8');
  const section = manual.split('\n## ').find((part) => part.startsWith('By family'))!;
  const listed = section.match(/^\|.*/gm)!.flatMap((row) => row.match(/\b[A-Z][A-Z\d.]*\b/g) ?? []);
  expect([...listed, ...OPERATORS].sort()).toEqual([...FUNCTIONS.keys()].sort());
});
