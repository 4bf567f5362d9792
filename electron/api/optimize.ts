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

export const EMPTY_MODEL: OptimizationModel = { objective: null, decisions: [], constraints: [], nonNegative: true };

export const isEmptyModel = ({ objective, decisions, constraints }: OptimizationModel): boolean =>
  !objective?.cell && decisions.length + constraints.length === 0;

/** While a model is being written, its goal may be chosen before its objective cell. */
export const readyToSolve = (model: OptimizationModel): OptimizationModel =>
  model.objective?.cell.trim() === '' ? { ...model, objective: null } : model;

/** One of the texts of a model. */
export type ModelField = 'objective' | `${'decision' | 'left' | 'right'} ${number}`;

/** The texts are visited in the order in which the panel shows them. */
export const mapFields = (
  { objective, decisions, constraints, ...rest }: OptimizationModel,
  change: (text: string, field: ModelField) => string,
): OptimizationModel => ({
  ...rest,
  objective: objective && { ...objective, cell: change(objective.cell, 'objective') },
  decisions: decisions.map((entry, i) => ({ ...entry, cells: change(entry.cells, `decision ${i}`) })),
  constraints: constraints.map((entry, i) => {
    const left = change(entry.left, `left ${i}`);
    return 'right' in entry ? { ...entry, left, right: change(entry.right, `right ${i}`) } : { ...entry, left };
  }),
});
