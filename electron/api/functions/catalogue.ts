/** What every worksheet function takes and does, for autocomplete and the manual. */
import { DATES } from './dates.ts';
import { FINANCE } from './finance.ts';
import { LANGUAGE } from './language.ts';
import { LOOKUP } from './lookup.ts';
import { MATHEMATICS } from './mathematics.ts';
import { describeFunctions, type FunctionHelp } from './signature.ts';
import { STATISTICS } from './statistics.ts';
import { TEXT } from './text.ts';

/** By upper-case name, family after family. */
export const FUNCTION_CATALOGUE: ReadonlyMap<string, FunctionHelp> = new Map(
  [MATHEMATICS, LANGUAGE, LOOKUP, TEXT, DATES, STATISTICS, FINANCE]
    .flatMap(describeFunctions)
    .map((help) => [help.name, help]),
);
