/** The cell and the settings of a covering search. docs/covering.md explains each. */
import { z } from 'zod';

export const METRICS = ['hamming', 'lee', 'torus_linf', 'grid_linf'] as const;
export type Metric = (typeof METRICS)[number];

export const isBuiltIn = (metric: string): metric is Metric => (METRICS as readonly string[]).includes(metric);

export const GOALS = ['covering', 'packing'] as const;
export type Goal = (typeof GOALS)[number];

export const MAX_AXES = 32;
const MAX_AXIS_SIZE = 2 ** 16;
const MAX_POINTS = 2 ** 40;
export const MAX_MULTIPLICITY = 255;

export const pointsOf = (axes: readonly number[]): number => axes.reduce((points, size) => points * size, 1);

const AXIS_SIZE = `An axis has from 2 to ${MAX_AXIS_SIZE.toLocaleString('en-US')} values.`;
const AXIS_COUNT = `A space has from 1 to ${MAX_AXES} axes.`;

/**
 * A space, and what is sought in it. A point is a digit for each axis. Its index has the first axis as the most
 * significant, as a word is read, so the last axis runs fastest.
 */
export const cell = z.strictObject({
  axes: z
    .array(z.int(AXIS_SIZE).min(2, AXIS_SIZE).max(MAX_AXIS_SIZE, AXIS_SIZE))
    .min(1, AXIS_COUNT)
    .max(MAX_AXES, AXIS_COUNT)
    .refine((axes) => pointsOf(axes) <= MAX_POINTS, 'A space has at most 2^40 points.'),
  radius: z
    .int()
    .min(0)
    .max(MAX_AXES * MAX_AXIS_SIZE),
  /** One of `METRICS`, or the name of a plugin. It is never a path, so that a request cannot name code to load. */
  metric: z
    .string()
    .regex(/^[a-z][a-z\d_]{0,31}$/, 'A metric is named by up to 32 small letters, digits and underscores.')
    .default('hamming'),
  /** A covering has every point within the radius of at least this many words, and a packing of at most this many. */
  multiplicity: z.int().min(1).max(MAX_MULTIPLICITY).default(1),
  /** The fewest words that cover, or the most that pack. No word is used twice. */
  goal: z.enum(GOALS).default('covering'),
});
export type Cell = z.infer<typeof cell>;

const permutation = z.array(z.int().min(0)).max(MAX_AXIS_SIZE);

/** Takes the digit d on axis i to the digit `values[i][d]` on axis `coordinates[i]`. A part left out is the identity. */
export const generator = z.strictObject({
  coordinates: permutation.optional(),
  values: z.array(permutation).max(MAX_AXES).optional(),
});
export type Generator = z.infer<typeof generator>;

/** `host` is pinned memory, from which a field is streamed through the GPU. */
export const PLACEMENTS = ['auto', 'device', 'host'] as const;
export type Placement = (typeof PLACEMENTS)[number];

/** How often each point is covered, and the latest gain or loss map. */
export const FIELDS = ['counts', 'map'] as const;
export type Field = (typeof FIELDS)[number];

export const coveringSettings = z.strictObject({
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .default(0),
  /** Seconds of searching. */
  timeLimit: z.number().positive().max(1e9).optional(),
  /** A number of words that is good enough to stop at. */
  target: z.int().min(1).optional(),
  /** Tries groups of its own choosing, none, or only the group that these generate. */
  symmetry: z.union([z.enum(['auto', 'none']), z.array(generator).min(1).max(64)]).default('auto'),
  /** With `auto`, tries only this one of so many shares of the groups. */
  share: z
    .strictObject({ index: z.int().min(0), count: z.int().min(1) })
    .refine(({ index, count }) => index < count, 'The shares are numbered from 0.')
    .optional(),
  /** The bytes of GPU memory that the fields may take. Left out, it is what is free. */
  deviceBudget: z.int().min(0).optional(),
  /** Overrides the budget for a field. */
  placement: z.partialRecord(z.enum(FIELDS), z.enum(PLACEMENTS)).default({}),
});
export type CoveringSettings = z.infer<typeof coveringSettings>;
