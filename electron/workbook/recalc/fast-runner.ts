/** Sends what it can to the fast evaluators, in batches, and gives the rest to the reference. */
import { Lane, TIMING_FIELDS } from '../../addon/sheet-engine.ts';
import { StripPacker, type NativeStrip } from '../../addon/strips.ts';
import { cellArea, cellCount, height, width, type Area } from '../../api/grid.ts';
import { SCRATCH_SHEET } from '../fast/bytecode.ts';
import { Programs, type Program } from '../fast/program.ts';
import { reach, tallest, type Reference } from '../formula/formula.ts';
import type { Group } from '../model/graph.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { CellRunner, Steps } from './cell-runner.ts';
import type { TextTeacher } from './text-teacher.ts';

/** `auto` leaves small work to the reference. The others are for comparing the evaluators. */
export type FastPath = 'auto' | 'always' | 'never';

interface Job {
  readonly strip: NativeStrip;
  readonly group: Group;
  readonly program: Program;
}

/** For less than this, compiling and calling native code costs more than the reference does. */
export const FEWEST_FAST_ROWS = 8;
const FEWEST_FAST_CELLS_READ = 64;
/** Native code cannot be interrupted, so it gets about a tenth of a second of work at a time. */
const CELLS_PER_BATCH = 2 ** 25;
/** Each may be as tall as a range, and is kept for reuse. */
const SCRATCH_COLUMNS_PER_BATCH = 16;

const areaOf = ({ top, bottom, column }: NativeStrip): Area => ({ top, left: column, bottom, right: column });

export class FastRunner {
  readonly #store: ValueStore;
  readonly #cells: CellRunner;
  readonly #policy: FastPath;
  readonly #programs: Programs;
  readonly #teacher: TextTeacher;
  readonly #packer = new StripPacker();
  #batch: Job[] = [];
  #batchCells = 0;
  #timings = new Float64Array();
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
    this.#batchCells = this.#scratchUsed = 0;
    this.#batch = [];
  }

  /** Does what `run` would, for the small strips of most edits, without the cost of being able to pause. */
  tryToQueue(group: Group, area: Area): boolean {
    if (height(group.area) < FEWEST_FAST_ROWS || width(area) > 1 || this.#policy === 'never') return false;
    const program = this.#programs.for(group.calculation, 'rows');
    const isPlain = program && !program.hasParameters && program.scratchColumns + program.assembly.scanned.length === 0;
    if (!isPlain || this.#batchCells + height(area) > CELLS_PER_BATCH) return false;
    this.#batch.push({ strip: this.#stripsFor(program, group, area)![0]!, group, program });
    this.#batchCells += height(area);
    return true;
  }

  /** Evaluates cells that do not read each other. They may not have run until `flush`. */
  *run(group: Group, area: Area): Steps {
    const flavour = height(group.area) === 1 ? 'cell' : 'rows';
    const isWorthIt = this.#isWorthIt(group, area);
    const program = isWorthIt && this.#programs.for(group.calculation, flavour);
    if (!program) {
      yield* this.flush();
      yield* this.#cells.runArea(group, area, isWorthIt ? flavour : 'small');
      return;
    }
    const cellsPerRow = program.assembly.scanned.reduce((sum, range) => sum + this.#filledCells(range, area), 1);
    const step = Math.ceil(CELLS_PER_BATCH / cellsPerRow);
    for (let left = area.left; left <= area.right; left++) {
      for (let top = area.top; top <= area.bottom; top += step) {
        const part = { top, left, bottom: Math.min(top + step - 1, area.bottom), right: left };
        const isFull = this.#batchCells >= CELLS_PER_BATCH || this.#scratchUsed >= SCRATCH_COLUMNS_PER_BATCH;
        if (program.hasParameters || isFull) yield* this.flush();
        const strips = this.#stripsFor(program, group, part);
        if (!strips) yield* this.#cells.runArea(group, part, 'arrayParameter');
        for (const strip of strips ?? []) this.#batch.push({ strip, group, program });
        this.#batchCells += height(part) * cellsPerRow;
        this.#scratchUsed += program.scratchColumns;
      }
    }
  }

  *flush(): Steps {
    while (this.#batch.length > 0) {
      const strips = this.#batch.map(({ strip }) => strip);
      if (this.#timings.length < TIMING_FIELDS * strips.length)
        this.#timings = new Float64Array(2 * TIMING_FIELDS * strips.length);
      const shortfall = this.#store.engine.run(this.#packer.pack(strips), this.#timings);
      const now = performance.now();
      this.#batch
        .splice(0, shortfall?.strip ?? strips.length)
        .forEach((job, index) => this.#noteRun(job, index, now, 0));
      const short = this.#batch[0];
      if (shortfall && short && !(yield* this.#learnsEnough(short, shortfall.rows))) {
        this.#batch.shift();
        this.#noteRun(short, shortfall.strip, now, shortfall.rows.length);
        const place = { sheet: short.strip.sheet, area: areaOf(short.strip), group: short.group };
        yield* this.#cells.traced(place, 'deferred', this.#finish(short, shortfall.rows));
      }
      yield;
    }
    this.#batchCells = this.#scratchUsed = 0;
  }

  /** `now` is when the run that it was part of returned. A stage is put down to the group that it serves. */
  #noteRun({ strip, group }: Job, index: number, now: number, deferred: number): void {
    const isStage = strip.sheet === SCRATCH_SHEET;
    const area = isStage ? group.area : areaOf(strip);
    if (!isStage) this.#store.onChange(strip.sheet, area);
    const lane = this.#timings[TIMING_FIELDS * index]!;
    this.#cells.trace.add({
      sheet: group.sheet,
      area,
      group,
      cells: isStage ? 0 : height(area) - deferred,
      evaluator: lane === Lane.Cpu ? 'cpu' : lane === Lane.Worker ? 'worker' : 'gpu',
      stream: Math.max(lane - Lane.Streams, 0),
      started: now - this.#timings[TIMING_FIELDS * index + 1]!,
      ended: now - this.#timings[TIMING_FIELDS * index + 2]!,
    });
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

  #stripsFor(program: Program, group: Group, area: Area): NativeStrip[] | undefined {
    return program.strips(group.sheet, area, this.#scratchUsed, (part) => this.#cells.evaluatePart(group, area, part));
  }

  /** A tall group has been compiled, and its values may be on the GPU, so even one row of it is worth it. */
  #isWorthIt({ calculation, area: whole }: Group, area: Area): boolean {
    if (this.#policy !== 'auto') return this.#policy === 'always';
    const corner = cellArea(area.bottom, area.right);
    return (
      height(whole) >= FEWEST_FAST_ROWS ||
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
