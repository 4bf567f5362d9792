/** Other people's data files, which are not part of the project. WARPSHEET_DATA names the folder that holds them. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Graph } from '../../addon/ising.ts';
import { MODEL_FORMATS } from '../../api/model-files.ts';
import { distPath } from '../../platform/paths.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { readModel } from '../files/read-model.ts';
import { subgraphOf, zephyrGraph } from '../generated.ts';
import type { Model } from '../model.ts';

export interface Instance {
  readonly name: string;
  readonly variables: number;
  readonly bestKnown: number;
  read(): Model;
}

const topology = z.object({ nodes: z.array(z.int()), edges: z.array(z.tuple([z.int(), z.int()])) });
const listing = z.object({
  file: z.string(),
  format: z.enum(MODEL_FORMATS),
  sense: z.enum(['min', 'max']),
  best_known: z.coerce.number(),
  variables: z.coerce.number(),
});

const dataPath = (...parts: string[]): string => join(process.env.WARPSHEET_DATA ?? distPath('../../shared'), ...parts);

/** quip.network's production graph, or else one of its kind and size. */
export function aglais(): { name: string; graph: Graph } {
  const path = dataPath('quip', 'data', 'topology_aglais.json');
  if (!existsSync(path))
    return { name: 'a generated Zephyr graph in place of Aglais', graph: zephyrGraph(12, 4577, new Random(1)) };
  const { nodes, edges } = topology.parse(JSON.parse(readFileSync(path, 'utf8')));
  return { name: 'Aglais', graph: subgraphOf(nodes, edges) };
}

/** Those that ising/best-known.csv lists, if it is there. */
export function instances(): Instance[] {
  const path = dataPath('ising', 'best-known.csv');
  if (!existsSync(path)) return [];
  const [header = [], ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((row) => {
    const { file, format, sense, best_known, variables } = listing.parse(
      Object.fromEntries(header.map((column, i) => [column, row[i]])),
    );
    return {
      name: file.replace(/^.*\/|(\.txt)?(\.gz)?$/g, ''),
      variables,
      bestKnown: best_known,
      read: () => readModel(readFileSync(dataPath('ising', file)), file, { format, sense }).model,
    };
  });
}
