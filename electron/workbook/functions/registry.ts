/** Every worksheet function, by its upper-case name. */
import { FORMER_NAMES } from '../../api/functions/former-names.ts';
import { aggregate } from './aggregate.ts';
import { arrays } from './arrays.ts';
import { characters } from './characters.ts';
import { combinatorics } from './combinatorics.ts';
import { complex } from './complex.ts';
import { conditional } from './conditional.ts';
import { continuous } from './continuous.ts';
import { conversion } from './conversion.ts';
import { database } from './database.ts';
import { dates } from './dates.ts';
import { dayCounts } from './day-counts.ts';
import type { FunctionDefinition } from './definition.ts';
import { depreciation } from './depreciation.ts';
import { describing } from './describing.ts';
import { descriptive } from './descriptive.ts';
import { discrete } from './discrete.ts';
import { information } from './information.ts';
import { interest } from './interest.ts';
import { introspection } from './introspection.ts';
import { lambdas } from './lambdas.ts';
import { linearModels } from './linear-models.ts';
import { logical } from './logical.ts';
import { lookup } from './lookup.ts';
import { math } from './math.ts';
import { matrices } from './matrices.ts';
import { multiples } from './multiples.ts';
import { numerals } from './numerals.ts';
import { ranks } from './ranks.ts';
import { references } from './references.ts';
import { regression } from './regression.ts';
import { returns } from './returns.ts';
import { securities } from './securities.ts';
import { shaping } from './shaping.ts';
import { significance } from './significance.ts';
import { sorting } from './sorting.ts';
import { splitting } from './splitting.ts';
import { subtotals } from './subtotals.ts';
import { texts } from './text.ts';
import { trigonometry } from './trigonometry.ts';
import { units } from './units.ts';
import { volatile } from './volatile.ts';
import { whatIf } from './what-if.ts';
import { workdays } from './workdays.ts';

const FAMILIES = [
  aggregate,
  arrays,
  characters,
  combinatorics,
  complex,
  conditional,
  continuous,
  conversion,
  database,
  dates,
  dayCounts,
  depreciation,
  describing,
  descriptive,
  discrete,
  information,
  interest,
  introspection,
  lambdas,
  linearModels,
  logical,
  lookup,
  math,
  matrices,
  multiples,
  numerals,
  ranks,
  references,
  regression,
  returns,
  securities,
  shaping,
  significance,
  sorting,
  splitting,
  subtotals,
  texts,
  trigonometry,
  units,
  volatile,
  whatIf,
  workdays,
];

const PRESENT = new Map(FAMILIES.flatMap((family) => Object.entries(family)));

export const FUNCTIONS: ReadonlyMap<string, FunctionDefinition> = new Map([
  ...PRESENT,
  ...Object.entries(FORMER_NAMES).map(([former, present]) => [former, PRESENT.get(present)!] as const),
]);
