/** Every worksheet function, by its upper-case name. */
import { aggregate } from './aggregate.ts';
import { arrays } from './arrays.ts';
import { conditional } from './conditional.ts';
import { conversion } from './conversion.ts';
import { dates } from './dates.ts';
import { dayCounts } from './day-counts.ts';
import type { FunctionDefinition } from './definition.ts';
import { depreciation } from './depreciation.ts';
import { information } from './information.ts';
import { interest } from './interest.ts';
import { logical } from './logical.ts';
import { lookup } from './lookup.ts';
import { math } from './math.ts';
import { multiples } from './multiples.ts';
import { references } from './references.ts';
import { regression } from './regression.ts';
import { texts } from './text.ts';
import { trigonometry } from './trigonometry.ts';

const FAMILIES = [
  aggregate,
  arrays,
  conditional,
  conversion,
  dates,
  dayCounts,
  depreciation,
  information,
  interest,
  logical,
  lookup,
  math,
  multiples,
  references,
  regression,
  texts,
  trigonometry,
];

export const FUNCTIONS: ReadonlyMap<string, FunctionDefinition> = new Map(
  FAMILIES.flatMap((family) => Object.entries(family)),
);
