/** Holds a fast evaluator to the reference, bit for bit. The tests and `selftest` both use it. */
import type { ComputeOptions } from '../../api/devices.ts';
import { cellName, height, hull } from '../../api/grid.ts';
import type { Command, RecalculationReport } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { createDocument } from '../creation.ts';
import { Editor } from '../editing/editor.ts';
import { describeSheets, inputAt } from '../inspection.ts';
import { Random } from '../numeric/random.ts';
import type { FastPath } from '../recalc/fast-runner.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import { Workbook } from '../workbook.ts';
import { RandomEdits, type Shape } from './random-edits.ts';

export const show = (value: Scalar): string => (isError(value) ? value.code : JSON.stringify(value));

/** Describes the first cell whose bits differ between two workbooks of one document. */
export function firstDifference(expected: Workbook, actual: Workbook): string | undefined {
  for (const [sheet, name] of expected.document.sheetNames) {
    const extents = [expected, actual].flatMap(({ model }) => model.extent(sheet) ?? []);
    if (extents.length === 0) continue;
    const area = extents.reduce(hull);
    const [want, got] = [expected.values.read(sheet, area), actual.values.read(sheet, area)];
    const [wantBits, gotBits] = [new BigUint64Array(want.doubles.buffer), new BigUint64Array(got.doubles.buffer)];
    if (Buffer.from(wantBits.buffer).equals(Buffer.from(gotBits.buffer))) continue;
    const index = wantBits.findIndex((bits, i) => bits !== gotBits[i]);
    const own = { sheet, row: area.top + (index % height(area)), column: area.left + Math.floor(index / height(area)) };
    return `${name}!${cellName(own.row, own.column)} (${inputAt(expected.document, own)}) is ${show(got.get(index))}, not ${show(want.get(index))}`;
  }
  return undefined;
}

/** Two workbooks on one document: one evaluated by the reference alone, and one on trial. */
export class Pair implements Disposable {
  readonly reference: Workbook;
  readonly trial: Workbook;
  readonly cellsBy = { cuda: 0, cpu: 0, reference: 0 };
  readonly #editor: Editor;

  constructor(document: Document, compute: ComputeOptions, fastPath: FastPath) {
    this.trial = new Workbook(document, { ...compute, fastPath });
    this.reference = new Workbook(document, {
      backend: 'cpu',
      device: 0,
      fastPath: 'never',
      journal: (operation) => this.trial.absorb(operation),
    });
    this.#editor = new Editor(this.reference);
  }

  execute(command: Command): void {
    this.#editor.execute(command);
  }

  /** Recalculates both, and throws if they differ. */
  compare(context: string): void {
    this.reference.recalculate();
    const { cellsBy } = this.trial.recalculate();
    for (const evaluator of ['cuda', 'cpu', 'reference'] as const) this.cellsBy[evaluator] += cellsBy[evaluator];
    const difference = firstDifference(this.reference, this.trial);
    if (difference !== undefined) throw new Error(`${context}: ${difference}`);
  }

  [Symbol.dispose](): void {
    this.reference[Symbol.dispose]();
    this.trial[Symbol.dispose]();
  }
}

export interface Trial {
  readonly seed: number;
  readonly shape: Shape;
  readonly edits: number;
  readonly compute: ComputeOptions;
  readonly fastPath: FastPath;
  /** A further check after each edit. */
  readonly inspect?: (pair: Pair) => void;
}

/** Builds a random workbook and edits it. Returns how many cells each evaluator did. */
export function runTrial({ seed, shape, edits, compute, fastPath, inspect }: Trial): RecalculationReport['cellsBy'] {
  const { document } = createDocument('Sheet1', (transaction) => shape.tangled && transaction.addSheet('Other'));
  using pair = new Pair(document, compute, fastPath);
  const commands = new RandomEdits(new Random(seed), shape, describeSheets(pair.reference));
  for (const command of commands.setUp()) pair.execute(command);
  for (let edit = 0; edit <= edits; edit++) {
    if (edit > 0) pair.execute(commands.next());
    pair.compare(`Seed ${seed}, edit ${edit}`);
    inspect?.(pair);
  }
  return pair.cellsBy;
}
