/** What every worksheet function takes and does, for autocomplete and the manual. */
import { DATES } from './dates.ts';
import { ENGINEERING } from './engineering.ts';
import { FINANCE } from './finance.ts';
import { FORMER_NAMES } from './former-names.ts';
import { LANGUAGE } from './language.ts';
import { LOOKUP } from './lookup.ts';
import { MATHEMATICS } from './mathematics.ts';
import { describeFunctions, type FunctionHelp } from './signature.ts';
import { STATISTICS } from './statistics.ts';
import { TEXT } from './text.ts';

const PRESENT = [MATHEMATICS, LANGUAGE, LOOKUP, TEXT, DATES, STATISTICS, FINANCE, ENGINEERING].flatMap(
  describeFunctions,
);

const FORMER = Object.entries(FORMER_NAMES).map(([name, present]) => ({
  ...PRESENT.find((help) => help.name === present)!,
  name,
  family: 'Former names',
}));

/** By upper-case name, family after family. */
export const FUNCTION_CATALOGUE: ReadonlyMap<string, FunctionHelp> = new Map(
  [...PRESENT, ...FORMER].map((help) => [help.name, help]),
);
