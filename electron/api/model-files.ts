/** The files that hold an Ising, QUBO or Max-Cut model. docs/model-files.md describes each. */

export const MODEL_FORMATS = [
  'gset',
  'biqmac-sparse',
  'qbsolv',
  'dimod-coo',
  'dimod-json',
  'csv-edges',
  'csv-matrix',
] as const;
export type ModelFormat = (typeof MODEL_FORMATS)[number];

/** What the numbers of a file mean. An edge list or a matrix does not say. */
export const PROBLEMS = ['maxcut', 'qubo', 'ising'] as const;
export type Problem = (typeof PROBLEMS)[number];
