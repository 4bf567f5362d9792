/** A workload in memory, edited through the same commands as the app's. */
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import type { Area } from '../../api/grid.ts';
import type { Command, RecalculationReport } from '../../api/workbook.ts';
import { areaNamed } from '../authoring.ts';
import { Editor } from '../editing/editor.ts';
import { describeSheets } from '../inspection.ts';
import type { Scalar } from '../values/scalar.ts';
import { Workbook } from '../workbook.ts';
import { checkAnswers, createWorkload, type Workload } from './workloads.ts';

export interface Measurement {
  readonly value: number;
  /** Where the last recalculation ran. */
  readonly backend: Backend;
}

export type Benchmark = (compute: ComputeOptions) => Measurement | Promise<Measurement> | { skipped: string };

export const ROWS = 1_000_000;
export const SCREEN = areaNamed('A1:T50');
export const SAMPLES = 20;
export const WARM_UPS = 5;

export function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1]!;
}

/** The median of SAMPLES runs, each of which returns its own time. */
export const medianOf = (run: (n: number) => number): number =>
  quantile(Array.from({ length: WARM_UPS + SAMPLES }, (_, n) => run(n + 1)).slice(WARM_UPS), 0.5);

export class BenchSheet implements Disposable {
  readonly id: string;
  readonly workbook: Workbook;
  /** Of the latest recalculation. */
  report: RecalculationReport;
  screen: Scalar[] = [];
  readonly #workload: Workload;
  readonly #sheet: number;
  readonly #editor: Editor;

  constructor(workload: Workload, compute: ComputeOptions) {
    const { document } = createWorkload(workload);
    this.#workload = workload;
    this.workbook = new Workbook(document, compute);
    this.#editor = new Editor(this.workbook);
    this.#sheet = document.findSheet('Sheet1')!;
    this.id = describeSheets(this.workbook)[0]!.id;
    this.report = this.workbook.recalculate();
  }

  /** Milliseconds from the command until the whole workbook is current and the values of the areas are back. */
  time(command: Command, areas: readonly Area[] = [SCREEN]): number {
    const started = performance.now();
    this.#editor.execute(command);
    this.report = this.workbook.recalculate();
    let shown = 0;
    for (const area of areas) {
      const boxes = this.workbook.values.read(this.#sheet, area);
      for (let index = 0; index < boxes.length; index++) this.screen[shown++] = boxes.get(index);
    }
    return performance.now() - started;
  }

  timeEntry(cell: string, value: number): number {
    return this.time({ type: 'enter', sheet: this.id, area: areaNamed(cell), text: String(value) });
  }

  /** Gives A1 its nth value, and checks the answers outside the time returned. */
  timeInput(n: number): number {
    const input = this.#workload.input(n);
    const elapsed = this.timeEntry('A1', input);
    this.check(this.#workload.expected(input));
    return elapsed;
  }

  check(expected: Readonly<Record<string, number>>): void {
    checkAnswers(expected, (cell) => this.workbook.values.get(this.#sheet, areaNamed(cell).top, areaNamed(cell).left));
  }

  [Symbol.dispose](): void {
    this.workbook[Symbol.dispose]();
  }
}
