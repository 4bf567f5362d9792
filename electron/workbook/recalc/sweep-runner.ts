/** Runs groups that read each other's earlier lines, a line at a time. */
import { StripPacker, type NativeStrip } from '../../addon/strips.ts';
import { height, overlaps, width, type Area } from '../../api/grid.ts';
import { Programs } from '../fast/program.ts';
import { reach, tallest, type Reference } from '../formula/formula.ts';
import type { Group } from '../model/graph.ts';
import { BLOCK_ROWS } from '../reference/fold.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { CellRunner, Steps } from './cell-runner.ts';
import { FEWEST_FAST_ROWS, type FastPath, type FastRunner } from './fast-runner.ts';
import { linesOf, type Sweep } from './sweep.ts';
import type { Cause } from './trace.ts';

/** Some rows of one column of a group. */
interface Strip {
  readonly group: Group;
  readonly area: Area;
}

/** Why strips cannot be swept in native code, and the one to blame. */
interface Obstacle {
  readonly strip: Strip;
  readonly cause: Cause;
}

export class SweepRunner {
  readonly #store: ValueStore;
  readonly #cells: CellRunner;
  readonly #fast: FastRunner;
  readonly #policy: FastPath;
  readonly #programs: Programs;
  readonly #packer = new StripPacker();

  constructor(store: ValueStore, cells: CellRunner, fast: FastRunner, policy: FastPath) {
    this.#store = store;
    this.#cells = cells;
    this.#fast = fast;
    this.#policy = policy;
    this.#programs = new Programs(store.texts);
  }

  /** Takes the lines in bands, within each of which the same groups take part. */
  *run({ axis, backward, members }: Sweep): Steps {
    const parts = members.flatMap(({ group, areas }) =>
      areas.toSorted((a, b) => a.left - b.left).map((area) => ({ group, area, lines: linesOf(area, axis) })),
    );
    const cuts = [...new Set(parts.flatMap(({ lines }) => [lines[0], lines[1] + 1]))].sort((a, b) => a - b);
    const bands = cuts.slice(1).map((end, i) => [cuts[i]!, end - 1] as const);
    for (const [first, last] of backward ? bands.reverse() : bands) {
      const active = parts.filter(({ lines }) => lines[0] <= first && last <= lines[1]);
      if (active.length === 0) continue;
      if (axis === 'rows') {
        const strips = active.flatMap(({ group, area }) =>
          Array.from({ length: width(area) }, (_, i): Strip => ({
            group,
            area: { top: first, left: area.left + i, bottom: last, right: area.left + i },
          })),
        );
        yield* this.#fast.flush();
        yield* this.#sweepRows(strips, backward);
        continue;
      }
      for (let step = 0; step <= last - first; step++) {
        const column = backward ? last - step : first + step;
        for (const { group, area } of active) yield* this.#fast.run(group, { ...area, left: column, right: column });
      }
    }
  }

  /** Evaluates strips of the same rows a row at a time, and within a row in the order given. */
  *#sweepRows(strips: readonly Strip[], upward: boolean): Steps {
    const { top, bottom } = strips[0]!.area;
    const compiled = this.#compile(strips);
    const native = Array.isArray(compiled) ? compiled : undefined;
    const started = performance.now();
    let nativeRows = 0;
    for (let done = 0; done <= bottom - top; done++) {
      if (native) {
        const rest = upward ? { top, bottom: bottom - done } : { top: top + done, bottom };
        const rows = this.#store.engine.sweep(
          this.#packer.pack(native.map((strip) => ({ ...strip, ...rest }))),
          upward,
        );
        for (const { group, area } of strips) this.#store.onChange(group.sheet, { ...area, ...rest });
        nativeRows += rows;
        done += rows;
        if (done > bottom - top) break;
      }
      for (const { group, area } of strips)
        if (this.#cells.run(group, upward ? bottom - done : top + done, area.left)) yield;
    }

    // The strips take turns, so each is put down for the whole time.
    const ended = performance.now();
    const obstacle = Array.isArray(compiled) ? undefined : compiled;
    for (const strip of strips) {
      const step = { ...strip, sheet: strip.group.sheet, started, ended };
      const cause = !obstacle
        ? 'deferred'
        : obstacle.strip === strip || obstacle.cause === 'small'
          ? obstacle.cause
          : 'sweptWithOthers';
      const left = height(strip.area) - nativeRows;
      if (nativeRows > 0) this.#cells.trace.add({ ...step, cells: nativeRows, evaluator: 'cpu', cause: 'swept' });
      if (left > 0) this.#cells.trace.add({ ...step, cells: left, evaluator: 'reference', cause });
    }
  }

  #compile(strips: readonly Strip[]): NativeStrip[] | Obstacle {
    if (this.#policy === 'never' || (this.#policy === 'auto' && height(strips[0]!.area) < FEWEST_FAST_ROWS))
      return { strip: strips[0]!, cause: 'small' };
    const native: NativeStrip[] = [];
    for (const strip of strips) {
      const { group, area } = strip;
      const program = this.#programs.for(group.calculation, 'sweep');
      if (!program) return { strip, cause: 'sweep' };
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
      if (readEarly.some(isWritten)) return { strip, cause: 'sweepReadsItself' };
      const [bound] = program.strips(group.sheet, area, 0, (part) => this.#cells.evaluatePart(group, area, part)) ?? [];
      if (!bound) return { strip, cause: 'arrayParameter' };
      native.push(bound);
    }
    return native;
  }
}
