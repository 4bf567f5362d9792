import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { FUNCTION_CATALOGUE } from '../../electron/api/functions/catalogue.ts';
import { parameterAt } from '../../electron/api/functions/signature.ts';
import { MAX_ARGUMENTS } from '../../electron/workbook/functions/definition.ts';
import { FUNCTIONS } from '../../electron/workbook/functions/registry.ts';

/** How files spell the # and @ operators. */
const OPERATORS = ['ANCHORARRAY', 'SINGLE'];

it('the catalogue has every function, with as many parameters as it takes', () => {
  const described = [...FUNCTION_CATALOGUE].map(([name, { parameters }]) => [
    name,
    {
      fewest: parameters.filter(({ optional }) => !optional).length,
      most: parameters.some(({ repeats }) => repeats) ? MAX_ARGUMENTS : parameters.length,
    },
  ]);
  const declared = [...FUNCTIONS]
    .filter(([name]) => !OPERATORS.includes(name))
    .map(([name, { fewest, most }]) => [name, { fewest, most }]);
  expect(Object.fromEntries(described)).toEqual(Object.fromEntries(declared));
});

it('tells which parameter an argument is for', () => {
  const places = (name: string) => [0, 1, 2, 3, 4].map((index) => parameterAt(FUNCTION_CATALOGUE.get(name)!, index));
  expect(places('SUMIF')).toEqual([0, 1, 2, -1, -1]);
  expect(places('SUMIFS')).toEqual([0, 1, 2, 1, 2]);
  expect(places('SUM')).toEqual([0, 0, 0, 0, 0]);
});

it('the manual lists each function under its family', () => {
  const manual = readFileSync(new URL('../../docs/functions.md', import.meta.url), 'utf8');
  const section = manual.split('\n## ').find((part) => part.startsWith('By family'))!;
  const listed = [...section.matchAll(/^- \*\*(.+?):\*\*([^-]+)/gm)].flatMap(([, family, names]) =>
    names!.match(/[A-Z][A-Z\d.]*/g)!.map((name) => `${family} ${name}`),
  );
  expect(listed.sort()).toEqual([...FUNCTION_CATALOGUE.values()].map(({ family, name }) => `${family} ${name}`).sort());
});
