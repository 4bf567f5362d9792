import { basename } from 'node:path';
import type { ComputeOptions } from '../api/devices.ts';
import { WHOLE_SHEET } from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import { readDeps } from '../scheduler/deps-file.ts';
import type { TaskGraph } from '../scheduler/task-graph.ts';
import { reportWaits, type WaitReport } from '../scheduler/wait-report.ts';
import { readDetached } from '../workbook/detached.ts';
import { taskGraphOf } from '../workbook/recalc/plan-graph.ts';
import { Workbook } from '../workbook/workbook.ts';
import { report, withProgress, type OutputOptions } from './output.ts';

export interface WaitsOptions extends ComputeOptions, OutputOptions {
  readonly window: readonly number[];
}

/** The plan of a full recalculation. One is run first, to find the precedents and spills that no formula shows. */
async function planOf(path: string, compute: ComputeOptions): Promise<TaskGraph> {
  using input = await withProgress(`Reading ${basename(path)}`, (onProgress) => readDetached(path, { onProgress }));
  using workbook = new Workbook(input.document, compute);
  await withProgress('Recalculating', (onProgress) => workbook.recalculateInSlices({ onProgress }));
  const everything = [...input.document.sheetNames.keys()].map((sheet) => ({ sheet, area: WHOLE_SHEET }));
  return taskGraphOf(workbook.recalculator.planner.plan(everything));
}

function summarise({ tasks, wait_pairs, full_reduction_upper_bound, windows }: WaitReport): string[] {
  return [
    `${tasks} tasks and ${wait_pairs} WAIT edges, of which ${full_reduction_upper_bound} are redundant.`,
    ...Object.entries(windows).map(
      ([window, { removed, pct_of_upper_bound, demote_to_retain, pure_drop }]) =>
        `A window of ${window} clears ${removed} (${pct_of_upper_bound}%): ${demote_to_retain} demoted to RETAIN, ${pure_drop} dropped.`,
    ),
  ];
}

export async function waits(path: string, options: WaitsOptions): Promise<void> {
  const graph = /\.(?:json|gz)$/i.test(path) ? readDeps(path) : await planOf(path, options);
  try {
    const found = reportWaits(graph, options.window);
    report(options, { file: path, ...found }, () => summarise(found));
  } catch (error) {
    throw error instanceof Refusal ? error.within(`Cannot analyse ${basename(path)}`) : error;
  }
}
