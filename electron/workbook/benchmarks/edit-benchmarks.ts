/** The benchmarks of single edits, floods of edits and the scheduler. docs/performance.md says what each measures. */
import { Caching } from '../../addon/sheet-engine.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import { cellArea, columnName } from '../../api/grid.ts';
import { settleBackend } from '../../devices/inventory.ts';
import { areaNamed } from '../authoring.ts';
import { checkRig, pour } from '../checks/floods.ts';
import { NO_GPU, withRig } from '../checks/rig.ts';
import { cellsChange, type Operation } from '../document/changes.ts';
import { Random } from '../numeric/random.ts';
import { BenchSheet, ROWS, medianOf, quantile, type Benchmark, type Measurement } from './bench-sheet.ts';
import { catchUpRate } from './catch-up.ts';
import { fillRow, fillWorkload, type Workload } from './workloads.ts';

const ROUND_TRIPS = 100_000;
const EDITS = 10_000;
const RECEIVED = 100_000;
const FLOOD = { count: 2 ** 24, cells: ROWS, busyCells: ROWS / 100, times: 2 ** 24 };

const roundTrip: Benchmark = (compute) =>
  withRig(compute, 1, (rig) => {
    const seconds = new Float64Array(ROUND_TRIPS);
    rig.timeRoundTrips(seconds);
    if (rig.workerCounts().processed !== ROUND_TRIPS) throw new Error('The worker lost count of its commands');
    return { value: 1e6 * quantile([...seconds], 0.5), backend: 'cuda' };
  });

/** Each edit is of a random row, so no plan is reused. */
function timeEdits(compute: ComputeOptions, caching?: number): Measurement {
  const workload = fillWorkload(ROWS);
  using sheet = new BenchSheet(workload, compute);
  sheet.workbook.values.engine.tune(true, caching);
  const [input, total] = [workload.input(0), areaNamed('N1')];
  const random = new Random(EDITS);
  const edited = new Map<number, number>();
  let expectedTotal = workload.expected(input).N1!;

  const times = Array.from({ length: EDITS }, (_, n) => {
    const [row, value] = [random.between(0, ROWS - 1), n / 16 + 1 / 32];
    const dependents = { top: row, left: 2, bottom: row, right: 11 };
    const elapsed = sheet.time({ type: 'enter', sheet: sheet.id, area: cellArea(row, 1), text: String(value) }, [
      dependents,
      total,
    ]);
    expectedTotal += fillRow(value, input) - fillRow(edited.get(row) ?? workload.data[0]!.value(row + 1), input);
    edited.set(row, value);
    sheet.check({ [`L${row + 1}`]: fillRow(value, input), N1: expectedTotal });
    return elapsed;
  });
  return { value: 1000 * quantile(times, 0.5), backend: sheet.report.backend };
}

const editInWorker =
  (caching: number): Benchmark =>
  (compute) =>
    settleBackend(compute).backend === 'cpu' ? NO_GPU : timeEdits({ ...compute, backend: 'cuda' }, caching);

/** Each run starts from blank cells. */
const mergeRate =
  (timed: 'onDevice' | 'withTransfer', aggregates: boolean, flood = FLOOD): Benchmark =>
  (compute) =>
    withRig(compute, flood.cells, (rig) => {
      const latest = new Float64Array(flood.cells);
      const { records } = pour(flood, new Random(1), (row, { lamport, rank }) => {
        latest[row] = Math.max(latest[row]!, lamport * 256 + rank);
      });
      const seconds = Array.from({ length: 5 }, () => {
        rig.clear();
        return rig.merge(records, aggregates)[timed];
      });
      checkRig(rig, flood.cells, (row) =>
        latest[row] ? { lamport: Math.floor(latest[row] / 256), rank: latest[row] % 256, marks: 0 } : undefined,
      );
      return { value: flood.count / quantile(seconds, 0.5), backend: 'cuda' };
    });

/** Operations of other replicas on column B of the fill sheet, until the document and the values are both current. */
const floodRate: Benchmark = (compute) => {
  const workload = fillWorkload(ROWS);
  using sheet = new BenchSheet(workload, compute);
  const { workbook } = sheet;
  const random = new Random(1);
  const latest = Array.from({ length: 5 }, () => workbook.document.heads);
  let lamport = workbook.document.nextStamp().lamport;
  const seconds = Array.from({ length: 9 }, () => {
    const last = new Map<number, number>();
    const operations = Array.from({ length: RECEIVED }, (_, n): Operation => {
      const [row, value] = [random.between(0, n % 2 ? ROWS - 1 : ROWS / 100), n / 256];
      last.set(row, value);
      const block = { sheet: workbook.document.findSheet('Sheet1')!, row, rows: 1, column: 1, columns: 1 };
      const changes = [cellsChange(block, { kind: 'scalar', value })];
      const author = n % latest.length;
      const [stamp, parents] = [{ lamport: lamport++, replica: String(author) }, latest[author]!];
      latest[author] = [stamp];
      return { stamp, parents, changes };
    });
    const started = performance.now();
    workbook.receiveAll(operations);
    sheet.report = workbook.recalculate();
    const elapsed = (performance.now() - started) / 1000;
    const sample = [...last].filter((_, i) => i % 1000 === 0);
    sheet.check(Object.fromEntries(sample.map(([row, value]) => [`L${row + 1}`, fillRow(value, workload.input(0))])));
    return elapsed;
  });
  return { value: RECEIVED / quantile(seconds, 0.5), backend: sheet.report.backend };
};

/** Four ladders side by side, in which each column reads the three before it: two in three WAIT edges are redundant. */
function ladderWorkload(rows: number): Workload {
  const [ladders, rungs] = [4, 24];
  const columnOf = (ladder: number, rung: number): string => (rung < 0 ? 'B' : columnName(2 + ladder * rungs + rung));
  const formulas = Array.from({ length: ladders * rungs }, (_, i) => {
    const [ladder, rung] = [Math.floor(i / rungs), i % rungs];
    const below = [1, 2, 3].map((steps) => `${columnOf(ladder, rung - steps)}1`);
    return { column: columnOf(ladder, rung), first: 1, last: rows, text: `=(${below.join('+')})/3+$A$1` };
  });
  return {
    data: [{ column: 'B', rows, value: (row) => row }],
    formulas,
    input: (n) => 1 + n,
    expected(a) {
      const values = [rows, rows, rows];
      while (values.length < 3 + rungs) values.push((values.at(-1)! + values.at(-2)! + values.at(-3)!) / 3 + a);
      return Object.fromEntries(
        Array.from({ length: ladders }, (_, ladder) => [`${columnOf(ladder, rungs - 1)}${rows}`, values.at(-1)!]),
      );
    },
  };
}

const ladders =
  (reduces: boolean): Benchmark =>
  (compute) => {
    using sheet = new BenchSheet(ladderWorkload(100_000), compute);
    const { engine } = sheet.workbook.values;
    engine.tune(reduces);
    for (let n = 30; n < 60; n++) sheet.timeInput(n);
    const before = engine.waitCounts().dropped;
    const value = medianOf((n) => sheet.timeInput(n));
    if (engine.waitCounts().dropped > before !== reduces) throw new Error('Reduction was not as it was set to be');
    return { value, backend: sheet.report.backend };
  };

const CROWDED = { ...FLOOD, busyCells: 4 };

export const EDIT_BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  'sheet.edit.us': (compute) => timeEdits(compute),
  'sheet.edit.dirty_only.us': editInWorker(Caching.DirtyOnly),
  'sheet.edit.dependencies.us': editInWorker(Caching.DirtyAndDependencies),
  'sheet.edit.full_row.us': editInWorker(Caching.FullRow),
  'sheet.waits.reduced.ms': ladders(true),
  'sheet.waits.unreduced.ms': ladders(false),
  'ring.roundtrip.us': roundTrip,
  'merge.updates_per_s': mergeRate('onDevice', true),
  'merge.workbook.updates_per_s': floodRate,
  'merge.catch_up.updates_per_s': catchUpRate,
  'merge.with_transfer.updates_per_s': mergeRate('withTransfer', true),
  'merge.unaggregated.updates_per_s': mergeRate('onDevice', false),
  'merge.crowded.updates_per_s': mergeRate('onDevice', true, CROWDED),
  'merge.crowded.unaggregated.updates_per_s': mergeRate('onDevice', false, CROWDED),
};
