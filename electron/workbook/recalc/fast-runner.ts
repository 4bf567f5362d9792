/** Sends what it can to the fast evaluators, in batches, and gives the rest to the reference. */
import type { NativeStrip } from '../../addon/sheet-engine.ts';
import { cellArea, cellCount, height, overlaps, width, type Area } from '../../api/grid.ts';
import { SCRATCH_SHEET } from '../fast/bytecode.ts';
import { Programs, type Program } from '../fast/program.ts';
import { reach, type Reference } from '../formula/formula.ts';
import type { Group } from '../model/graph.ts';
import { BLOCK_ROWS } from '../reference/fold.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { CellRunner, Steps } from './cell-runner.ts';
import type { TextTeacher } from './text-teacher.ts';

/** `auto` leaves small work to the reference. The others are for comparing the evaluators. */
export type FastPath = 'auto' | 'always' | 'never';

/** Some rows of one column of a group. */
export interface Strip {
  readonly group: Group;
  readonly area: Area;
}

interface Job {
  readonly strip: NativeStrip;
  readonly group: Group;
  readonly program: Program;
}

/** For less than this, compiling and calling native code costs more than the reference does. */
const FEWEST_FAST_ROWS = 8;
const FEWEST_FAST_CELLS_READ = 64;
/** Native code cannot be interrupted, so it gets about a tenth of a second of work at a time. */
const CELLS_PER_BATCH = 2 ** 25;
/** Each may be as tall as a range, and is kept for reuse. */
const SCRATCH_COLUMNS_PER_BATCH = 16;

const areaOf = ({ top, bottom, column }: NativeStrip): Area => ({ top, left: column, bottom, right: column });

export class FastRunner {
  cpuCells = 0;
  gpuCells = 0;
  readonly #store: ValueStore;
  readonly #cells: CellRunner;
  readonly #policy: FastPath;
  readonly #programs: Programs;
  readonly #teacher: TextTeacher;
  #batch: Job[] = [];
  #batchCells = 0;
  /** The GPU runs ahead of a strip that may have to run again, so no two stages of a batch can share a column. */
  #scratchUsed = 0;

  constructor(store: ValueStore, cells: CellRunner, teacher: TextTeacher, policy: FastPath) {
    this.#teacher = teacher;
    this.#store = store;
    this.#cells = cells;
    this.#policy = policy;
    this.#programs = new Programs(store.texts);
  }

  reset(): void {
    this.cpuCells = this.gpuCells = this.#batchCells = this.#scratchUsed = 0;
    this.#batch = [];
  }

  /** Evaluates cells that do not read each other. They may not have run until `flush`. */
  *run(group: Group, area: Area): Steps {
    const program =
      this.#isWorthIt(group, area) && this.#programs.for(group.calculation, height(group.area) === 1 ? 'cell' : 'rows');
    if (!program) {
      yield* this.flush();
      yield* this.#cells.runArea(group, area);
      return;
    }
    const cellsPerRow = program.assembly.scanned.reduce((sum, range) => sum + this.#filledCells(range, area), 1);
    const step = Math.ceil(CELLS_PER_BATCH / cellsPerRow);
    for (let left = area.left; left <= area.right; left++) {
      for (let top = area.top; top <= area.bottom; top += step) {
        const part = { top, left, bottom: Math.min(top + step - 1, area.bottom), right: left };
        const isFull = this.#batchCells >= CELLS_PER_BATCH || this.#scratchUsed >= SCRATCH_COLUMNS_PER_BATCH;
        if (program.hasParameters || isFull) yield* this.flush();
        const strips = this.#stripsFor(program, { group, area: part });
        if (!strips) yield* this.#cells.runArea(group, part);
        for (const strip of strips ?? []) this.#batch.push({ strip, group, program });
        this.#batchCells += height(part) * cellsPerRow;
        this.#scratchUsed += program.scratchColumns;
      }
    }
  }

  *flush(): Steps {
    while (this.#batch.length > 0) {
      const { completed, deferredRows, onGpu } = this.#store.engine.run(this.#batch.map(({ strip }) => strip));
      this.#batch.splice(0, completed).forEach(({ strip }, index) => this.#noteRun(strip, onGpu[index] === 1, 0));
      const short = this.#batch[0];
      if (short && !(yield* this.#learnsEnough(short, deferredRows))) {
        this.#batch.shift();
        this.#noteRun(short.strip, onGpu[completed] === 1, deferredRows.length);
        yield* this.#finish(short, deferredRows);
      }
      yield;
    }
    this.#batchCells = this.#scratchUsed = 0;
  }

  #noteRun(strip: NativeStrip, onGpu: boolean, deferred: number): void {
    if (strip.sheet === SCRATCH_SHEET) return;
    this.#store.onChange(strip.sheet, areaOf(strip));
    this[onGpu ? 'gpuCells' : 'cpuCells'] += strip.bottom - strip.top + 1 - deferred;
  }

  /** Whether the strip is worth running again, now that native code knows more about its texts. */
  *#learnsEnough({ strip, group, program }: Job, deferred: Int32Array): Generator<undefined, boolean> {
    if (this.#teacher.teachOrder(this.#policy === 'always' ? Infinity : deferred.length)) return true;
    if (!program.concatenates || strip.sheet === SCRATCH_SHEET) return false;
    return yield* this.#teacher.teachBySample(group, strip.column, deferred);
  }

  *#finish({ strip, group, program }: Job, deferred: Int32Array): Steps {
    // What a stage defers, the strip that reads it defers in turn.
    if (strip.sheet === SCRATCH_SHEET) return;
    if (program.concatenates) yield* this.#teacher.teachConcatenations(group, strip.column, deferred);
    else for (const row of deferred) if (this.#cells.run(group, row, strip.column)) yield;
  }

  /** Evaluates strips of the same rows a row at a time, and within a row in the order given. */
  *sweep(strips: readonly Strip[], upward: boolean): Steps {
    yield* this.flush();
    const { top, bottom } = strips[0]!.area;
    const native = this.#sweepable(strips);
    for (let done = 0; done <= bottom - top; done++) {
      if (native) {
        const rest = upward ? { top, bottom: bottom - done } : { top: top + done, bottom };
        const rows = this.#store.engine.sweep(
          native.map((strip) => ({ ...strip, ...rest })),
          upward,
        );
        for (const { group, area } of strips) this.#store.onChange(group.sheet, { ...area, ...rest });
        this.cpuCells += rows * strips.length;
        done += rows;
        if (done > bottom - top) return;
      }
      for (const { group, area } of strips)
        if (this.#cells.run(group, upward ? bottom - done : top + done, area.left)) yield;
    }
  }

  #sweepable(strips: readonly Strip[]): NativeStrip[] | undefined {
    if (this.#policy === 'never' || (this.#policy === 'auto' && height(strips[0]!.area) < FEWEST_FAST_ROWS))
      return undefined;
    const native: NativeStrip[] = [];
    for (const strip of strips) {
      const { group, area } = strip;
      const program = this.#programs.for(group.calculation, 'sweep');
      if (!program) return undefined;
      // Trees, indexes and parameters are made before the sweep starts, so they must not cover what it writes.
      const readEarly = [
        ...program.assembly.ranges.flatMap(({ reference, wantsIndex }) =>
          wantsIndex || tallest(reference, area) > BLOCK_ROWS ? [reference] : [],
        ),
        ...group.calculation.references.filter(
          (reference) => program.hasParameters && reference?.rows.every((edge) => edge.step === 0),
        ),
      ];
      const isWritten = (range: Reference | null): boolean =>
        strips.some((other) => range?.sheet === other.group.sheet && overlaps(reach(range, area), other.area));
      const [bound] = readEarly.some(isWritten) ? [] : (this.#stripsFor(program, strip) ?? []);
      if (!bound) return undefined;
      native.push(bound);
    }
    return native;
  }

  #stripsFor(program: Program, { group, area }: Strip): NativeStrip[] | undefined {
    return program.strips(group.sheet, area, this.#scratchUsed, (part) => this.#cells.evaluatePart(group, area, part));
  }

  #isWorthIt({ calculation }: Group, area: Area): boolean {
    if (this.#policy !== 'auto') return this.#policy === 'always';
    const corner = cellArea(area.bottom, area.right);
    return (
      height(area) >= FEWEST_FAST_ROWS ||
      calculation.references.some(
        (reference) => reference && cellCount(reach(reference, corner)) >= FEWEST_FAST_CELLS_READ,
      )
    );
  }

  #filledCells(reference: Reference, own: Area): number {
    const read = reach(reference, cellArea(own.bottom, own.right));
    const filled =
      reference.form === 'columns' ? this.#store.filledEnd(reference.sheet, read.left, read.right) : Infinity;
    return Math.min(tallest(reference, own), filled) * width(read);
  }
}

/** The most rows that the reference covers from any one cell of the area. */
function tallest(reference: Reference, own: Area): number {
  return Math.max(...[own.top, own.bottom].map((row) => height(reach(reference, cellArea(row, own.left)))));
}
