/** Every worksheet function, by its upper-case name. */
import { aggregate } from './aggregate.ts';
import { arrays } from './arrays.ts';
import { conditional } from './conditional.ts';
import type { FunctionDefinition } from './definition.ts';
import { information } from './information.ts';
import { logical } from './logical.ts';
import { lookup } from './lookup.ts';
import { math } from './math.ts';
import { references } from './references.ts';
import { regression } from './regression.ts';

const FAMILIES = [aggregate, arrays, conditional, information, logical, lookup, math, references, regression];

export const FUNCTIONS: ReadonlyMap<string, FunctionDefinition> = new Map(
  FAMILIES.flatMap((family) => Object.entries(family)),
);
