/** An optimisation model as its user states it. docs/optimising.md explains it. */
import { z } from 'zod';

export const DECISION_KINDS = ['binary', 'integer', 'continuous'] as const;
export type DecisionKind = (typeof DECISION_KINDS)[number];

export const RELATIONS = ['<=', '=', '>='] as const;
export type Relation = (typeof RELATIONS)[number];

export const MAX_MODEL_ENTRIES = 10_000;

/** As in a formula, with no equals sign: `B2`, `'My plan'!$B$2:$B$9`, a defined name, or several with commas between. */
const cells = z.string().max(8192);

const objective = z.discriminatedUnion('goal', [
  z.object({ goal: z.enum(['min', 'max']), cell: cells }),
  z.object({ goal: z.literal('value'), cell: cells, value: z.number() }),
]);
export type Objective = z.infer<typeof objective>;

/** A cell in several ranges takes the strictest kind and the tightest bounds. */
const decision = z.object({
  cells,
  kind: z.enum(DECISION_KINDS),
  lower: z.number().optional(),
  upper: z.number().optional(),
});
export type Decision = z.infer<typeof decision>;

const constraint = z.discriminatedUnion('relation', [
  /** Either side may also be a number. A single value is compared with every cell of the other side. */
  z.object({ left: cells, relation: z.enum(RELATIONS), right: cells }),
  /** As in Excel's Solver, these n decision cells hold 1 to n in some order. */
  z.object({ left: cells, relation: z.literal('allDifferent') }),
]);
export type Constraint = z.infer<typeof constraint>;

export const optimizationModel = z.object({
  /** The name of the sheet on which references and names are read when they name none. By default it is the first. */
  sheet: z.string().max(255).optional(),
  /** With none, any answer that meets the constraints will do. */
  objective: objective.nullable(),
  decisions: z.array(decision).max(MAX_MODEL_ENTRIES),
  constraints: z.array(constraint).max(MAX_MODEL_ENTRIES),
  /** Whether a decision cell with no lower bound of its own has the bound 0. */
  nonNegative: z.boolean(),
});
export type OptimizationModel = z.infer<typeof optimizationModel>;
