/** The sheet's benchmarks. docs/performance.md says what each measures. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../../api/devices.ts';
import { freeGpuMemory, settleBackend } from '../../devices/inventory.ts';
import { collectGarbage } from '../../platform/garbage.ts';
import { areaNamed } from '../authoring.ts';
import { WorkbookService } from '../service.ts';
import { WarpFile } from '../storage/warp-file.ts';
import { BenchSheet, ROWS, SCREEN, medianOf, quantile, type Benchmark } from './bench-sheet.ts';
import { dataTableBenchmark } from './data-table.ts';
import { EDIT_BENCHMARKS } from './edit-benchmarks.ts';
import { irregularWorkload } from './irregular.ts';
import { MONTE_CARLO_BENCHMARKS } from './monte-carlo.ts';
import { sortBenchmark } from './sort.ts';
import {
  chainWorkload,
  checkAnswers,
  createWorkload,
  fillWorkload,
  lookupWorkload,
  sumifsWorkload,
  type Workload,
} from './workloads.ts';

const FILL_FORMULA_CELLS = 10 * ROWS;

function timed(workload: () => Workload, run: (sheet: BenchSheet, n: number, workload: Workload) => number): Benchmark {
  return (compute) => {
    const described = workload();
    using sheet = new BenchSheet(described, compute);
    return { value: medianOf((n) => run(sheet, n, described)), backend: sheet.report.backend };
  };
}

const newInput = (sheet: BenchSheet, n: number): number => sheet.timeInput(n);

/** Gives row n the key of a later row, whose lookup must then find row n. */
function rekey(sheet: BenchSheet, n: number, workload: Workload): number {
  const key = workload.data[0]!.value(ROWS / 2 + n);
  const elapsed = sheet.timeEntry(`B${n}`, key);
  sheet.check({ [`E${((key - workload.input(0) + ROWS) % ROWS) + 1}`]: n });
  return elapsed;
}

function insertRow(sheet: BenchSheet, n: number, workload: Workload): number {
  const elapsed = sheet.time({
    type: 'insertLines',
    sheet: sheet.id,
    axis: 'rows',
    index: ROWS / 2 + 1000 * n,
    count: 1,
  });
  const { N1, [`L${ROWS - 1}`]: nearLast } = workload.expected(workload.input(0));
  sheet.check({ N1: N1!, [`L${ROWS - 1 + n}`]: nearLast! });
  return elapsed;
}

/** Counts all that the process and the device gain, but for what an empty workbook needs, such as a CUDA context. */
const bytesPerCell: Benchmark = async (compute) => {
  const hasGpu = settleBackend(compute).backend !== 'cpu';
  const used = async (): Promise<number> => {
    collectGarbage();
    await sleep(200); // Array buffers are freed on another thread.
    return process.memoryUsage.rss() - (hasGpu ? freeGpuMemory(compute.device) : 0);
  };
  using small = new BenchSheet(fillWorkload(1000), hasGpu ? { ...compute, backend: 'cuda' } : compute);
  small.timeInput(1);
  const before = await used();
  using sheet = new BenchSheet(fillWorkload(ROWS), compute);
  for (let n = 1; n <= 3; n++) sheet.timeInput(n);
  return { value: ((await used()) - before) / FILL_FORMULA_CELLS, backend: sheet.report.backend };
};

/** Calls `use` with the fill sheet saved in a folder of its own. */
export async function withSavedFill<T>(use: (path: string, workload: Workload) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'warpsheet-bench-'));
  try {
    const workload = fillWorkload(ROWS);
    const { document, operation } = createWorkload(workload);
    WarpFile.write(join(folder, 'fill.warp'), document, [operation]);
    return await use(join(folder, 'fill.warp'), workload);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function checkScreen(
  cells: readonly { row: number; column: number; number?: number }[],
  expected: Readonly<Record<string, number>>,
): void {
  checkAnswers({ L1: expected.L1!, N1: expected.N1! }, (name) => {
    const { top, left } = areaNamed(name);
    return cells.find(({ row, column }) => row === top && column === left)?.number;
  });
}

const reopen: Benchmark = (compute) =>
  withSavedFill(async (path, workload) => {
    const times: number[] = [];
    let backend: Backend = 'cpu';
    for (let n = 0; n < 5; n++) {
      const started = performance.now();
      const service = await WorkbookService.open({ kind: 'file', path }, compute);
      const { sheets, recalculation } = await service.request('workbook.state', {});
      const { cells } = await service.request('sheet.view', { sheet: sheets[0]!.id, area: SCREEN });
      times.push(performance.now() - started);
      await service.close();
      checkScreen(cells, workload.expected(workload.input(0)));
      backend = recalculation.backend;
    }
    return { value: quantile(times, 0.5), backend };
  });

/** Memory comes first, before the allocator has freed memory to reuse. */
export const SHEET_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'sheet.fill.bytes_per_cell': bytesPerCell,
  'sheet.fill.ms': timed(() => fillWorkload(ROWS), newInput),
  'sheet.chain.ms': timed(() => chainWorkload(100_000), newInput),
  'sheet.lookup.ms': timed(() => lookupWorkload(ROWS), newInput),
  'sheet.sumifs.ms': timed(() => sumifsWorkload(ROWS, 10_000), newInput),
  ...MONTE_CARLO_BENCHMARKS,
  'sheet.rekey.ms': timed(() => lookupWorkload(ROWS), rekey),
  'sheet.insert_row.ms': timed(() => fillWorkload(ROWS), insertRow),
  'sheet.data_table.ms': dataTableBenchmark(1000),
  'sheet.sort.ms': sortBenchmark(5 * ROWS),
  'sheet.reopen.ms': reopen,
  ...EDIT_BENCHMARKS,
  'sheet.irregular.ms': timed(() => irregularWorkload(ROWS / 50, 50), newInput),
};
