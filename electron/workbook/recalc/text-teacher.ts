/** The fast evaluators see texts only as ids. This teaches them what they lack when they defer rows for want of it. */
import type { Region } from '../model/area-index.ts';
import type { Group } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import { Boxes } from '../values/boxes.ts';
import type { Scalar } from '../values/scalar.ts';
import type { TextHolder } from '../values/text-pool.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { CellRunner, Steps } from './cell-runner.ts';

/** Sorting a text costs about a quarter of evaluating a cell in the reference. */
const TEXTS_WORTH_A_CELL = 4;
const SAMPLE_ROWS = 1024;
/** The pool is searched for texts that are no longer needed each time that it doubles past this. */
const FEWEST_COLLECTED = 2 ** 18;

export class TextTeacher implements TextHolder, Disposable {
  readonly #model: Model;
  readonly #store: ValueStore;
  readonly #cells: CellRunner;
  #rankedRevision = -1;
  #collectAt = FEWEST_COLLECTED;

  constructor(model: Model, store: ValueStore, cells: CellRunner) {
    this.#model = model;
    this.#store = store;
    this.#cells = cells;
    store.texts.holders.add(this);
  }

  /** Teaches the order of all texts, if that costs less than evaluating so many cells. Returns whether it did. */
  teachOrder(cells: number): boolean {
    const { texts, engine } = this.#store;
    if (texts.revision === this.#rankedRevision || texts.size > cells * TEXTS_WORTH_A_CELL) return false;
    engine.setTextRanks(texts.ranks());
    this.#rankedRevision = texts.revision;
    return true;
  }

  /** Evaluates a sample of the rows. Returns whether it repeated itself enough for the rest to be known now too. */
  *teachBySample(group: Group, column: number, rows: Int32Array): Generator<undefined, boolean> {
    if (rows.length < 4 * SAMPLE_ROWS) return false;
    const sample = Int32Array.from(
      { length: SAMPLE_ROWS },
      (_, i) => rows[Math.floor((i * rows.length) / SAMPLE_ROWS)]!,
    );
    const { seen, learned } = yield* this.#learnFrom(group, column, sample);
    this.#cells.count -= sample.length; // They will be counted when they run again.
    return learned > 0 && learned < seen / 3;
  }

  /** Evaluates the rows in the reference, and teaches each concatenation that it makes. */
  *teachConcatenations(group: Group, column: number, rows: Int32Array): Steps {
    for (let first = 0; first < rows.length; first += SAMPLE_ROWS) {
      yield* this.#learnFrom(group, column, rows.subarray(first, first + SAMPLE_ROWS));
    }
  }

  /** Call when no cell is waiting to be evaluated. */
  collectIfDue(): void {
    const { texts } = this.#store;
    if (texts.size < this.#collectAt) return;
    texts.collect();
    this.#collectAt = Math.max(2 * texts.size, FEWEST_COLLECTED);
  }

  markTexts(needed: Uint8Array): void {
    const computed: Region[] = [...this.#model.graph.groups, ...this.#model.spills.placed];
    for (const { sheet, area } of computed) {
      for (let left = area.left; left <= area.right; left++)
        this.#store.read(sheet, { ...area, left, right: left }).markTexts(needed);
    }
  }

  forgetTexts(): void {
    this.#store.engine.forgetTexts();
    this.#rankedRevision = -1;
  }

  [Symbol.dispose](): void {
    this.#store.texts.holders.delete(this);
  }

  *#learnFrom(group: Group, column: number, rows: Int32Array): Generator<undefined, { seen: number; learned: number }> {
    const triples: Scalar[] = [];
    const cells = { ...this.#cells.cells, concatenated: (...triple: Scalar[]) => triples.push(...triple) };
    for (const row of rows) if (this.#cells.run(group, row, column, cells)) yield;
    const learned = this.#store.engine.learnConcatenations(Boxes.of(this.#store.texts.computed, triples).doubles);
    return { seen: triples.length / 3, learned };
  }
}
