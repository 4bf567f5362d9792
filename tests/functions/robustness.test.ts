import { expect, it } from 'vitest';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { FUNCTIONS } from '../../electron/workbook/functions/registry.ts';
import { sheet } from '../support/sheet.ts';

const CALLS_EACH = Number(process.env.FUZZ_RUNS ?? 20);
const NUMBERS = ['0', '1', '1', '2', '2', '4', '-1', '0.5', '45000', '46000', '1E-300', '1E300', '-1E300'];
const OTHERS = ['', '""', '"a"', '"2"', 'TRUE', '#N/A', 'A1', 'A9', 'A1:A3', 'A1:B2', 'A7:A9', '{1,2}', '{1;"a"}'];
/** Anything else in the place of a name cannot be entered. */
const TAKE_NAMES = ['LAMBDA', 'LET'];

it('every function gives a value or an error, whatever it is given', () => {
  const random = new Random(1);
  const calls = [...FUNCTIONS]
    .filter(([name]) => !TAKE_NAMES.includes(name))
    .flatMap(([name, { fewest, most }]) =>
      Array.from({ length: CALLS_EACH }, () => {
        const length = random.between(fewest, Math.min(most, fewest + 4));
        const share = random.pick([0.3, 0.9]);
        const given = Array.from({ length }, () => random.pick(random.chance(share) ? NUMBERS : OTHERS));
        // One empty argument would be none at all.
        return `${name}(${length === 1 && given[0] === '' ? 'A9' : given.join()})`;
      }),
    );
  using s = sheet({
    A1: 1,
    A2: 2,
    A3: 4,
    B1: 'a',
    B2: -3,
    ...Object.fromEntries(calls.map((call, row) => [`Z${row + 20}`, `=@${call}`])),
  });
  const isSound = (value: unknown) => typeof value !== 'number' || (Number.isFinite(value) && !Object.is(value, -0));
  expect(calls.filter((_, row) => !isSound(s.value(`Z${row + 20}`)) || s.value(`Z${row + 20}`) === null)).toEqual([]);
});
